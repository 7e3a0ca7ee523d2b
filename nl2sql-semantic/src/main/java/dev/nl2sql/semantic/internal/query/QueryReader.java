package dev.nl2sql.semantic.internal.query;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.semantic.internal.reading.Meanings;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.reading.TermReader;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves the names in one SELECT on a dataset. */
final class QueryReader {
  private static final Set<String> SUBTOTALS = Set.of("ROLLUP", "CUBE", "GROUPING SETS", "ROW");
  private static final int MAX_LABEL = 30;

  private final DatasetSelect written;
  private final Dataset dataset;
  private final TermReader terms;
  private final SqlText text;
  private final Meanings rows = new Rows();
  private final Meanings groups = new Groups();
  private final List<DatasetQuery.Item> items = new ArrayList<>();
  private final Map<String, Term> aliases = new HashMap<>();
  private final Set<Metric> metrics = new LinkedHashSet<>();
  private final List<Measure> aggregates = new ArrayList<>();
  private final List<Term> narrowing = new ArrayList<>();

  QueryReader(DatasetSelect written, TermReader terms, SqlText text) {
    this.written = written;
    this.dataset = written.dataset();
    this.terms = terms;
    this.text = text;
  }

  DatasetQuery read() {
    Select select = written.select();
    Source.Alias alias = written.source().alias();
    if (!select.distinctOn().isEmpty()
        || select.qualify() != null
        || (alias != null && !alias.columns().isEmpty())) {
      throw Fault.unsupported(
          "DISTINCT ON, QUALIFY and lists of column aliases do not work on a dataset; query it in a CTE first.");
    }
    select.items().forEach(this::item);
    for (int i = 0; i < items.size(); i++) {
      aliases.putIfAbsent(Label.key(items.get(i).label()), items.get(i).value());
    }
    List<Term> where = new ArrayList<>();
    List<Term> defaults = new ArrayList<>();
    for (Expr condition :
        select.where() == null ? List.<Expr>of() : Syntax.conjuncts(select.where())) {
      if (condition instanceof Expr.Call call
          && call.name().equals(DatasetQuery.IF_APPLICABLE)
          && call.arguments().size() == 1) {
        defaults.add(Term.joined("AND", terms.conditions(call.arguments().get(0), rows)));
      } else {
        where.addAll(terms.conditions(condition, rows));
      }
    }
    List<Term> keys =
        select.groupBy().stream()
            .flatMap(this::keys)
            .filter(key -> !key.attributes().isEmpty())
            .distinct()
            .toList();
    Optional<Term> having =
        Optional.ofNullable(select.having()).map(condition -> terms.value(condition, groups));
    List<Term> windows =
        select.windows().stream()
            .map(
                window ->
                    Term.around(
                        Sql.quoted(requireNonNull(window.name()).text()) + " AS ",
                        terms.value(window, groups),
                        ""))
            .toList();
    List<DatasetQuery.Sort> order = written.orderBy().stream().map(key -> sort(key, keys)).toList();
    return new DatasetQuery(
        dataset,
        select.distinct(),
        List.copyOf(items),
        List.copyOf(where),
        List.copyOf(defaults),
        keys,
        having,
        windows,
        order,
        List.copyOf(metrics),
        List.copyOf(aggregates),
        List.copyOf(narrowing));
  }

  private void item(Select.Item item) {
    if (item.value() instanceof Expr.Star star) {
      if (dataset.roles().size() > 1
          || dataset.attributes().isEmpty()
          || !star.children().isEmpty()
          || !star.excluded().isEmpty()) {
        throw Fault.unsupported(
            "Name the fields to select in place of *. There are: "
                + FieldNames.list(FieldNames.names(dataset.fields()))
                + ".");
      }
      dataset
          .attributes()
          .forEach(
              attribute -> items.add(new DatasetQuery.Item(attribute.term(), attribute.name())));
    } else {
      Name alias = item.alias();
      items.add(
          new DatasetQuery.Item(
              terms.value(item.value(), groups),
              alias != null ? alias.text() : label(item.value())));
    }
  }

  /** An engine would label an expression with the SQL that it was compiled to. */
  private String label(Expr value) {
    Expr named =
        value instanceof Expr.Call call && call.name().equals(Syntax.MEASURE)
            ? call.arguments().get(0)
            : value;
    if (named.bare() instanceof Expr.Reference reference
        && (named.equals(value) || isFree(last(reference)))) {
      return last(reference);
    }
    String words =
        text.print(value.span())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", " ")
            .strip()
            .replace(' ', '_');
    String stem =
        words.isEmpty()
            ? "value"
            : words.substring(
                0,
                words.offsetByCodePoints(
                    0, Math.min(MAX_LABEL, words.codePointCount(0, words.length()))));
    return isFree(stem) && dataset.find(stem).isEmpty() ? stem : stem + "_" + (items.size() + 1);
  }

  private boolean isFree(String label) {
    return items.stream().noneMatch(item -> item.label().equalsIgnoreCase(label));
  }

  private static String last(Expr.Reference reference) {
    return reference.parts().get(reference.parts().size() - 1).text();
  }

  private Stream<Term> keys(Expr key) {
    if (key instanceof Expr.Keyword) {
      return items.stream().map(DatasetQuery.Item::value).filter(QueryReader::isOfRows);
    } else if (key instanceof Expr.Operation operation
        && SUBTOTALS.contains(operation.operator())) {
      throw Fault.unsupported(
          "Subtotals and lists of keys in brackets do not work on a dataset; write a SELECT for each level, with UNION ALL between.");
    }
    Optional<Term> selected = selected(key);
    if (selected.isPresent() && !isOfRows(selected.get())) {
      throw Fault.invalid(
          "GROUP BY "
              + text.print(key.span())
              + " names a metric or a window; group by dimensions only.");
    }
    return Stream.of(selected.orElseGet(() -> terms.value(key, rows)));
  }

  private static boolean isOfRows(Term term) {
    return term.find(Measure.class).isEmpty() && !term.hasWindow();
  }

  private DatasetQuery.Sort sort(Query.SortKey key, List<Term> keys) {
    Term value = selected(key.value()).orElseGet(() -> terms.value(key.value(), groups));
    // Months that are sorted "by the date" can only be in their own order.
    List<Term> periods =
        keys.stream()
            .filter(
                each ->
                    each instanceof Term.Dated && each.ownAttribute().equals(value.ownAttribute()))
            .toList();
    boolean byDate = value.unit().equals(Optional.of(Grain.DAY)) && periods.size() == 1;
    return new DatasetQuery.Sort(
        byDate ? periods.get(0) : value, terms.text(key.value().span().end(), key.span().end()));
  }

  /** The item that a position or a label stands for. */
  private Optional<Term> selected(Expr key) {
    Optional<Integer> position = Syntax.integer(key);
    if (position.isPresent() && (position.get() < 1 || position.get() > items.size())) {
      throw Fault.invalid("The select list has no column " + position.get() + ".");
    }
    return position
        .map(number -> items.get(number - 1).value())
        .or(() -> key.bare() instanceof Expr.Reference name ? alias(name) : Optional.empty());
  }

  private Optional<Term> alias(Expr.Reference name) {
    return name.parts().size() == 1
        ? Optional.ofNullable(aliases.get(Label.key(last(name))))
        : Optional.empty();
  }

  private String unqualified(Expr.Reference name) {
    return written
        .unqualified(name)
        .orElseThrow(
            () ->
                Fault.unknown(
                    "A query on the dataset '%s' names only its fields, with no table before them; '%s' is none. There are: %s."
                        .formatted(
                            dataset.name(),
                            Name.join(name.parts()),
                            FieldNames.list(FieldNames.names(dataset.fields())))));
  }

  /** Names where single rows are meant. */
  private class Rows implements Meanings {
    @Override
    public Term name(Expr.Reference name) {
      return FieldNames.attribute(dataset, unqualified(name)).term();
    }

    @Override
    public Term subquery(Expr.Subquery subquery) {
      return new Term.Text(text.print(subquery.span()));
    }
  }

  /** Names where metrics may stand. A label hides a field's aliases, but not its name. */
  private final class Groups extends Rows {
    @Override
    public Term name(Expr.Reference name) {
      String word = unqualified(name);
      boolean exact =
          dataset.find(word).stream()
              .anyMatch(field -> Label.key(field.name()).equals(Label.key(word)));
      Optional<Term> alias = exact ? Optional.empty() : alias(name);
      if (alias.isPresent()) {
        return alias.get();
      } else if (FieldNames.field(dataset, word) instanceof Metric metric) {
        metrics.add(metric);
        return metric.formula();
      }
      return super.name(name);
    }

    @Override
    public Term aggregate(Expr.Call call) {
      if (call.name().equals(Syntax.MEASURE)) {
        return narrowed(call);
      }
      boolean ignoresRepeats =
          call.distinct() || call.name().equals("min") || call.name().equals("max");
      Measure measure = terms.measure(call, rows, rows, argument -> home(argument, ignoresRepeats));
      aggregates.add(measure);
      return measure;
    }

    private Term narrowed(Expr.Call call) {
      if (call.arguments().size() != 1
          || !(call.arguments().get(0) instanceof Expr.Reference name)
          || !(FieldNames.field(dataset, unqualified(name)) instanceof Metric metric)) {
        throw Fault.invalid(
            "MEASURE takes the name of one metric: "
                + FieldNames.list(FieldNames.names(dataset.metrics()))
                + ".");
      }
      List<Term> conditions = terms.conditions(call.filter(), rows);
      Sense.requireFilterable(metric, conditions);
      metrics.add(metric);
      narrowing.addAll(conditions);
      return metric
          .formula()
          .replace(
              term ->
                  term instanceof Measure measure
                      ? Optional.of(measure.where(conditions))
                      : Optional.empty());
    }

    private Role home(Term argument, boolean ignoresRepeats) {
      if (argument.attributes().isEmpty() && dataset.roles().size() > 1) {
        throw Fault.invalid(
            "The dataset '%s' has several tables, so it is unclear whose rows to count. Use a metric (%s) or COUNT(DISTINCT an entity) (%s)."
                .formatted(
                    dataset.name(),
                    FieldNames.list(FieldNames.names(dataset.metrics())),
                    FieldNames.list(FieldNames.names(dataset.fields(Entity.class)))));
      }
      return (ignoresRepeats ? dataset.homeOf(argument) : dataset.homeOfValues(argument))
          .orElseThrow(
              () ->
                  Fault.invalid(
                      "Aggregating %s together would count some rows twice. Aggregate one of them, and put any condition in FILTER (WHERE ...)."
                          .formatted(String.join(" and ", argument.attributes()))));
    }
  }
}
