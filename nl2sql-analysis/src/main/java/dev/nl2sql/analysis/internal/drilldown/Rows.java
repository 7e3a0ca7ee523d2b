package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows as they arrive, to be sorted and merged into leaves. */
public final class Rows {
  private final List<Map<String, Integer>> dictionaries = new ArrayList<>();
  private final int[][] codes;
  private final double[][] figures;
  private int size;

  public Rows(int dimensions, int figureCount) {
    for (int dimension = 0; dimension < dimensions; dimension++) {
      dictionaries.add(new HashMap<>());
    }
    codes = new int[dimensions][16];
    figures = new double[figureCount][16];
  }

  public int size() {
    return size;
  }

  public void add(List<? extends @Nullable String> labels, double... values) {
    if (size == codes[0].length) {
      Arrays.setAll(codes, i -> Arrays.copyOf(codes[i], 2 * size));
      Arrays.setAll(figures, i -> Arrays.copyOf(figures[i], 2 * size));
    }
    for (int dimension = 0; dimension < codes.length; dimension++) {
      Map<String, Integer> dictionary = dictionaries.get(dimension);
      String label = Objects.requireNonNullElse(labels.get(dimension), "");
      Integer code = dictionary.get(label);
      if (code == null) {
        code = dictionary.size();
        dictionary.put(label, code);
      }
      codes[dimension][size] = code;
    }
    for (int figure = 0; figure < values.length; figure++) {
      figures[figure][size] = values[figure];
    }
    size++;
  }

  /**
   * Makes leaves that do not depend on the order of the rows.
   *
   * @param leafOfRow receives the leaf that each row became part of
   */
  public Leaves merge(int[] leafOfRow) {
    String[][] labels = new String[codes.length][];
    int[][] ranks = new int[codes.length][];
    int[] order = new int[size];
    Arrays.setAll(order, row -> row);
    for (int dimension = codes.length - 1; dimension >= 0; dimension--) {
      labels[dimension] = dictionaries.get(dimension).keySet().toArray(String[]::new);
      Arrays.sort(labels[dimension]);
      ranks[dimension] = ranks(dimension, labels[dimension]);
      order = sortedBy(order, ranks[dimension], labels[dimension].length);
    }
    int[] starts = new int[size + 1];
    int leaves = 0;
    for (int i = 0; i < size; i++) {
      if (i == 0 || differ(order[i - 1], order[i])) {
        starts[leaves++] = i;
      }
      leafOfRow[order[i]] = leaves - 1;
    }
    starts[leaves] = size;
    int[][] leafCodes = new int[codes.length][leaves];
    double[][] leafFigures = new double[figures.length][leaves];
    for (int leaf = 0; leaf < leaves; leaf++) {
      for (int dimension = 0; dimension < codes.length; dimension++) {
        leafCodes[dimension][leaf] = ranks[dimension][order[starts[leaf]]];
      }
      for (int figure = 0; figure < figures.length; figure++) {
        leafFigures[figure][leaf] = sum(figures[figure], order, starts[leaf], starts[leaf + 1]);
      }
    }
    return new Leaves(labels, leafCodes, leafFigures);
  }

  private int[] ranks(int dimension, String[] sortedLabels) {
    int[] rankOfCode = new int[sortedLabels.length];
    dictionaries
        .get(dimension)
        .forEach((label, code) -> rankOfCode[code] = Arrays.binarySearch(sortedLabels, label));
    int[] ranks = new int[size];
    for (int row = 0; row < size; row++) {
      ranks[row] = rankOfCode[codes[dimension][row]];
    }
    return ranks;
  }

  /** A stable counting sort. */
  static int[] sortedBy(int[] order, int[] keys, int keyCount) {
    int[] next = new int[keyCount + 1];
    for (int row : order) {
      next[keys[row] + 1]++;
    }
    for (int key = 0; key < keyCount; key++) {
      next[key + 1] += next[key];
    }
    int[] sorted = new int[order.length];
    for (int row : order) {
      sorted[next[keys[row]]++] = row;
    }
    return sorted;
  }

  private boolean differ(int row, int other) {
    for (int[] column : codes) {
      if (column[row] != column[other]) {
        return true;
      }
    }
    return false;
  }

  /** Adds in ascending order, since rounding depends on the order. */
  private static double sum(double[] column, int[] order, int from, int to) {
    if (to - from == 1) {
      return column[order[from]];
    }
    return Arrays.stream(order, from, to).mapToDouble(row -> column[row]).sorted().sum();
  }
}
