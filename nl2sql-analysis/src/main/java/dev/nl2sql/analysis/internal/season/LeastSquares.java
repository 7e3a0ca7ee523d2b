package dev.nl2sql.analysis.internal.season;

import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;

/** A ridge regression that takes its rows one by one and can be solved at any point. */
public final class LeastSquares {
  private final double[][] gram;
  private final double[] moments;

  public LeastSquares(int columns) {
    gram = new double[columns][columns];
    moments = new double[columns];
  }

  public void add(double[] row, double target, double weight) {
    for (int i = 0; i < row.length; i++) {
      double weighted = weight * row[i];
      double[] sums = gram[i];
      moments[i] += weighted * target;
      for (int j = 0; j <= i; j++) {
        sums[j] += weighted * row[j];
      }
    }
  }

  /** The coefficients, with each column penalised by this positive share of its sum of squares. */
  public double[] solve(double ridge) {
    int size = moments.length;
    double[][] matrix = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        matrix[i][j] = gram[i][j];
        matrix[j][i] = gram[i][j];
      }
      matrix[i][i] = gram[i][i] * (1 + ridge) + 1e-30;
    }
    return new CholeskyDecomposition(new Array2DRowRealMatrix(matrix, false), 0, 0)
        .getSolver()
        .solve(new ArrayRealVector(moments))
        .toArray();
  }

  public static double dot(double[] row, double[] coefficients) {
    double sum = 0;
    for (int i = 0; i < row.length; i++) {
      sum += row[i] * coefficients[i];
    }
    return sum;
  }
}
