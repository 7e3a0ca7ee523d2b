package dev.nl2sql.eval;

import dev.nl2sql.eval.internal.scoring.ColumnMatch;
import dev.nl2sql.eval.internal.scoring.Grid;
import dev.nl2sql.eval.internal.scoring.SqlText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a result counts as the gold one. Column names never count, and 1 equals 1.0. More may be
 * added.
 */
public enum ScoringRule {
  /**
   * The same rows, each as often, under some order of the columns. Fractions are rounded to nine
   * significant digits, but to no fewer than two decimals. The order of rows counts if the gold's
   * outermost query has ORDER BY.
   */
  STANDARD,
  /**
   * The same rows, each as often, under some order of the columns. The order of rows counts if the
   * gold SQL has ORDER BY anywhere.
   */
  SPIDER,
  /** The same distinct rows in any order, with the columns in the gold's order. */
  BIRD,
  /**
   * Each gold column is among the result's, with numbers equal to 0.01 and "1" equal to 1. Unless
   * the benchmark's files say otherwise, the order of rows counts as for {@link #STANDARD}.
   */
  SPIDER2;

  /** Whether {@code rows} count as the {@code goldRows} that {@code goldSql} returned. */
  public boolean matches(
      String goldSql,
      List<? extends List<? extends @Nullable Object>> goldRows,
      List<? extends List<? extends @Nullable Object>> rows) {
    Grid gold = Grid.of(goldRows);
    Grid actual = Grid.of(rows);
    return switch (this) {
      case STANDARD ->
          actual
              .rounded()
              .equalsUnderSomeColumnOrder(gold.rounded(), SqlText.ordersResult(goldSql));
      case SPIDER -> actual.equalsUnderSomeColumnOrder(gold, SqlText.ordersAnywhere(goldSql));
      case BIRD -> actual.hasTheDistinctRowsOf(gold);
      case SPIDER2 -> ColumnMatch.holds(actual, gold, List.of(), SqlText.ordersResult(goldSql));
    };
  }
}
