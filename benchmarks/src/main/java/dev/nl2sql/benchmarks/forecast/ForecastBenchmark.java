package dev.nl2sql.benchmarks.forecast;

import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forecasts M4's Hourly and Weekly series, telling the forecaster only their step. */
public final class ForecastBenchmark {
  private static final LocalDateTime ANY_START = LocalDateTime.of(2000, 1, 3, 0, 0);

  /** Of each six series in a file, those that the forecaster may be developed on. */
  private static final Set<Integer> DEVELOPMENT = Set.of(0, 1, 3);

  private record Score(double mase, double naiveMase, double coverage) {}

  private ForecastBenchmark() {}

  /** Takes the data folder. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1) {
      throw new IllegalArgumentException("Usage: benchmarks/run forecast DATA_DIR");
    }
    Path folder = Path.of(arguments[0], "m4");
    System.out.println("| Set | Part | Series | MASE | Seasonal naive | In the 95% interval |");
    run(folder, "Hourly", TimeStep.HOUR, 24);
    run(folder, "Weekly", TimeStep.WEEK, 1);
  }

  private static void run(Path folder, String set, TimeStep step, int scalingLag)
      throws IOException {
    List<double[]> pasts = read(folder.resolve(set + "-train.csv"));
    List<double[]> futures = read(folder.resolve(set + "-test.csv"));
    List<Score> development = new ArrayList<>();
    List<Score> heldOut = new ArrayList<>();
    for (int i = 0; i < pasts.size(); i++) {
      (DEVELOPMENT.contains(i % 6) ? development : heldOut)
          .add(score(pasts.get(i), futures.get(i), step, scalingLag));
    }
    print(set, "all", Stream.concat(development.stream(), heldOut.stream()).toList());
    print(set, "development half", development);
    print(set, "held-out half", heldOut);
  }

  private static Score score(double[] past, double[] future, TimeStep step, int lag) {
    Forecast forecast =
        Forecaster.standard().forecast(TimeSeries.of(ANY_START, step, past), future.length);
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    double scale = mean(past.length - lag, t -> Math.abs(past[t + lag] - past[t]));
    return new Score(
        mean(future.length, h -> Math.abs(future[h] - expected[h])) / scale,
        mean(future.length, h -> Math.abs(future[h] - past[past.length - lag + h % lag])) / scale,
        mean(future.length, h -> lower[h] <= future[h] && future[h] <= upper[h] ? 1 : 0));
  }

  private static void print(String set, String part, List<Score> scores) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d | %.3f | %.3f | %.1f%% |%n",
        set,
        part,
        scores.size(),
        mean(scores.size(), i -> scores.get(i).mase()),
        mean(scores.size(), i -> scores.get(i).naiveMase()),
        100 * mean(scores.size(), i -> scores.get(i).coverage()));
  }

  private static double mean(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToDouble(value).average().orElse(Double.NaN);
  }

  private static List<double[]> read(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(
            line ->
                Arrays.stream(line.split(",")).skip(1).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }
}
