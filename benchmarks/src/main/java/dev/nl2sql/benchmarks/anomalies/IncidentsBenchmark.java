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
 * of series. The detector was developed on seeds below 2,000,000.
 */
public final class IncidentsBenchmark {
  private static final int[] NOISE_PERCENTS = {2, 4, 6, 8};

  private static final class Tally {
    int series;
    int seriesWithFalseAlarm;
    int steps;
    int planted;
    int found;
    int falseAlarms;
    int onTime;
  }

  private final Map<String, Tally> tallies = new TreeMap<>();

  private IncidentsBenchmark() {}

  /** Prints a line for each grain and type of incident, for daily drops, and for quiet series. */
  public static void main(String[] args) {
    long first = args.length > 1 ? Long.parseLong(args[1]) : 2_000_000;
    int count = args.length > 2 ? Integer.parseInt(args[2]) : 1500;
    IncidentsBenchmark benchmark = new IncidentsBenchmark();
    for (long seed = first; seed < first + count; seed++) {
      benchmark.measureMixed(BusinessSeries.generate(seed));
    }
    for (int band = 1; band < NOISE_PERCENTS.length; band++) {
      int least = NOISE_PERCENTS[band - 1];
      int most = NOISE_PERCENTS[band];
      List<String> group = List.of("daily drop, noise %s-%s%%".formatted(least, most));
      for (long seed = first; seed < first + count / 10; seed++) {
        benchmark.measure(
            BusinessSeries.withDailyDrop(seed, least / 100.0, most / 100.0), group, false);
      }
    }
    System.out.printf("%d synthetic series from seed %d%n", count, first);
    benchmark.tallies.forEach(IncidentsBenchmark::print);
  }

  private void measureMixed(BusinessSeries sample) {
    List<String> groups = new ArrayList<>(List.of("all", "grain " + sample.grain()));
    if (sample.incidents().isEmpty()) {
      groups.add("nothing planted, " + sample.grain());
    }
    measure(sample, groups, true);
  }

  private void measure(BusinessSeries sample, List<String> groups, boolean byType) {
    List<Anomaly> alarms = new ArrayList<>(Anomalies.standard().in(sample.series()).anomalies());
    for (Planted incident : sample.incidents()) {
      Anomaly hit = alarms.stream().filter(a -> finds(a, incident)).findFirst().orElse(null);
      alarms.remove(hit);
      List<String> counted = new ArrayList<>(groups);
      if (byType) {
        counted.add("type " + incident.type());
      }
      for (String group : counted) {
        Tally tally = tally(group);
        tally.planted++;
        tally.found += hit == null ? 0 : 1;
        tally.onTime += hit != null && Math.abs(hit.startIndex() - incident.start()) <= 1 ? 1 : 0;
      }
    }
    for (String group : groups) {
      Tally tally = tally(group);
      tally.series++;
      tally.steps += sample.series().size();
      tally.falseAlarms += alarms.size();
      tally.seriesWithFalseAlarm += alarms.isEmpty() ? 0 : 1;
    }
  }

  private Tally tally(String group) {
    return tallies.computeIfAbsent(group.toLowerCase(Locale.ROOT), name -> new Tally());
  }

  private static boolean finds(Anomaly alarm, Planted incident) {
    return alarm.detectedIndex() >= incident.start()
        && alarm.detectedIndex() <= incident.end()
        && (alarm.direction() == Direction.UP) == incident.up();
  }

  private static void print(String group, Tally tally) {
    if (tally.planted == 0) {
      System.out.printf(
          Locale.ROOT,
          "%-24s %5d series, %d with an alarm, %d alarms in %d steps%n",
          group,
          tally.series,
          tally.seriesWithFalseAlarm,
          tally.falseAlarms,
          tally.steps);
      return;
    }
    System.out.printf(
        Locale.ROOT,
        "%-24s %5d incidents, recall %5.1f%%, start within a step %5.1f%%",
        group,
        tally.planted,
        100.0 * tally.found / tally.planted,
        100.0 * tally.onTime / tally.found);
    if (tally.series > 0) {
      System.out.printf(
          Locale.ROOT,
          ", precision %5.1f%%",
          100.0 * tally.found / (tally.found + tally.falseAlarms));
    }
    System.out.println();
  }
}
