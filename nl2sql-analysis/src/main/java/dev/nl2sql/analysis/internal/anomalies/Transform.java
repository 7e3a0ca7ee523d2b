package dev.nl2sql.analysis.internal.anomalies;

/** A scale on which noise may be equally large at every level, and seasons add up. */
record Transform(Shape shape, double offset) {
  static final Transform NONE = new Transform(Shape.LINEAR, 0);

  enum Shape {
    LINEAR,
    /** For counts. */
    ROOT,
    /** For noise in proportion to the level. */
    LOGARITHM
  }

  /** Below zero, where roots and logarithms end, the scale goes straight on. */
  double apply(double value) {
    if (value < 0 && shape != Shape.LINEAR) {
      return apply(0) + value * slope(0);
    }
    return switch (shape) {
      case LINEAR -> value;
      case ROOT -> Math.sqrt(value + offset);
      case LOGARITHM -> Math.log(value + offset);
    };
  }

  double invert(double place) {
    return switch (shape) {
      case LINEAR -> place;
      case ROOT -> place * Math.abs(place) - offset;
      case LOGARITHM -> Math.exp(Math.min(place, 300)) - offset;
    };
  }

  double slope(double value) {
    return switch (shape) {
      case LINEAR -> 1;
      case ROOT -> 0.5 / Math.sqrt(Math.max(0, value) + offset);
      case LOGARITHM -> 1 / (Math.max(0, value) + offset);
    };
  }
}
