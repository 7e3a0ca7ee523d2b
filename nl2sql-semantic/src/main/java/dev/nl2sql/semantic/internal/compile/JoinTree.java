package dev.nl2sql.semantic.internal.compile;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Joins;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.sql.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The FROM and WHERE clauses that give each row of one table the values that a query needs. Joins
 * are outer, so that a total is the same however it is broken down.
 */
public final class JoinTree {
  private final Dataset dataset;
  private final Role home;
  private final List<Term> defaults;
  private final List<Term> conditions;
  private final List<Joins.Step> steps;
  private final List<Joins.Step> toKeys;

  /** Joins what the terms need. The defaults hold only for the tables that they are about. */
  public JoinTree(
      Dataset dataset,
      Role home,
      List<Term> keys,
      List<Measure> measures,
      List<Term> where,
      List<Term> defaults) {
    this.dataset = dataset;
    this.home = home;
    this.defaults = defaults;
    this.conditions =
        Stream.concat(
                where.stream(),
                defaults.stream().filter(condition -> dataset.appliesTo(condition, home)))
            .flatMap(condition -> condition.conjuncts().stream())
            .distinct()
            .toList();
    this.toKeys = stepsTo(Term.all(keys));
    this.steps =
        stepsTo(Term.all(List.of(Term.all(measures), Term.all(keys), Term.all(conditions))));
  }

  private List<Joins.Step> stepsTo(Term term) {
    return dataset.joins().steps(home, dataset.stored(term, home).roles());
  }

  /** What the rows must meet, with the defaults that are about them. */
  List<Term> conditions() {
    return conditions;
  }

  /** The tables that it reads. */
  List<Role> roles() {
    return Stream.concat(Stream.of(home), steps.stream().map(Joins.Step::target)).toList();
  }

  /** Whether a row can come more than once. */
  boolean repeatsRows() {
    return steps.stream().anyMatch(Joins.Step::multiplies);
  }

  boolean applies(Term condition) {
    return (defaults.contains(condition) && dataset.appliesTo(condition, home))
        || steps.stream().anyMatch(step -> defaultsAt(step).contains(condition));
  }

  /** The clauses, with a space before them. */
  public String sql(Catalog catalog) {
    StringBuilder sql = new StringBuilder(" FROM " + home.sql(catalog));
    steps.forEach(step -> sql.append(join(step, catalog)));
    return sql
        + where(conditions.stream().map(condition -> dataset.stored(condition, home)).toList());
  }

  static String where(List<Term> conditions) {
    return conditions.isEmpty() ? "" : " WHERE " + Term.joined("AND", conditions).sql();
  }

  private String join(Joins.Step step, Catalog catalog) {
    Joins.Link link = step.link();
    Role target = step.target();
    List<Term> on = new ArrayList<>();
    for (int i = 0; i < link.childColumns().size(); i++) {
      on.add(
          new Term.Text(
              new Term.Stored(link.parent(), link.parentColumns().get(i)).sql()
                  + " = "
                  + new Term.Stored(link.child(), link.childColumns().get(i)).sql()));
    }
    String table = target.sql(catalog);
    JoinTree kept =
        new JoinTree(dataset, target, List.of(), List.of(), defaultsAt(step), List.of());
    if (kept.steps.isEmpty()) {
      kept.conditions.forEach(condition -> on.add(dataset.stored(condition, target)));
    } else {
      String name = Sql.quoted(target.name());
      table = "(SELECT " + name + ".*" + kept.sql(catalog) + ") " + name;
    }
    // A customer with no orders belongs under no month, rather than under NULL.
    boolean inner = step.multiplies() && toKeys.contains(step);
    return (inner ? " JOIN " : " LEFT JOIN ") + table + " ON " + Term.joined("AND", on).sql();
  }

  /** A default about orders does not drop customers, but only the orders that lead from them. */
  private List<Term> defaultsAt(Joins.Step step) {
    return defaults.stream()
        .filter(condition -> step.multiplies() && dataset.appliesTo(condition, step.target()))
        .filter(
            condition ->
                !dataset.appliesTo(condition, step.link().parent())
                    && !dataset.appliesTo(condition, home))
        .toList();
  }
}
