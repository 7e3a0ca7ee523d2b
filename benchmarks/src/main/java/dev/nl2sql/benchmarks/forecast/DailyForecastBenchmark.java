package dev.nl2sql.benchmarks.forecast;

import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.lang.management.ManagementFactory;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Forecasts two weeks of short, synthetic daily series. The peer is what an analyst would do by
 * hand: the mean of the same weekday over the last four weeks.
 */
public final class DailyForecastBenchmark {
  private static final LocalDateTime ANY_START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final int HORIZON = 14;
  private static final int SERIES = 200;

  private enum Kind {
    STEADY,
    FAINT_WEEK,
    GROWING,
    WANDERING,
    LEVEL_SHIFT,
    SPIKES_AND_GAPS,
    CLOSED_ONE_DAY,
    SMALL_COUNTS
  }

  /** The values, and the means that they scatter around. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(double[] values, double[] means) {}

  private DailyForecastBenchmark() {}

  /** Takes {@code seed=N}, if at all; the default one was not used in development. */
  public static void main(String[] arguments) {
    long seed =
        Arrays.stream(arguments)
            .filter(argument -> argument.startsWith("seed="))
            .mapToLong(argument -> Long.parseLong(argument.substring("seed=".length())))
            .findFirst()
            .orElse(2024);
    System.out.println(
        "| Kind | Weeks | Error over the peer's | The true mean's | In the 95% interval | CPU ms |");
    for (Kind kind : Kind.values()) {
      run(kind, 6, 12, new Random(seed));
      run(kind, 13, 60, new Random(seed));
    }
  }

  private static void run(Kind kind, int fewestWeeks, int mostWeeks, Random random) {
    double error = 0;
    double peerError = 0;
    double leastError = 0;
    int held = 0;
    long nanos = 0;
    for (int i = 0; i < SERIES; i++) {
      int days = random.nextInt(7 * fewestWeeks, 7 * mostWeeks + 1);
      Sample sample = sample(kind, days, random);
      double[] past = Arrays.copyOf(sample.values(), days);
      long start = cpuNanos();
      Forecast forecast =
          Forecaster.standard().forecast(TimeSeries.of(ANY_START, TimeStep.DAY, past), HORIZON);
      nanos += cpuNanos() - start;
      double scale = Arrays.stream(sample.means()).skip(days).sum();
      for (int h = 0; h < HORIZON; h++) {
        double outcome = sample.values()[days + h];
        error += Math.abs(outcome - forecast.expected()[h]) / scale;
        peerError += Math.abs(outcome - weekdayMean(past, h)) / scale;
        leastError += Math.abs(outcome - sample.means()[days + h]) / scale;
        held += forecast.lower()[h] <= outcome && outcome <= forecast.upper()[h] ? 1 : 0;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %d to %d | %.2f | %.2f | %.1f%% | %.1f |%n",
        kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        fewestWeeks,
        mostWeeks,
        error / peerError,
        leastError / peerError,
        100.0 * held / (SERIES * HORIZON),
        nanos / 1e6 / SERIES);
  }

  private static Sample sample(Kind kind, int days, Random random) {
    double[] week = new double[7];
    Arrays.setAll(week, day -> (kind == Kind.FAINT_WEEK ? 0.04 : 0.25) * random.nextGaussian());
    double growth = kind == Kind.GROWING ? random.nextDouble(0.002, 0.008) : 0;
    int shiftDay = kind == Kind.LEVEL_SHIFT ? days - random.nextInt(7, 29) : -1;
    double level = Math.log(kind == Kind.SMALL_COUNTS ? 4 : 1000);
    double[] means = new double[days + HORIZON];
    double[] values = new double[means.length];
    for (int t = 0; t < values.length; t++) {
      level += growth + (kind == Kind.WANDERING ? 0.02 * random.nextGaussian() : 0);
      level += t == shiftDay ? (random.nextBoolean() ? 0.4 : -0.4) : 0;
      means[t] = kind == Kind.CLOSED_ONE_DAY && t % 7 == 6 ? 0 : Math.exp(level + week[t % 7]);
      values[t] =
          kind == Kind.SMALL_COUNTS
              ? poisson(means[t], random)
              : means[t] * (1 + 0.06 * random.nextGaussian());
      if (kind == Kind.SPIKES_AND_GAPS && t < days) {
        double luck = random.nextDouble();
        values[t] *= luck < 0.015 ? 3 : luck < 0.03 ? 0.1 : luck < 0.08 ? Double.NaN : 1;
      }
    }
    return new Sample(values, means);
  }

  private static int poisson(double mean, Random random) {
    int count = 0;
    for (double at = random.nextExponential(); at < mean; at += random.nextExponential()) {
      count++;
    }
    return count;
  }

  private static double weekdayMean(double[] past, int step) {
    return IntStream.iterate(past.length - 7 + step % 7, t -> t >= 0, t -> t - 7)
        .mapToDouble(t -> past[t])
        .filter(Double::isFinite)
        .limit(4)
        .average()
        .orElseThrow();
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
