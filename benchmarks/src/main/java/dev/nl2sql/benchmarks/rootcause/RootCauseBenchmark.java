package dev.nl2sql.benchmarks.rootcause;

import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.Cause;
import dev.nl2sql.analysis.DrillDown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Scores the drill-down methods on injected faults, real incidents and generated tables. */
public final class RootCauseBenchmark {
  private static final List<DrillDown> METHODS =
      List.of(DrillDown.standard(), DrillDown.adtributor(), DrillDown.hotSpot());
  private static final List<Integer> LARGE = List.of(5, 12, 8, 6);
  private static final int WARM_UP = 10;
  private static final int ROUNDS = 11;

  private RootCauseBenchmark() {}

  /** Takes the data folder. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1) {
      throw new IllegalArgumentException("Usage: benchmarks/run root-cause DATA_DIR");
    }
    Path folder = Path.of(arguments[0], "rootcause");
    System.out.printf("%-58s %10s %10s %10s%n", "F1", "standard", "Adtributor", "HotSpot");
    halves("Injected", Incident.injected(folder));
    halves("Real", Incident.real(folder));
    for (Faults faults : generated()) {
      List<Incident> incidents = faults.incidents(40);
      print(name(faults), METHODS.stream().map(method -> score(method, incidents).f1()).toList());
    }
    System.out.println("Share of tables of pure noise in which a cause is named");
    for (Faults.Metric metric : Faults.Metric.values()) {
      for (List<Integer> labels : List.of(List.of(4), List.of(4, 3), List.of(5, 5, 4))) {
        falseAlarms(new Faults(metric, labels, 0.05, 0), 400);
      }
      falseAlarms(new Faults(metric, LARGE, 0.05, 0), 40);
    }
    time(Csv.read(folder.resolve("b0_sample_leaves.csv")));
  }

  static List<Faults> generated() {
    return List.of(
        new Faults(Faults.Metric.AMOUNT, LARGE, 0.01, 5),
        new Faults(Faults.Metric.AMOUNT, LARGE, 0.1, 5),
        new Faults(Faults.Metric.AMOUNT, LARGE, 0.25, 5),
        new Faults(Faults.Metric.HEAVY_TAILED, LARGE, 0.05, 5),
        new Faults(Faults.Metric.COUNT, LARGE, 0.05, 5),
        new Faults(Faults.Metric.RATIO, LARGE, 0.05, 5),
        new Faults(Faults.Metric.AMOUNT, List.of(5, 4, 3), 0.03, 3),
        new Faults(Faults.Metric.AMOUNT, List.of(4, 3), 0.03, 2),
        new Faults(Faults.Metric.AMOUNT, List.of(5), 0.03, 2));
  }

  /** Counts of exactly matching causes. */
  record Score(int right, int named, int planted) {
    Score plus(Score other) {
      return new Score(right + other.right, named + other.named, planted + other.planted);
    }

    double f1() {
      return 2.0 * right / (named + planted);
    }
  }

  static Score score(DrillDown method, List<Incident> incidents) {
    Score score = new Score(0, 0, 0);
    for (Incident incident : incidents) {
      List<Cause> named = method.explain(incident.breakdown()).causes();
      long right = named.stream().map(Cause::where).filter(incident.causes()::contains).count();
      score = score.plus(new Score((int) right, named.size(), incident.causes().size()));
    }
    return score;
  }

  static List<Incident> half(List<Incident> incidents, int parity) {
    return IntStream.range(0, incidents.size())
        .filter(i -> i % 2 == parity)
        .mapToObj(incidents::get)
        .toList();
  }

  private static void halves(String name, List<Incident> incidents) {
    List<Score> first = METHODS.stream().map(m -> score(m, half(incidents, 0))).toList();
    List<Score> second = METHODS.stream().map(m -> score(m, half(incidents, 1))).toList();
    print(name + ", development half", first.stream().map(Score::f1).toList());
    print(name + ", held-out half", second.stream().map(Score::f1).toList());
    print(
        name + ", all " + incidents.size(),
        IntStream.range(0, METHODS.size())
            .mapToObj(i -> first.get(i).plus(second.get(i)).f1())
            .toList());
  }

  private static void falseAlarms(Faults noise, int tables) {
    long alarms =
        noise.incidents(tables).stream()
            .filter(table -> !DrillDown.standard().explain(table.breakdown()).causes().isEmpty())
            .count();
    print(name(noise), List.of((double) alarms / tables));
  }

  /** Times the last case, which has the most and deepest causes, in a file of its own. */
  private static void time(Csv all) throws IOException {
    int last = all.header().size() - 1;
    List<String> lines = new ArrayList<>(List.of("a,b,c,d,x_real,x_predict"));
    for (String[] row : all.rows()) {
      lines.add(String.join(",", row[0], row[1], row[2], row[3], row[last - 1], row[last]));
    }
    Path file = Files.write(Files.createTempFile("root-cause", ".csv"), lines);
    double[] reading = new double[ROUNDS];
    double[] explaining = new double[ROUNDS];
    int causes = 0;
    try {
      for (int round = -WARM_UP; round < ROUNDS; round++) {
        long start = System.nanoTime();
        Csv csv = Csv.read(file);
        List<List<String>> labels = csv.labels();
        double[] actual = csv.numbers("x_real");
        double[] expected = csv.numbers("x_predict");
        long read = System.nanoTime();
        Breakdown.AdditiveBuilder builder = Breakdown.additive(csv.dimensions());
        for (int row = 0; row < actual.length; row++) {
          builder.add(labels.get(row), actual[row], expected[row]);
        }
        causes = DrillDown.standard().explain(builder.build()).causes().size();
        reading[Math.max(0, round)] = (read - start) / 1e6;
        explaining[Math.max(0, round)] = (System.nanoTime() - read) / 1e6;
      }
    } finally {
      Files.delete(file);
    }
    Arrays.sort(reading);
    Arrays.sort(explaining);
    System.out.printf(
        Locale.ROOT,
        "%d leaves, %d causes: %.1f ms to explain, %.1f ms to read the CSV, ratio %.1f%n",
        all.rows().size(),
        causes,
        explaining[ROUNDS / 2],
        reading[ROUNDS / 2],
        explaining[ROUNDS / 2] / reading[ROUNDS / 2]);
  }

  static String name(Faults faults) {
    return String.format(
        Locale.ROOT,
        "Generated %s %s, noise %.0f%%",
        faults.metric().name().toLowerCase(Locale.ROOT),
        faults.labels(),
        100 * faults.noise());
  }

  private static void print(String name, List<Double> figures) {
    System.out.printf("%-58s", name);
    figures.forEach(figure -> System.out.printf(Locale.ROOT, " %10.3f", figure));
    System.out.println();
  }
}
