package dev.nl2sql.semantic.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Summary;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers a branch from the cheapest summary table that is sure to give the same numbers. */
final class SummaryTables {
  private final Branch branch;
  private final List<Term> keys;
  private final JoinTree detail;
  private final UserView view;
  private final LocalDate today;

  SummaryTables(Branch branch, UserView view, LocalDate today) {
    this.branch = branch;
    this.keys = branch.query().keys();
    this.detail = branch.tree(keys);
    this.view = view;
    this.today = today;
  }

  Optional<Relation> relation() {
    if (branch.measures().isEmpty() || detail.repeatsRows() || mayVaryByUser()) {
      return Optional.empty();
    }
    double detailCost =
        detail.roles().stream()
            .flatMap(role -> view.knowledge().table(role.table()).stream())
            .flatMapToDouble(notes -> notes.cost().stream())
            .max()
            .orElse(Double.POSITIVE_INFINITY);
    return branch.query().dataset().summaries().stream()
        .filter(summary -> summary.cost() <= detailCost)
        .sorted(
            Comparator.comparing(Summary::cost)
                .thenComparing(Summary::grain, Comparator.reverseOrder())
                .thenComparing(summary -> summary.attributes().size()))
        .flatMap(summary -> from(summary).stream())
        .findFirst();
  }

  /** The policy's filters and masks have removed summaries already; this is the database's own. */
  private boolean mayVaryByUser() {
    return branch.query().dataset().roles().stream()
        .anyMatch(role -> view.variesByUser(role.table()));
  }

  private Optional<Relation> from(Summary summary) {
    List<Term> conditions =
        detail.conditions().stream()
            .filter(condition -> !summary.filters().contains(condition))
            .toList();
    if (!detail.conditions().containsAll(summary.filters())
        || !has(summary, keys)
        || !has(summary, conditions)
        || !reachesBack(summary)) {
      return Optional.empty();
    }
    Map<Term, Term> columns = new HashMap<>();
    keys.forEach(key -> columns.put(key, stored(summary, key)));
    for (Measure measure : branch.measures()) {
      Optional<Term> total =
          summary.measures().keySet().stream()
              .flatMap(held -> total(summary, held, measure).stream())
              .findFirst();
      if (total.isEmpty()) {
        return Optional.empty();
      }
      columns.put(measure, total.get());
    }
    String where =
        JoinTree.where(conditions.stream().map(condition -> stored(summary, condition)).toList());
    return Optional.of(
        new Relation(" FROM " + summary.role().sql(view.catalog()) + where, columns));
  }

  /**
   * Aggregates a column again, if it holds the wanted aggregate or one that can be narrowed to it.
   */
  private static Optional<Term> total(Summary summary, Measure held, Measure wanted) {
    List<Term> further =
        wanted.filters().stream().filter(filter -> !held.filters().contains(filter)).toList();
    if (!held.of(held.argument()).equals(wanted.of(wanted.argument()))
        || !wanted.filters().containsAll(held.filters())
        || !has(summary, further)) {
      return Optional.empty();
    }
    Term column = new Term.Stored(summary.role(), requireNonNull(summary.measures().get(held)));
    Term total =
        stored(
            summary,
            new Measure(
                held.counts() ? "SUM" : held.function(), false, column, summary.role(), further));
    return Optional.of(
        held.counts() ? Term.around("CAST(COALESCE(", total, ", 0) AS BIGINT)") : total);
  }

  /** Whether it has all the attributes, and its periods are not cut in two. */
  private static boolean has(Summary summary, List<Term> terms) {
    Term all = Term.all(terms);
    Grain grain = summary.grain();
    return all.roles().isEmpty()
        && summary.attributes().keySet().containsAll(all.attributes())
        && all.walk().flatMap(term -> term.unit().stream()).allMatch(grain::rollsUpTo)
        && all.find(Term.Bound.class).stream()
            .allMatch(bound -> grain.start(bound.day()).equals(bound.day()));
  }

  /** Its retention may go by any of its dates, so the query must start late enough in each. */
  private boolean reachesBack(Summary summary) {
    if (summary.retention().isEmpty()) {
      return true;
    }
    LocalDate oldest = today.minus(summary.retention().get());
    List<String> dates =
        FieldNames.names(branch.query().dataset().fields(TimeDimension.class)).stream()
            .filter(summary.attributes()::containsKey)
            .toList();
    List<String> recent =
        detail.conditions().stream()
            .filter(
                condition ->
                    condition instanceof Term.Bound bound
                        && bound.from()
                        && !bound.day().isBefore(oldest))
            .flatMap(bound -> bound.attributes().stream())
            .toList();
    return !dates.isEmpty() && recent.containsAll(dates);
  }

  private static Term stored(Summary summary, Term term) {
    return term.withSources(
        name -> new Term.Stored(summary.role(), requireNonNull(summary.attributes().get(name))));
  }
}
