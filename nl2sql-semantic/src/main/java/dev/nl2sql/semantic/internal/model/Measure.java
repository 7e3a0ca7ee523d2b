package dev.nl2sql.semantic.internal.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * One aggregate over the rows of one table.
 *
 * @param function in upper case
 * @param argument what is aggregated; {@link #ROWS} in {@code COUNT(*)}
 * @param home the table whose rows count, each of them once
 * @param filters conditions that those rows must all meet
 */
public record Measure(
    String function, boolean distinct, Term argument, Role home, List<Term> filters)
    implements Term {
  /** The argument of {@code COUNT(*)}. */
  public static final Term ROWS = new Text("*");

  /** Whether it counts, and so is zero rather than NULL where there are no rows. */
  public boolean counts() {
    return function.equals("COUNT");
  }

  /** Whether a row that comes twice leaves it unchanged. */
  public boolean ignoresRepeats() {
    return distinct || function.equals("MIN") || function.equals("MAX");
  }

  /** Returns it for the rows that also meet these conditions. */
  public Measure where(List<Term> more) {
    List<Term> all = Stream.concat(filters.stream(), more.stream()).distinct().toList();
    return new Measure(function, distinct, argument, home, all);
  }

  /** Returns the same aggregate of something else, over all rows. */
  public Measure of(Term other) {
    return new Measure(function, distinct, other, home, List.of());
  }

  @Override
  public String sql() {
    String call = function + (distinct ? "(DISTINCT " : "(") + argument.sql() + ")";
    return filters.isEmpty()
        ? call
        : call + " FILTER (WHERE " + Term.joined("AND", filters).sql() + ")";
  }

  @Override
  public List<Term> parts() {
    return Stream.concat(Stream.of(argument), filters.stream()).toList();
  }

  @Override
  public Measure withParts(List<Term> parts) {
    return new Measure(function, distinct, parts.get(0), home, parts.subList(1, parts.size()));
  }
}
