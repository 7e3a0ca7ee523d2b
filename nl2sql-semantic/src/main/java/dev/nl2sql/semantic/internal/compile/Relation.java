package dev.nl2sql.semantic.internal.compile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.model.Term;
import java.util.List;
import java.util.Map;

/**
 * Rows that are ready to be grouped.
 *
 * @param from the FROM and WHERE clauses, with a space before them
 * @param columns how each of a query's keys and aggregates is computed from these rows
 */
record Relation(String from, Map<Term, Term> columns) {
  /** The alias of a subquery. */
  static final String INNER = "t";

  Term column(Term term) {
    return requireNonNull(columns.get(term));
  }

  /** The GROUP BY clause, or nothing. */
  String groupBy(List<Term> keys) {
    return keys.isEmpty()
        ? ""
        : keys.stream().map(key -> column(key).sql()).collect(joining(", ", " GROUP BY ", ""));
  }

  /** A column of a subquery. */
  static Term inner(String quotedName) {
    return new Term.Text(INNER + "." + quotedName);
  }
}
