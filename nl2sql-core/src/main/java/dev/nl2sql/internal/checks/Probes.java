package dev.nl2sql.internal.checks;

import dev.nl2sql.Limits;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.Optional;

/** Small, time-boxed questions to the database, asked as the user. */
public final class Probes {
  private static final Limits LIMITS =
      Limits.defaults().withMaxRows(1).withTimeout(Duration.ofSeconds(1));

  private Probes() {}

  /** Whether the user can see a row where the column equals {@code value}; empty if unknown. */
  public static Optional<Boolean> holds(UserView view, ColumnName column, String value) {
    if (value.indexOf('\0') >= 0) {
      return Optional.empty();
    }
    Dialect dialect = view.dialect();
    String select =
        "SELECT 1 FROM "
            + dialect.tableName(column.table(), view.catalog())
            + " WHERE "
            + dialect.quote(column.column())
            + " = "
            + dialect.literal(value);
    return view.probe(dialect.limit(select, 1), LIMITS).map(result -> !result.rows().isEmpty());
  }
}
