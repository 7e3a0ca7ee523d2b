package dev.nl2sql.sql;

import java.util.List;
import java.util.Optional;

/** Portable SQL in an engine's dialect, or the reasons why there is none. Immutable. */
public final class Translation {
  private final String sql;
  private final List<Violation> violations;

  Translation(String sql, List<Violation> violations) {
    this.sql = sql;
    this.violations = List.copyOf(violations);
  }

  /**
   * Returns the query in the guard's dialect; present exactly when there are no violations. To be
   * run, it goes through {@link SqlGuard#check} like any other.
   */
  public Optional<String> sql() {
    return violations.isEmpty() ? Optional.of(sql) : Optional.empty();
  }

  /** Returns what is wrong with the portable text, or cannot be said in the dialect. */
  public List<Violation> violations() {
    return violations;
  }

  @Override
  public String toString() {
    return sql().orElseGet(violations::toString);
  }
}
