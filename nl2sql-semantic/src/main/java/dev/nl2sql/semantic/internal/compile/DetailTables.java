package dev.nl2sql.semantic.internal.compile;

import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.sql.Catalog;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Answers a branch from the dataset's own tables. */
final class DetailTables {
  private final Branch branch;
  private final Dataset dataset;
  private final List<Term> keys;
  private final Catalog catalog;
  private final Labels labels;

  DetailTables(Branch branch, Catalog catalog, Labels labels) {
    this.branch = branch;
    this.dataset = branch.query().dataset();
    this.keys = branch.query().keys();
    this.catalog = catalog;
    this.labels = labels;
  }

  Relation relation() {
    JoinTree tree = branch.tree(keys);
    List<Role> counted = counted();
    boolean repeats = tree.repeatsRows() || !counted.contains(branch.home());
    boolean harmless =
        branch.query().listsRows()
            ? branch.query().distinct() && !branch.query().results().hasWindow()
            : branch.measures().stream().allMatch(Measure::ignoresRepeats);
    if (repeats && !harmless) {
      return eachRowOnce(tree, counted);
    }
    Map<Term, Term> columns = new HashMap<>();
    Stream.concat(keys.stream(), branch.measures().stream())
        .forEach(term -> columns.put(term, stored(term)));
    return new Relation(tree.sql(catalog), columns);
  }

  /** A listing of customers and products has a row for each pair, not for each order line. */
  private List<Role> counted() {
    List<Role> shown = stored(Term.all(keys)).roles();
    return branch.query().listsRows() && shown.size() > 1 && !shown.contains(branch.home())
        ? shown
        : List.of(branch.home());
  }

  /** Selects the distinct rows, by their key, for each group; the aggregates then read those. */
  private Relation eachRowOnce(JoinTree tree, List<Role> counted) {
    Map<Term, Term> columns = new HashMap<>();
    Set<String> items = new LinkedHashSet<>();
    for (Role role : counted) {
      List<Term.Stored> key = dataset.joins().key(role);
      if (key.isEmpty()) {
        throw Fault.unsupported(
            "The rows of '"
                + role.name()
                + "' cannot be told apart here, so some would come twice. Use SELECT DISTINCT, or leave out a condition.");
      }
      key.forEach(column -> items.add(column.sql() + " AS " + labels.of(column)));
    }
    for (Term key : keys) {
      items.add(stored(key).sql() + " AS " + labels.of(key));
      columns.put(key, Relation.inner(labels.of(key)));
    }
    for (Measure measure : branch.measures()) {
      if (measure.argument().equals(Measure.ROWS) && measure.filters().isEmpty()) {
        columns.put(measure, measure);
      } else {
        items.add(value(measure) + " AS " + labels.of(measure));
        columns.put(measure, measure.of(Relation.inner(labels.of(measure))));
      }
    }
    return new Relation(
        " FROM (SELECT DISTINCT "
            + String.join(", ", items)
            + tree.sql(catalog)
            + ") "
            + Relation.INNER,
        columns);
  }

  /** A row that meets the filters once and fails them once comes twice, but once as NULL. */
  private String value(Measure measure) {
    String value = measure.argument().equals(Measure.ROWS) ? "1" : stored(measure.argument()).sql();
    return measure.filters().isEmpty()
        ? value
        : "CASE WHEN "
            + Term.joined("AND", measure.filters().stream().map(this::stored).toList()).sql()
            + " THEN "
            + value
            + " END";
  }

  private Term stored(Term term) {
    return dataset.stored(term, branch.home());
  }
}
