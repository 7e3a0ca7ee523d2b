package dev.nl2sql.semantic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Corrected semantic SQL, and what the asker is told about it. Immutable. */
public final class Correction {
  private final String sql;
  private final List<String> changes;

  private Correction(String sql, List<String> changes) {
    this.sql = requireNonNull(sql, "sql");
    this.changes = List.copyOf(changes);
    if (this.changes.isEmpty() || this.changes.stream().anyMatch(String::isBlank)) {
      throw new IllegalArgumentException("A correction must say what it changed");
    }
  }

  /** Returns a correction with one change, worded in the asker's language. */
  public static Correction of(String sql, String change) {
    return new Correction(sql, List.of(change));
  }

  /**
   * Returns a correction with several changes.
   *
   * @throws IllegalArgumentException if there is none, or one is blank
   */
  public static Correction of(String sql, List<String> changes) {
    return new Correction(sql, changes);
  }

  /** The semantic SQL to go on with. */
  public String sql() {
    return sql;
  }

  /** The sentences that become the answer's {@code corrected} warnings. */
  public List<String> changes() {
    return changes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Correction that && sql.equals(that.sql) && changes.equals(that.changes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(sql, changes);
  }

  @Override
  public String toString() {
    return "Correction[" + sql + ", changes=" + changes + "]";
  }
}
