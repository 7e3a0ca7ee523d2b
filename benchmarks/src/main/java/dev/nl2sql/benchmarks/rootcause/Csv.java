package dev.nl2sql.benchmarks.rootcause;

import dev.nl2sql.analysis.Breakdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file with no quotes, whose measures end in _real or _predict; other columns are dimensions. */
record Csv(List<String> header, List<String[]> rows) {
  static Csv read(Path file) throws IOException {
    List<String[]> lines = Files.readAllLines(file).stream().map(s -> s.split(",", -1)).toList();
    return new Csv(List.of(lines.get(0)), lines.subList(1, lines.size()));
  }

  Breakdown additive(String actual, String expected) {
    Breakdown.AdditiveBuilder builder = Breakdown.additive(dimensions());
    List<List<String>> labels = labels();
    double[] a = numbers(actual);
    double[] e = numbers(expected);
    for (int row = 0; row < a.length; row++) {
      builder.add(labels.get(row), a[row], e[row]);
    }
    return builder.build();
  }

  Breakdown ratio(String actual, String actualBase, String expected, String expectedBase) {
    Breakdown.RatioBuilder builder = Breakdown.ratio(dimensions());
    List<List<String>> labels = labels();
    double[] a = numbers(actual);
    double[] aBase = numbers(actualBase);
    double[] e = numbers(expected);
    double[] eBase = numbers(expectedBase);
    for (int row = 0; row < a.length; row++) {
      builder.add(labels.get(row), a[row], aBase[row], e[row], eBase[row]);
    }
    return builder.build();
  }

  List<String> dimensions() {
    return header.stream()
        .filter(name -> !name.endsWith("_real") && !name.endsWith("_predict"))
        .toList();
  }

  List<List<String>> labels() {
    int[] columns = dimensions().stream().mapToInt(header::indexOf).toArray();
    List<List<String>> labels = new ArrayList<>(rows.size());
    for (String[] row : rows) {
      String[] cells = new String[columns.length];
      Arrays.setAll(cells, i -> row[columns[i]]);
      labels.add(Arrays.asList(cells));
    }
    return labels;
  }

  double[] numbers(String name) {
    int column = header.indexOf(name);
    return rows.stream().mapToDouble(row -> Double.parseDouble(row[column])).toArray();
  }
}
