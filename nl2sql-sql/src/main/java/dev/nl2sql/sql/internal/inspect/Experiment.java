package dev.nl2sql.sql.internal.inspect;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A question about the data, for whoever has a database to ask.
 *
 * @param sql a query in the engine's dialect, which has yet to pass a guard
 * @param rows how many of its rows to read
 * @param runsPartOfQuery whether it repeats the inspected query's joins or conditions, rather than
 *     only reading stored columns
 * @param confirms whether those rows bear the suspicion out
 */
public record Experiment(
    String sql,
    int rows,
    boolean runsPartOfQuery,
    Predicate<List<List<@Nullable Object>>> confirms) {
  static Experiment findsRow(String sql, boolean runsPartOfQuery) {
    return new Experiment(sql, 1, runsPartOfQuery, rows -> !rows.isEmpty());
  }

  Experiment negated() {
    return new Experiment(sql, rows, runsPartOfQuery, confirms.negate());
  }
}
