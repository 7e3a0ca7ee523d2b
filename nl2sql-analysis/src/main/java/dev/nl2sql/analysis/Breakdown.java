package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.drilldown.Leaves;
import dev.nl2sql.analysis.internal.drilldown.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A metric split into leaves, one for each combination of labels. Either every leaf has an actual
 * and an expected value, or every leaf has a history whose last step is to be explained.
 *
 * <p>Rows with the same labels are added up, and their order does not matter. A null label is the
 * empty label. Values may be zero or negative, within ±1e100. The limits are {@value
 * #MAX_DIMENSIONS} dimensions and {@value #MAX_ROWS} rows, or {@value #MAX_HISTORIES} rows with
 * histories. A breakdown is immutable.
 */
public final class Breakdown {
  /** The most dimensions in a breakdown. */
  public static final int MAX_DIMENSIONS = 30;

  /** The most rows that can be added, repeated leaves included. */
  public static final int MAX_ROWS = 1_000_000;

  /** The most rows with histories, each of which takes a forecast. */
  public static final int MAX_HISTORIES = 10_000;

  private final List<String> dimensions;
  private final Leaves leaves;
  private final int rows;
  private final @Nullable Histories histories;

  private Breakdown(
      List<String> dimensions, Leaves leaves, int rows, @Nullable Histories histories) {
    this.dimensions = dimensions;
    this.leaves = leaves;
    this.rows = rows;
    this.histories = histories;
  }

  /** Starts a breakdown of a metric that adds up, such as revenue, by the named dimensions. */
  public static AdditiveBuilder additive(List<String> dimensions) {
    return new AdditiveBuilder(new Collector(dimensions, false));
  }

  /** Starts a breakdown of one sum over another, such as orders over visits. */
  public static RatioBuilder ratio(List<String> dimensions) {
    return new RatioBuilder(new Collector(dimensions, true));
  }

  /** The names of the dimensions, in the order of a leaf's labels. */
  public List<String> dimensions() {
    return dimensions;
  }

  /** Whether the metric is a ratio of two sums, and not one sum. */
  public boolean isRatio() {
    return leaves.isRatio();
  }

  /** The number of distinct leaves. */
  public int size() {
    return leaves.size();
  }

  @Override
  public String toString() {
    return size() + (size() == 1 ? " leaf by " : " leaves by ") + dimensions;
  }

  Leaves leaves() {
    return leaves;
  }

  int repeatedRows() {
    return rows - size();
  }

  @Nullable Histories histories() {
    return histories;
  }

  /** Collects the rows of an additive metric. Not thread-safe. */
  public static final class AdditiveBuilder {
    private final Collector collector;

    private AdditiveBuilder(Collector collector) {
      this.collector = collector;
    }

    /** Adds a row, with a label for each dimension. A leaf that is new or gone has a zero. */
    public AdditiveBuilder add(
        List<? extends @Nullable String> labels, double actual, double expected) {
      collector.add(labels, actual, expected);
      return this;
    }

    /**
     * Adds a row with its history. Histories share one step; one that starts later or ends earlier
     * than the others counts as zero there. Those without times must be of one length.
     */
    public AdditiveBuilder add(List<? extends @Nullable String> labels, TimeSeries history) {
      collector.add(labels, List.of(history));
      return this;
    }

    /**
     * Makes the breakdown.
     *
     * @throws AnalysisException if there are no rows, or the histories do not line up
     */
    public Breakdown build() {
      return collector.build();
    }
  }

  /** Collects the rows of a ratio. Not thread-safe. */
  public static final class RatioBuilder {
    private final Collector collector;

    private RatioBuilder(Collector collector) {
      this.collector = collector;
    }

    /** Adds a row, with a label for each dimension. A leaf that is new or gone has zeros. */
    public RatioBuilder add(
        List<? extends @Nullable String> labels,
        double actualNumerator,
        double actualDenominator,
        double expectedNumerator,
        double expectedDenominator) {
      collector.add(
          labels, actualNumerator, expectedNumerator, actualDenominator, expectedDenominator);
      return this;
    }

    /** Adds a row with its histories, which line up as an {@link AdditiveBuilder}'s do. */
    public RatioBuilder add(
        List<? extends @Nullable String> labels, TimeSeries numerator, TimeSeries denominator) {
      collector.add(labels, List.of(numerator, denominator));
      return this;
    }

    /**
     * Makes the breakdown.
     *
     * @throws AnalysisException if there are no rows, or the histories do not line up
     */
    public Breakdown build() {
      return collector.build();
    }
  }

  private static final class Collector {
    private final List<String> dimensions;
    private final Rows rows;
    private final List<List<TimeSeries>> histories = new ArrayList<>();

    Collector(List<String> dimensions, boolean ratio) {
      this.dimensions = List.copyOf(dimensions);
      if (dimensions.isEmpty()) {
        throw new AnalysisException(Reason.TOO_SHORT, "A breakdown needs a dimension.");
      }
      checkLimit(dimensions.size(), MAX_DIMENSIONS, "dimensions");
      if (Set.copyOf(dimensions).size() < dimensions.size()) {
        throw new AnalysisException(
            Reason.INVALID_INPUT, "A dimension is named twice in " + dimensions + ".");
      }
      rows = new Rows(dimensions.size(), ratio ? 4 : 2);
    }

    void add(List<? extends @Nullable String> labels, double... figures) {
      checkRow(labels, histories.isEmpty());
      for (double figure : figures) {
        checkValue(labels, figure);
      }
      rows.add(labels, figures);
    }

    void add(List<? extends @Nullable String> labels, List<TimeSeries> series) {
      checkRow(labels, histories.size() == rows.size());
      checkLimit(histories.size() + 1, MAX_HISTORIES, "rows with histories");
      rows.add(labels);
      histories.add(series);
    }

    Breakdown build() {
      if (rows.size() == 0) {
        throw new AnalysisException(Reason.TOO_SHORT, "The breakdown has no rows.");
      }
      int[] leafOfRow = new int[rows.size()];
      Leaves leaves = rows.merge(leafOfRow);
      return new Breakdown(
          dimensions,
          leaves,
          rows.size(),
          histories.isEmpty() ? null : new Histories(histories, leafOfRow, leaves.size()));
    }

    private void checkRow(List<? extends @Nullable String> labels, boolean likeTheOthers) {
      if (labels.size() != dimensions.size()) {
        throw new AnalysisException(
            Reason.MISMATCHED,
            "The row " + labels + " needs one label for each of " + dimensions + ".");
      }
      if (!likeTheOthers) {
        throw new AnalysisException(
            Reason.MISMATCHED, "Either every row has a history or none has; see " + labels + ".");
      }
      checkLimit(rows.size() + 1, MAX_ROWS, "rows");
    }

    private static void checkValue(List<? extends @Nullable String> labels, double value) {
      if (!Double.isFinite(value)) {
        throw new AnalysisException(
            Reason.INVALID_INPUT, "The row " + labels + " has the unusable value " + value + ".");
      }
      Magnitude.check(value, () -> "A value of the row " + labels);
    }

    private static void checkLimit(int count, int limit, String what) {
      if (count > limit) {
        throw new AnalysisException(
            Reason.TOO_LARGE, "A breakdown takes at most " + limit + " " + what + ".");
      }
    }
  }
}
