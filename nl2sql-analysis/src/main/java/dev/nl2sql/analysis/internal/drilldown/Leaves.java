package dev.nl2sql.analysis.internal.drilldown;

/**
 * A metric's finest rows, each once and in the order of their labels. The arrays are shared, and
 * nobody changes them.
 */
public final class Leaves {
  /** Where each of a leaf's figures stands. An additive metric has only the first two. */
  public static final int ACTUAL = 0;

  public static final int EXPECTED = 1;
  public static final int ACTUAL_DENOMINATOR = 2;
  public static final int EXPECTED_DENOMINATOR = 3;

  private final String[][] labels;
  private final int[][] codes;
  private final double[][] figures;

  /**
   * Takes, for each dimension, its sorted labels and every leaf's index into them; then each figure
   * of every leaf.
   */
  Leaves(String[][] labels, int[][] codes, double[][] figures) {
    this.labels = labels;
    this.codes = codes;
    this.figures = figures;
  }

  public int size() {
    return codes[0].length;
  }

  public int dimensions() {
    return codes.length;
  }

  public boolean isRatio() {
    return figures.length > ACTUAL_DENOMINATOR;
  }

  public int labelCount(int dimension) {
    return labels[dimension].length;
  }

  public String label(int dimension, int code) {
    return labels[dimension][code];
  }

  public int code(int dimension, int leaf) {
    return codes[dimension][leaf];
  }

  public double figure(int figure, int leaf) {
    return figures[figure][leaf];
  }

  double[] figure(int figure) {
    return figures[figure];
  }

  public double total(int figure) {
    double total = 0;
    for (double value : figures[figure]) {
      total += value;
    }
    return total;
  }

  /** The same leaves with other figures. */
  public Leaves withFigures(double[][] others) {
    return new Leaves(labels, codes, others);
  }

  /**
   * The leaves that have a figure other than zero. They are scaled by a power of two, which is
   * exact, so that squares neither overflow nor vanish.
   */
  Leaves informative() {
    int[] kept = new int[size()];
    int count = 0;
    double largest = 0;
    for (int leaf = 0; leaf < kept.length; leaf++) {
      double magnitude = 0;
      for (double[] figure : figures) {
        magnitude += Math.abs(figure[leaf]);
      }
      if (magnitude > 0) {
        kept[count++] = leaf;
        largest = Math.max(largest, magnitude);
      }
    }
    double scale = Math.scalb(1.0, -Math.getExponent(largest));
    int[][] keptCodes = new int[codes.length][count];
    double[][] keptFigures = new double[figures.length][count];
    for (int i = 0; i < count; i++) {
      for (int dimension = 0; dimension < codes.length; dimension++) {
        keptCodes[dimension][i] = codes[dimension][kept[i]];
      }
      for (int figure = 0; figure < figures.length; figure++) {
        keptFigures[figure][i] = scale * figures[figure][kept[i]];
      }
    }
    return new Leaves(labels, keptCodes, keptFigures);
  }
}
