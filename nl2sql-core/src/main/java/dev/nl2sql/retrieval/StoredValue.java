package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.ColumnName;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value as a column holds it: one that the question mentions, or a sample. Immutable. */
public final class StoredValue {
  private final ColumnName column;
  private final String value;
  private final @Nullable String mention;
  private final double score;
  private final String meaning;

  private StoredValue(
      ColumnName column, String value, @Nullable String mention, double score, String meaning) {
    this.column = requireNonNull(column, "column");
    this.value = requireNonNull(value, "value");
    this.mention = mention;
    this.score = score;
    this.meaning = requireNonNull(meaning, "meaning");
  }

  /** Returns a value that only shows what the column holds. Its score is 0. */
  public static StoredValue sample(ColumnName column, String value) {
    return new StoredValue(column, value, null, 0, "");
  }

  /**
   * Returns a value that the question's words {@code mention} stand for.
   *
   * @throws IllegalArgumentException unless {@code score} is above 0 and at most 1
   */
  public static StoredValue mentioned(
      ColumnName column, String value, String mention, double score) {
    if (!(score > 0 && score <= 1)) {
      throw new IllegalArgumentException("score must be above 0 and at most 1: " + score);
    }
    return new StoredValue(column, value, requireNonNull(mention, "mention"), score, "");
  }

  /** Returns this value with what it stands for. */
  public StoredValue withMeaning(String meaning) {
    return new StoredValue(column, value, mention, score, meaning);
  }

  /** The column that holds it. */
  public ColumnName column() {
    return column;
  }

  /** The value, exactly as stored. */
  public String value() {
    return value;
  }

  /** The exact part of the question that matches it; empty for a sample. */
  public Optional<String> mention() {
    return Optional.ofNullable(mention);
  }

  /**
   * 1 if the mention is the whole value or its whole declared meaning, letter case aside; less for
   * a partial or misspelt one; 0 for a sample.
   */
  public double score() {
    return score;
  }

  /** What the knowledge says that the value stands for, or "". */
  public String meaning() {
    return meaning;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredValue that
        && column.equals(that.column)
        && value.equals(that.value)
        && Objects.equals(mention, that.mention)
        && Double.compare(score, that.score) == 0
        && meaning.equals(that.meaning);
  }

  @Override
  public int hashCode() {
    return Objects.hash(column, value, mention, score, meaning);
  }

  @Override
  public String toString() {
    return column + " = '" + value + "'" + (mention == null ? "" : " for \"" + mention + "\"");
  }
}
