package dev.nl2sql.benchmarks.anomalies;

import dev.nl2sql.analysis.Anomalies;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.benchmarks.anomalies.NabFile.Tally;
import dev.nl2sql.benchmarks.anomalies.NabFile.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * The standard score of {@link Anomalies#standard()} on the Numenta Anomaly Benchmark. Each anomaly
 * is one alarm, at the row where it was detected. The files at even places in the order of names
 * were used in development, and the others held out.
 *
 * <p>Arguments: the data folder.
 */
public final class NabBenchmark {
  private NabBenchmark() {}

  /** Prints the scores, and fails if the scorer is wrong or an alarm depends on later rows. */
  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      throw new IllegalArgumentException("Usage: benchmarks/run nab DATA_DIR");
    }
    List<NabFile> files = NabFile.readAll(Path.of(args[0], "nab"));
    checkScorer(files, "perfect", 100, f -> f.windows().stream().map(Window::start).toList());
    checkScorer(files, "null", 0, f -> List.of());
    Tally[] halves = {Tally.NONE, Tally.NONE};
    for (int i = 0; i < files.size(); i++) {
      NabFile file = files.get(i);
      TimeSeries series = file.series();
      List<Anomaly> anomalies = Anomalies.standard().in(series).anomalies();
      checkCausality(file.name(), series, anomalies);
      halves[i % 2] = halves[i % 2].plus(file.score(file.alarmRows(series, anomalies)));
    }
    System.out.println(
        "Cut off at its middle alarm, each file raises the same alarms up to there.");
    print("development", halves[0]);
    print("held out", halves[1]);
    print("all", halves[0].plus(halves[1]));
  }

  private static void checkScorer(
      List<NabFile> files, String name, double due, Function<NabFile, List<Integer>> detector) {
    Tally tally =
        files.stream()
            .map(file -> file.score(detector.apply(file)))
            .reduce(Tally.NONE, Tally::plus);
    print(name, tally);
    if (Math.abs(tally.score() - due) > 1e-6) {
      throw new IllegalStateException("The " + name + " detector must score " + due);
    }
  }

  private static void checkCausality(String name, TimeSeries series, List<Anomaly> anomalies) {
    List<Integer> alarms = anomalies.stream().map(Anomaly::detectedIndex).toList();
    int cut = alarms.isEmpty() ? series.size() / 2 : alarms.get(alarms.size() / 2);
    List<Integer> early =
        Anomalies.standard().in(series.slice(0, cut + 1)).anomalies().stream()
            .map(Anomaly::detectedIndex)
            .toList();
    if (!early.equals(alarms.stream().filter(alarm -> alarm <= cut).toList())) {
      throw new IllegalStateException(name + " gives " + alarms + ", but cut off " + early);
    }
  }

  private static void print(String name, Tally tally) {
    System.out.printf(
        Locale.ROOT,
        "%-12s score %5.1f, %3d of %3d windows, %3d false alarms%n",
        name,
        tally.score(),
        tally.found(),
        tally.windows(),
        tally.falseAlarms());
  }
}
