package dev.nl2sql.semantic.internal.compile;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Reach;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.sql.ColumnName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of a query that one pass over one table's rows can answer. Aggregates of different
 * tables are never computed over the same join, which is what keeps either from counting twice.
 *
 * @param home the table whose rows count
 * @param defaults those of the query's defaults that its aggregates do not lift
 */
public record Branch(DatasetQuery query, Role home, List<Measure> measures, List<Term> defaults) {
  /** What aggregates must have in common to share a pass. */
  private record Pass(Role home, List<Term> defaults, List<Term> distantFilters) {}

  /** Splits a query that makes sense. */
  public static List<Branch> of(DatasetQuery query) {
    if (query.measures().isEmpty()) {
      return List.of(new Branch(query, listed(query), List.of(), query.defaults()));
    }
    Map<Pass, List<Measure>> passes = new LinkedHashMap<>();
    for (Measure measure : query.measures()) {
      List<Term> defaults =
          query.defaults().stream()
              .filter(condition -> !lifts(query.dataset(), measure, condition))
              .toList();
      boolean near = query.dataset().appliesTo(Term.all(measure.filters()), measure.home());
      passes
          .computeIfAbsent(
              new Pass(measure.home(), defaults, near ? List.of() : measure.filters()),
              pass -> new ArrayList<>())
          .add(measure);
    }
    return passes.entrySet().stream()
        .map(
            pass ->
                new Branch(
                    query,
                    pass.getKey().home(),
                    List.copyOf(pass.getValue()),
                    pass.getKey().defaults()))
        .toList();
  }

  /** Whether one of the query's defaults has any effect here. */
  public boolean applies(Term condition) {
    return tree(query.keys()).applies(condition);
  }

  /** The joins that it needs, with the query's conditions. */
  JoinTree tree(List<Term> keys) {
    return new JoinTree(query.dataset(), home, keys, measures, query.where(), defaults);
  }

  /** The table whose rows have the values that a query without aggregates shows. */
  private static Role listed(DatasetQuery query) {
    Dataset dataset = query.dataset();
    Term shown = Term.all(query.keys().isEmpty() ? query.where() : query.keys());
    Role home =
        dataset
            .homeOf(shown)
            .orElseThrow(
                () ->
                    Fault.invalid(
                        "No row has one value each of "
                            + String.join(", ", shown.attributes())
                            + ". List them in separate queries."));
    for (Term condition : query.where()) {
      if (dataset.reach(condition, home).filter(reach -> reach != Reach.CHASM).isEmpty()) {
        throw Fault.invalid(
            "%s cannot be filtered by %s, which is about other rows. Filter by an entity that they share, with IN and a subquery."
                .formatted(
                    String.join(", ", shown.attributes()),
                    String.join(", ", condition.attributes())));
      }
    }
    return home;
  }

  /** Cancelled orders can be counted although a default leaves them out of everything else. */
  private static boolean lifts(Dataset dataset, Measure measure, Term condition) {
    Term tested =
        Term.all(List.of(Term.all(measure.filters()), Term.all(measure.argument().tests())));
    List<ColumnName> columns = dataset.stored(tested, measure.home()).columns();
    return condition.attributes().stream()
        .map(dataset::attribute)
        .filter(attribute -> !(attribute instanceof TimeDimension))
        .anyMatch(
            attribute ->
                measure.attributes().contains(attribute.name())
                    || attribute.columns().stream().anyMatch(columns::contains));
  }
}
