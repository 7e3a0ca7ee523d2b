package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table offered for a question, and why. Immutable. */
public final class RankedTable {
  private final TableName name;
  private final double score;
  private final String reason;
  private final Map<String, Double> columnScores;

  private RankedTable(
      TableName name, double score, String reason, Map<String, Double> columnScores) {
    this.name = name;
    this.score = score;
    this.reason = reason;
    this.columnScores = columnScores;
  }

  /**
   * Returns a table with no reason and no column scores.
   *
   * @throws IllegalArgumentException if {@code score} is not finite
   */
  public static RankedTable of(TableName name, double score) {
    if (!Double.isFinite(score)) {
      throw new IllegalArgumentException("The score of " + name + " must be finite: " + score);
    }
    return new RankedTable(requireNonNull(name, "name"), score, "", Map.of());
  }

  /** Returns this table with a reason that people can read. */
  public RankedTable withReason(String reason) {
    return new RankedTable(name, score, requireNonNull(reason, "reason"), columnScores);
  }

  /** Returns this table with scores by column name. */
  public RankedTable withColumnScores(Map<String, Double> scores) {
    return new RankedTable(
        name, score, reason, Collections.unmodifiableMap(new LinkedHashMap<>(scores)));
  }

  /** The table. */
  public TableName name() {
    return name;
  }

  /** Higher is better; comparable only within one ranking. */
  public double score() {
    return score;
  }

  /** Why the table is offered, or "". */
  public String reason() {
    return reason;
  }

  /**
   * How much each column bears on the question; a column that is absent scores 0. A table too wide
   * for the prompt loses its lowest columns first.
   */
  public Map<String, Double> columnScores() {
    return columnScores;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RankedTable that
        && name.equals(that.name)
        && Double.compare(score, that.score) == 0
        && reason.equals(that.reason)
        && columnScores.equals(that.columnScores);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, score, reason, columnScores);
  }

  @Override
  public String toString() {
    return name + " (" + score + (reason.isEmpty() ? "" : ": " + reason) + ")";
  }
}
