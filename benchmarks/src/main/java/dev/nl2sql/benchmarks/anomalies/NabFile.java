package dev.nl2sql.benchmarks.anomalies;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.TimeSeries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** One series of the Numenta Anomaly Benchmark, and the standard score of alarms in it. */
record NabFile(String name, List<LocalDateTime> times, List<Double> values, List<Window> windows) {
  private static final double FALSE_ALARM = 0.11;

  /** The rows, both included, in which an alarm is right. */
  record Window(int start, int end) {}

  /** The raw score of some files, with what it is made of. */
  record Tally(double sum, int windows, int found, int falseAlarms) {
    static final Tally NONE = new Tally(0, 0, 0, 0);

    Tally plus(Tally other) {
      return new Tally(
          sum + other.sum,
          windows + other.windows,
          found + other.found,
          falseAlarms + other.falseAlarms);
    }

    double score() {
      return 100 * (sum + windows) / (2 * windows);
    }
  }

  /** Reads all files, in the order of their names. */
  static List<NabFile> readAll(Path folder) throws IOException {
    JsonNode labels = new ObjectMapper().readTree(folder.resolve("combined_windows.json").toFile());
    TreeSet<String> names = new TreeSet<>();
    labels.fieldNames().forEachRemaining(names::add);
    List<NabFile> files = new ArrayList<>();
    for (String name : names) {
      List<LocalDateTime> times = new ArrayList<>();
      List<Double> values = new ArrayList<>();
      List<String> lines = Files.readAllLines(folder.resolve(name));
      for (String line : lines.subList(1, lines.size())) {
        times.add(time(line));
        values.add(Double.parseDouble(line.substring(line.indexOf(',') + 1)));
      }
      List<Window> windows = new ArrayList<>();
      for (JsonNode window : labels.get(name)) {
        windows.add(
            new Window(
                times.indexOf(time(window.get(0).asText())),
                times.lastIndexOf(time(window.get(1).asText()))));
      }
      files.add(new NabFile(name, times, values, windows));
    }
    return files;
  }

  private static LocalDateTime time(String text) {
    return LocalDateTime.of(
        Integer.parseInt(text, 0, 4, 10),
        Integer.parseInt(text, 5, 7, 10),
        Integer.parseInt(text, 8, 10, 10),
        Integer.parseInt(text, 11, 13, 10),
        Integer.parseInt(text, 14, 16, 10),
        Integer.parseInt(text, 17, 19, 10));
  }

  TimeSeries series() {
    return TimeSeries.of(times, values.stream().mapToDouble(value -> value).toArray());
  }

  /** The rows at which alarms were raised: of several rows on one step, the last. */
  List<Integer> alarmRows(TimeSeries series, List<Anomaly> anomalies) {
    int[] lastRow = new int[series.size()];
    for (int row = 0; row < times.size(); row++) {
      lastRow[(int) series.indexOf(times.get(row))] = row;
    }
    return anomalies.stream().map(anomaly -> lastRow[anomaly.detectedIndex()]).sorted().toList();
  }

  /** Scores alarms at ascending rows. */
  Tally score(List<Integer> alarms) {
    int probation = Math.min((int) (0.15 * times.size()), 750);
    List<Integer> counted = alarms.stream().filter(row -> row >= probation).toList();
    Tally tally = Tally.NONE;
    for (Window window : windows) {
      double width = window.end - window.start + 1;
      tally =
          tally.plus(
              counted.stream()
                  .filter(row -> row >= window.start && row <= window.end)
                  .findFirst()
                  .map(row -> sigmoid(-(window.end - row + 1) / width) / sigmoid(-1))
                  .map(earned -> new Tally(earned, 1, 1, 0))
                  .orElse(new Tally(-1, 1, 0, 0)));
    }
    for (int row : counted) {
      Window latest =
          windows.stream().filter(window -> window.start <= row).reduce((a, b) -> b).orElse(null);
      if (latest == null) {
        tally = tally.plus(new Tally(-FALSE_ALARM, 0, 0, 1));
      } else if (row > latest.end) {
        double distance = (row - latest.end) / (double) (latest.end - latest.start);
        tally = tally.plus(new Tally(FALSE_ALARM * sigmoid(distance), 0, 0, 1));
      }
    }
    return tally;
  }

  private static double sigmoid(double position) {
    return position > 3 ? -1 : 2 / (1 + Math.exp(5 * position)) - 1;
  }
}
