package dev.nl2sql.benchmarks.anomalies;

import dev.nl2sql.analysis.Anomalies;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.Direction;
import dev.nl2sql.benchmarks.anomalies.BusinessSeries.Planted;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Precision and recall of {@link Anomalies#standard()} on synthetic series with planted incidents.
 * An incident is found by one alarm in its direction that is raised while it lasts, or within 14
 * steps of a level shift. Every other alarm is false, a second one for the same incident included.
 *
 * <p>Arguments: the data folder, which is not read, then optionally the first seed and the number
 * of series. The detector was developed on seeds below 1,000.
 */
public final class IncidentsBenchmark {
  private static final class Tally {
    int planted;
    int found;
    int falseAlarms;
    int onTime;
  }

  private IncidentsBenchmark() {}

  /** Prints a line for each grain and each type of incident. */
  public static void main(String[] args) {
    long first = args.length > 1 ? Long.parseLong(args[1]) : 1_000_000;
    int count = args.length > 2 ? Integer.parseInt(args[2]) : 1500;
    Map<String, Tally> tallies = new TreeMap<>();
    for (long seed = first; seed < first + count; seed++) {
      BusinessSeries sample = BusinessSeries.generate(seed);
      List<Anomaly> alarms = new ArrayList<>(Anomalies.standard().in(sample.series()).anomalies());
      List<String> groups = List.of("all", "grain " + sample.grain());
      for (Planted incident : sample.incidents()) {
        Anomaly hit = alarms.stream().filter(a -> finds(a, incident)).findFirst().orElse(null);
        alarms.remove(hit);
        for (String group : List.of(groups.get(0), groups.get(1), "type " + incident.type())) {
          Tally tally = tallies.computeIfAbsent(group, name -> new Tally());
          tally.planted++;
          tally.found += hit == null ? 0 : 1;
          tally.onTime += hit != null && Math.abs(hit.startIndex() - incident.start()) <= 1 ? 1 : 0;
        }
      }
      for (String group : groups) {
        tallies.computeIfAbsent(group, name -> new Tally()).falseAlarms += alarms.size();
      }
    }
    System.out.printf("%d synthetic series from seed %d%n", count, first);
    tallies.forEach(IncidentsBenchmark::print);
  }

  private static boolean finds(Anomaly alarm, Planted incident) {
    return alarm.detectedIndex() >= incident.start()
        && alarm.detectedIndex() <= incident.end()
        && (alarm.direction() == Direction.UP) == incident.up();
  }

  private static void print(String group, Tally tally) {
    System.out.printf(
        Locale.ROOT,
        "%-17s %5d incidents, recall %5.1f%%, start within a step %5.1f%%",
        group.toLowerCase(Locale.ROOT),
        tally.planted,
        100.0 * tally.found / tally.planted,
        100.0 * tally.onTime / tally.found);
    if (!group.startsWith("type")) {
      System.out.printf(
          Locale.ROOT,
          ", precision %5.1f%%",
          100.0 * tally.found / (tally.found + tally.falseAlarms));
    }
    System.out.println();
  }
}
