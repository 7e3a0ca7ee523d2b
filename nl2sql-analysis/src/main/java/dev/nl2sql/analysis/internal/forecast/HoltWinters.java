package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.Seasons;
import dev.nl2sql.analysis.internal.season.Signals;
import java.util.Arrays;
import java.util.List;

/**
 * Exponential smoothing of a level, a damped trend and any number of seasons, with a correction for
 * errors that persist (after Taylor, 2003).
 */
record HoltWinters(List<Integer> periods) implements Method {
  private static final int LEVEL = 0;
  private static final int TREND = 1;
  private static final int DAMPING = 2;
  private static final int PERSISTENCE = 3;
  private static final int SEASONS = 4;
  private static final double[][] CHOICES = {
    {0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1},
    {0, 0.01, 0.03, 0.1, 0.3},
    {0.8, 0.9, 0.97, 1},
    {0, 0.3, 0.6, 0.8, 0.9, 0.97},
    {0.01, 0.05, 0.1, 0.2, 0.35, 0.6, 0.9}
  };
  private static final int[] FIRST_CHOICES = {3, 1, 2, 1, 2};

  @Override
  public String name() {
    return periods.isEmpty() ? "damped trend" : "Holt-Winters";
  }

  @Override
  public double[][] forecasts(double[] y, int[] origins, int horizon) {
    int longest = periods.isEmpty() ? 1 : periods.get(periods.size() - 1);
    double[] opening = Arrays.copyOf(y, Math.min(origins[0], Math.max(2 * longest, 10)));
    Seasons seasons = Seasons.average(opening, periods, 1);
    double level = Signals.mean(seasons.removeFrom(opening), 0, Math.min(opening.length, 5));
    Start start = new Start(seasons, level, opening.length);
    State state = new State(start, fit(y, start, Math.min(horizon, y.length / 6 + 1)));
    double[][] result = new double[origins.length][horizon];
    for (int i = 0; i < origins.length; i++) {
      while (state.time < origins[i]) {
        state.update(y[state.time]);
      }
      Arrays.setAll(result[i], h -> state.predict(h + 1, state.reach(h + 1), state.echo(h + 1)));
    }
    return result;
  }

  /** Walks downhill on a grid, one constant at a time. */
  private double[] fit(double[] y, Start start, int horizon) {
    int[] choice = new int[SEASONS + periods.size()];
    Arrays.setAll(choice, i -> FIRST_CHOICES[Math.min(i, SEASONS)]);
    double best = loss(y, start, constants(choice), horizon);
    boolean improved = true;
    for (int round = 0; round < 6 && improved; round++) {
      improved = false;
      for (int i = 0; i < choice.length; i++) {
        for (int direction : new int[] {1, -1}) {
          int[] next = choice.clone();
          next[i] += direction;
          if (next[i] >= 0 && next[i] < CHOICES[Math.min(i, SEASONS)].length) {
            double loss = loss(y, start, constants(next), horizon);
            if (loss < best) {
              best = loss;
              choice = next;
              improved = true;
              break;
            }
          }
        }
      }
    }
    return constants(choice);
  }

  private static double[] constants(int[] choice) {
    double[] constants = new double[choice.length];
    Arrays.setAll(constants, i -> CHOICES[Math.min(i, SEASONS)][choice[i]]);
    return constants;
  }

  /** Errors one step ahead and further out count alike, by their ratios. */
  private double loss(double[] y, Start start, double[] constants, int horizon) {
    State state = new State(start, constants);
    int far = (2 * horizon + 2) / 3;
    double reach = state.reach(far);
    double echo = state.echo(far);
    double nearErrors = 0;
    double farErrors = 0;
    for (int t = 0; t < y.length; t++) {
      boolean counts = t >= Math.min(start.length(), y.length / 3);
      if (counts && t + far <= y.length) {
        farErrors += Math.abs(y[t + far - 1] - state.predict(far, reach, echo));
      }
      double error = state.update(y[t]);
      nearErrors += counts ? Math.abs(error) : 0;
    }
    return nearErrors * farErrors * farErrors;
  }

  private record Start(Seasons seasons, double level, int length) {}

  private final class State {
    private final double[] constants;
    private final double[][] patterns = new double[periods.size()][];
    private int time;
    private double level;
    private double trend;
    private double error;

    State(Start start, double[] constants) {
      this.constants = constants;
      level = start.level();
      Arrays.setAll(patterns, start.seasons()::pattern);
    }

    /** How many steps' worth of trend remain after damping. */
    double reach(int steps) {
      double damping = constants[DAMPING];
      return damping == 1 ? steps : damping * (1 - Math.pow(damping, steps)) / (1 - damping);
    }

    double echo(int steps) {
      return Math.pow(constants[PERSISTENCE], steps);
    }

    double predict(int steps, double reach, double echo) {
      double value = level + reach * trend + echo * error;
      for (double[] pattern : patterns) {
        value += pattern[(time + steps - 1) % pattern.length];
      }
      return value;
    }

    /** Takes the next value, and returns the error of its forecast. */
    double update(double value) {
      double expectedError = constants[PERSISTENCE] * error;
      error = value - predict(1, constants[DAMPING], 0);
      // Until a state has seen enough, it is a plain average of what it has seen.
      double gain = Math.max(constants[LEVEL], 1.0 / (time + 2));
      trend *= constants[DAMPING];
      level += trend + gain * error;
      trend += gain * constants[TREND] * error;
      double left = (1 - gain) * error;
      for (int i = 0; i < patterns.length; i++) {
        int period = patterns[i].length;
        double share = Math.max(constants[SEASONS + i], period / (time + 2.0 * period));
        patterns[i][time % period] += share * left;
        left *= 1 - share;
      }
      time++;
      return error - expectedError;
    }
  }
}
