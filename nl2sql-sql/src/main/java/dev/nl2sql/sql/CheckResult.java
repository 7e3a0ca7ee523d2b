package dev.nl2sql.sql;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a guard found: violations or a query, never both. Immutable. */
public final class CheckResult {
  private final List<Violation> violations;
  private final @Nullable ResolvedQuery query;

  CheckResult(List<Violation> violations, @Nullable ResolvedQuery query) {
    this.violations = violations;
    this.query = query;
  }

  /** Returns the first syntax error, or else up to 20 other faults in the order of the text. */
  public List<Violation> violations() {
    return violations;
  }

  /** Returns the query if there are no violations. */
  public Optional<ResolvedQuery> query() {
    return Optional.ofNullable(query);
  }

  @Override
  public String toString() {
    return query == null ? violations.toString() : "valid";
  }
}
