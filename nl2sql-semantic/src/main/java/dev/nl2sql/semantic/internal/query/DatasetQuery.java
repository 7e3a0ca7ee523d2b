package dev.nl2sql.semantic.internal.query;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One SELECT on a dataset, with its names resolved.
 *
 * @param defaults conditions that hold only for the tables that they are about
 * @param groupBy what it groups by
 * @param metrics the declared metrics that it names
 * @param aggregates the aggregates that it spells out itself
 * @param narrowing the conditions that it puts on single metrics
 */
public record DatasetQuery(
    Dataset dataset,
    boolean distinct,
    List<Item> items,
    List<Term> where,
    List<Term> defaults,
    List<Term> groupBy,
    Optional<Term> having,
    List<Term> windows,
    List<Sort> orderBy,
    List<Metric> metrics,
    List<Measure> aggregates,
    List<Term> narrowing) {

  /** Marks a condition in WHERE as one of the {@link #defaults()}. */
  public static final String IF_APPLICABLE = "if_applicable";

  /** A column of the result. */
  public record Item(Term value, String label) {}

  /** A sort key, with words such as {@code DESC NULLS FIRST}. */
  public record Sort(Term value, String direction) {}

  /** All that is computed once rows are filtered and grouped. */
  public Term results() {
    return Term.all(
        Stream.of(
                items.stream().map(Item::value),
                having.stream(),
                windows.stream(),
                orderBy.stream().map(Sort::value))
            .flatMap(terms -> terms)
            .toList());
  }

  /** Its aggregates, those within metrics included. */
  public List<Measure> measures() {
    return results().find(Measure.class);
  }

  /** Whether it gives a row for each row of some table, rather than for each group. */
  public boolean listsRows() {
    return groupBy.isEmpty() && having.isEmpty() && measures().isEmpty();
  }

  /** The values that set the result's rows apart: the groups, or what a listing shows. */
  public List<Term> keys() {
    return listsRows()
        ? results().walk().filter(term -> term.ownAttribute().isPresent()).distinct().toList()
        : groupBy;
  }

  /** Returns one of the {@link #results()} in terms of a column for each key and each aggregate. */
  public Term over(Term result, Function<Term, Term> column) {
    List<Term> keys = keys();
    return result.replace(
        term ->
            term instanceof Measure || keys.contains(term)
                ? Optional.of(column.apply(term))
                : keys.stream()
                    .filter(key -> rollsUp(key, term))
                    .findFirst()
                    .map(key -> term.withSources(name -> column.apply(key))));
  }

  /** The attributes in a result that have no single value for a group. */
  public List<String> ungrouped(Term result) {
    return over(result, term -> Measure.ROWS).attributes();
  }

  /** Returns it with one more default. */
  public DatasetQuery withDefault(Term condition) {
    List<Term> more = Stream.concat(defaults.stream(), Stream.of(condition)).toList();
    return new DatasetQuery(
        dataset,
        distinct,
        items,
        where,
        more,
        groupBy,
        having,
        windows,
        orderBy,
        metrics,
        aggregates,
        narrowing);
  }

  private static boolean rollsUp(Term key, Term term) {
    return key instanceof Term.Dated dated
        && term.ownAttribute().equals(key.ownAttribute())
        && term.unit().filter(dated.grain()::rollsUpTo).isPresent();
  }
}
