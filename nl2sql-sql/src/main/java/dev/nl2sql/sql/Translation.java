package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.translate.Translator;
import java.util.List;
import java.util.Optional;

/** Portable SQL in an engine's dialect, or the reasons why there is none. Immutable. */
public final class Translation {
  private final String sql;
  private final List<Violation> violations;
  private final boolean beyondDialect;

  private Translation(String sql, List<Violation> violations, boolean beyondDialect) {
    this.sql = sql;
    this.violations = violations;
    this.beyondDialect = beyondDialect;
  }

  static Translation of(String portableSql, Translator translator, SqlGuard guard) {
    List<Violation> inNames = translator.violations();
    if (!inNames.isEmpty()) {
      return new Translation("", inNames, false);
    }
    String sql;
    try {
      sql = translator.write();
    } catch (Refusal refusal) {
      return new Translation("", List.of(refusal.in(portableSql)), translator.stoppedAtLack());
    }
    // A place in the translation would mean nothing to the author of the portable text.
    List<Violation> violations =
        guard.check(sql).violations().stream()
            .map(fault -> Violation.of(fault.kind(), "Once translated: " + fault.message(), 1, 1))
            .toList();
    return new Translation(sql, violations, false);
  }

  static Translation failed(Violation violation) {
    return new Translation("", List.of(violation), false);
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

  /** Returns whether the violation is a construct of portable SQL that this dialect lacks. */
  public boolean isBeyondDialect() {
    return beyondDialect;
  }

  @Override
  public String toString() {
    return sql().orElseGet(violations::toString);
  }
}
