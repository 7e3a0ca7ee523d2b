package dev.nl2sql.benchmarks.rootcause;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.analysis.Breakdown;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A breakdown, and its true causes as labels by dimension. */
record Incident(Breakdown breakdown, Set<Map<String, String>> causes) {
  /** The faults that were injected into one additive table, in the order of their labels. */
  static List<Incident> injected(Path folder) throws IOException {
    Csv leaves = Csv.read(folder.resolve("b0_sample_leaves.csv"));
    Csv labels = Csv.read(folder.resolve("b0_sample_labels.csv"));
    List<Incident> incidents = new ArrayList<>();
    for (String[] label : labels.rows()) {
      incidents.add(
          new Incident(
              leaves.additive(label[0] + "_real", label[0] + "_predict"), causes(labels, label)));
    }
    return incidents;
  }

  /** The real incidents, in the order of their labels. */
  static List<Incident> real(Path folder) throws IOException {
    Csv labels = Csv.read(folder.resolve("rs_labels.csv"));
    List<Incident> incidents = new ArrayList<>();
    for (String[] label : labels.rows()) {
      Csv leaves = Csv.read(folder.resolve("rs").resolve(label[0] + ".csv"));
      incidents.add(
          new Incident(
              leaves.ratio("stalled_real", "viewers_real", "stalled_predict", "viewers_predict"),
              causes(labels, label)));
    }
    return incidents;
  }

  private static Set<Map<String, String>> causes(Csv labels, String[] row) {
    return Arrays.stream(row[labels.header().indexOf("root_cause")].split(";"))
        .map(
            element ->
                Arrays.stream(element.split("&"))
                    .map(term -> term.split("=", 2))
                    .collect(toMap(term -> term[0], term -> term[1])))
        .collect(toSet());
  }
}
