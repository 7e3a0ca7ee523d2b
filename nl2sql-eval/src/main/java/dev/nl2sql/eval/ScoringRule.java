package dev.nl2sql.eval;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** When a result counts as the gold one. Column names never count, and 1 equals 1.0 but not "1". */
public enum ScoringRule {
  /**
   * The same rows, each as often, under some order of the columns. The order of rows counts if the
   * gold SQL has ORDER BY anywhere.
   */
  SPIDER,
  /** The same distinct rows in any order, with the columns in the gold's order. */
  BIRD;

  private static final Pattern ORDER_BY = Pattern.compile("(?i)order\\s+by");

  /** Whether {@code rows} count as the {@code goldRows} that {@code goldSql} returned. */
  public boolean matches(
      String goldSql,
      List<? extends List<? extends @Nullable Object>> goldRows,
      List<? extends List<? extends @Nullable Object>> rows) {
    Grid gold = Grid.of(goldRows);
    Grid actual = Grid.of(rows);
    return switch (this) {
      case SPIDER -> actual.equalsUnderSomeColumnOrder(gold, ORDER_BY.matcher(goldSql).find());
      case BIRD -> Set.copyOf(actual.rows()).equals(Set.copyOf(gold.rows()));
    };
  }
}
