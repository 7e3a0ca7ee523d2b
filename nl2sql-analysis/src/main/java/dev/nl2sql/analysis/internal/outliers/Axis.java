package dev.nl2sql.analysis.internal.outliers;

/** A way to lay figures out so that ordinary peers may scatter evenly around their centre. */
sealed interface Axis {
  double place(double value);

  double valueAt(double place);

  /** How much the axis stretches distances near a value, which makes likelihoods comparable. */
  double stretch(double value);

  /** The figures as they are. */
  record Linear() implements Axis {
    @Override
    public double place(double value) {
      return value;
    }

    @Override
    public double valueAt(double place) {
      return place;
    }

    @Override
    public double stretch(double value) {
      return 1;
    }
  }

  /** For sizes, which differ by factors. The offset gives zero a place. */
  record Logarithmic(double offset) implements Axis {
    @Override
    public double place(double value) {
      return Math.log(value + offset);
    }

    @Override
    public double valueAt(double place) {
      return Math.min(Math.exp(place) - offset, Double.MAX_VALUE);
    }

    @Override
    public double stretch(double value) {
      return 1 / (value + offset);
    }
  }

  /** For shares: here a share of n trials has a variance of 1/n, whatever its size. */
  record Angular() implements Axis {
    @Override
    public double place(double value) {
      return 2 * Math.asin(Math.sqrt(value));
    }

    @Override
    public double valueAt(double place) {
      return Math.pow(Math.sin(Math.max(0, Math.min(Math.PI, place)) / 2), 2);
    }

    @Override
    public double stretch(double value) {
      return 1 / Math.sqrt(Math.max(1e-9, value * (1 - value)));
    }
  }
}
