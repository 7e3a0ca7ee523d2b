package dev.nl2sql.analysis.internal.season;

import java.util.Arrays;

/** Tells zeros that mean "not running" from those that are merely low counts. */
public final class Zeros {
  private static final int SHORTEST_IDLE_RUN = 7;
  private static final int FEWEST_ACTIVE_VALUES = 14;
  private static final int FEWEST_CLOSED_CYCLES = 4;
  private static final int MOST_CLOSED_CYCLES = 8;

  private Zeros() {}

  /**
   * The steps before a launch: opening zeros that far outlast any later pause, if enough values
   * follow to do without them. Otherwise 0.
   */
  public static int beforeLaunch(double[] y) {
    int launch = 0;
    int zeros = 0;
    for (; launch < y.length && (y[launch] == 0 || Double.isNaN(y[launch])); launch++) {
      zeros += y[launch] == 0 ? 1 : 0;
    }
    int pause = 0;
    int longestPause = 0;
    for (int t = launch; t < y.length; t++) {
      if (y[t] == 0) {
        pause++;
      } else if (!Double.isNaN(y[t])) {
        longestPause = Math.max(longestPause, pause);
        pause = 0;
      }
    }
    long active = Arrays.stream(y).filter(value -> Math.abs(value) > 0).count();
    return zeros >= Math.max(SHORTEST_IDLE_RUN, 4 * longestPause) && active >= FEWEST_ACTIVE_VALUES
        ? launch
        : 0;
  }

  /** The same for the steps after a series has stopped. */
  public static int afterEnd(double[] y) {
    double[] reversed = new double[y.length];
    Arrays.setAll(reversed, t -> y[y.length - 1 - t]);
    return beforeLaunch(reversed);
  }

  /** Whether a step after the last falls on a phase that is always zero of late, such as Sunday. */
  public static boolean isClosed(double[] y, int period, int step) {
    int zeros = 0;
    int latest = y.length - period + step % period;
    for (int t = latest; t >= 0 && zeros < MOST_CLOSED_CYCLES; t -= period) {
      if (Math.abs(y[t]) > 0) {
        return false;
      }
      zeros += y[t] == 0 ? 1 : 0;
    }
    return zeros >= FEWEST_CLOSED_CYCLES;
  }
}
