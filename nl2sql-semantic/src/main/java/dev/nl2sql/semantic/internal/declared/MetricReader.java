package dev.nl2sql.semantic.internal.declared;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.semantic.internal.reading.Meanings;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.reading.TermReader;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Parsed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the metrics of a dataset, each derived one after its parts. */
final class MetricReader {
  private static final List<String> KEYS =
      List.of("sql", "description", "aliases", "table", "filter", "by");
  private static final int MAX_TERMS = 10_000;

  private final Dataset dataset;
  private final Tables tables;
  private final Map<String, Node> declared;
  private final Map<String, Metric> done = new HashMap<>();
  private final Set<String> underway = new LinkedHashSet<>();

  MetricReader(Dataset dataset, Tables tables, Map<String, Node> declared) {
    this.dataset = dataset;
    this.tables = tables;
    this.declared = declared;
  }

  List<Metric> read(Findings findings) {
    return declared.entrySet().stream()
        .flatMap(entry -> findings.attempt(entry.getValue(), () -> metric(entry.getKey())).stream())
        .toList();
  }

  private Metric metric(String name) {
    Node node = requireNonNull(declared.get(name));
    Metric known = done.get(name);
    if (known != null) {
      return known;
    } else if (!underway.add(name)) {
      throw node.error(
          "is derived from itself: " + String.join(" > ", underway) + " > " + name + ".");
    }
    try {
      Metric metric = Findings.at(node, () -> metric(name, node));
      done.put(name, metric);
      return metric;
    } finally {
      underway.remove(name);
    }
  }

  private Metric metric(String name, Node node) {
    Fields fields = Fields.ofShorthand(node, KEYS);
    if (fields.get("sql").isEmpty()) {
      throw node.error("needs 'sql'.");
    }
    Formula reader =
        new Formula(
            Syntax.expression(fields.text("sql")),
            fields.get("table").map(table -> tables.role(table.text())));
    List<Term> filters =
        fields.texts("filter").stream().flatMap(sql -> conditions(sql).stream()).toList();
    Term formula =
        reader
            .read()
            .replace(
                term ->
                    term instanceof Measure measure
                        ? Optional.of(measure.where(filters))
                        : Optional.empty());
    if (formula.walk().count() > MAX_TERMS) {
      throw Fault.unsupported("It is too long once its parts are written out.");
    }
    List<Measure> measures = formula.find(Measure.class);
    if (measures.isEmpty()) {
      throw Fault.invalid(
          "It must aggregate, as in SUM(table.column), or be computed from other metrics.");
    }
    measures.forEach(this::requireReachable);
    tables.requirePortable(
        formula.replace(
            term ->
                term instanceof Measure measure
                    ? Optional.of(dataset.stored(measure, measure.home()))
                    : Optional.empty()));

    Set<String> groupable =
        fields
            .written("by")
            .filter(by -> !by.isNull())
            .map(by -> declaredDimensions(by, measures))
            .orElseGet(() -> reader.allowed(Metric::groupableBy, dataset::groups));
    Set<String> filterable = reader.allowed(Metric::filterableBy, dataset::filters);
    List<String> all = FieldNames.names(dataset.attributes());
    return new Metric(
        DatasetReader.label(name, node, fields),
        formula,
        all.stream().filter(groupable::contains).toList(),
        all.stream().filter(each -> groupable.contains(each) || filterable.contains(each)).toList(),
        Compositions.of(
            reader.root, fields.text("sql").strip(), fields.texts("filter"), reader::part));
  }

  /** An entity brings the dimension that it is shown as, and the other way round. */
  private Set<String> declaredDimensions(Node by, List<Measure> measures) {
    Set<String> names = new HashSet<>();
    for (String written : by.texts()) {
      Attribute attribute = Findings.at(by, () -> FieldNames.attribute(dataset, written));
      for (Measure measure : measures) {
        if (dataset.reach(attribute, measure).isEmpty()) {
          throw by.error(
              attribute.binding().from(measure.home()).isPresent()
                  ? "has '%s', which would count rows of '%s' twice. Give that table a 'key'."
                      .formatted(written, measure.home().name())
                  : "has '%s', which no single way leads to from '%s'."
                      .formatted(written, measure.home().name()));
        }
      }
      names.add(attribute.name());
    }
    for (Entity entity : dataset.fields(Entity.class)) {
      if (!entity.shownAs().isEmpty()
          && (names.contains(entity.name()) || names.contains(entity.shownAs()))) {
        Stream.of(entity, dataset.attribute(entity.shownAs()))
            .filter(
                twin ->
                    measures.stream().allMatch(measure -> dataset.reach(twin, measure).isPresent()))
            .forEach(twin -> names.add(twin.name()));
      }
    }
    return names;
  }

  private void requireReachable(Measure measure) {
    if (dataset.reach(measure, measure.home()).isEmpty()) {
      throw Fault.invalid(
          "No single way leads from '" + measure.home().name() + "' to what its filter names.");
    }
  }

  private List<Term> conditions(String sql) {
    Parsed<Expr> parsed = Syntax.expression(sql);
    return new TermReader(parsed.tokens(), Optional.empty())
        .conditions(parsed.root(), this::attributeOrColumn);
  }

  private Term attributeOrColumn(Expr.Reference name) {
    String written = name.parts().get(0).text();
    return name.parts().size() == 1 && !dataset.find(written).isEmpty()
        ? FieldNames.attribute(dataset, written).term()
        : tables.column(name);
  }

  private Term columnOrAttribute(Expr.Reference name) {
    return tables.hasColumn(name.parts().get(0).text())
        ? tables.column(name)
        : attributeOrColumn(name);
  }

  /** One metric's SQL, and what it turns out to be made of. */
  private final class Formula implements Meanings {
    private final Expr root;
    private final TermReader terms;
    private final Optional<Role> table;
    private final List<Metric> parts = new ArrayList<>();
    private final List<Measure> own = new ArrayList<>();

    Formula(Parsed<Expr> parsed, Optional<Role> table) {
      this.root = parsed.root().bare();
      this.terms = new TermReader(parsed.tokens(), Optional.empty());
      this.table = table;
    }

    Term read() {
      return terms.value(root, this);
    }

    /** The attributes that all its parts and all its own aggregates allow. */
    Set<String> allowed(
        Function<Metric, List<String>> ofPart, BiPredicate<Measure, Attribute> ofMeasure) {
      return dataset.attributes().stream()
          .filter(
              attribute ->
                  parts.stream().allMatch(part -> ofPart.apply(part).contains(attribute.name())))
          .filter(attribute -> own.stream().allMatch(measure -> ofMeasure.test(measure, attribute)))
          .map(Attribute::name)
          .collect(Collectors.toSet());
    }

    @Override
    public Term name(Expr.Reference reference) {
      Metric part = part(reference);
      parts.add(part);
      return part.formula();
    }

    Metric part(Expr.Reference reference) {
      String written = Name.join(reference.parts());
      return declared.keySet().stream()
          .filter(name -> Label.key(name).equals(Label.key(written)))
          .findFirst()
          .map(MetricReader.this::metric)
          .orElseThrow(
              () ->
                  Fault.unknown(
                      "'%s' is no metric.%s A column must stand in an aggregate, as in SUM(%1$s)."
                          .formatted(written, Spelling.didYouMean(written, declared.keySet()))));
    }

    @Override
    public Term aggregate(Expr.Call call) {
      Measure measure =
          terms.measure(
              call,
              MetricReader.this::columnOrAttribute,
              MetricReader.this::attributeOrColumn,
              argument -> home(argument, call.equals(root)));
      // An attribute in the argument stands for its columns, so that it does not lift a default
      // filter.
      Measure stored =
          measure.of(dataset.stored(measure.argument(), measure.home())).where(measure.filters());
      own.add(stored);
      return stored;
    }

    /** In a formula of several aggregates, 'table' is only for those that name no column. */
    private Role home(Term argument, boolean alone) {
      if (argument.roles().isEmpty() && argument.attributes().isEmpty()) {
        return table
            .or(
                () ->
                    dataset.roles().size() == 1
                        ? Optional.of(dataset.roles().get(0))
                        : Optional.empty())
            .orElseThrow(() -> Fault.invalid("Say with 'table' whose rows it counts."));
      }
      return (alone && table.isPresent()
              ? table.filter(role -> dataset.appliesTo(argument, role))
              : dataset.homeOfValues(argument))
          .orElseThrow(
              () ->
                  Fault.invalid(
                      "It aggregates columns that have no single value for each row of "
                          + table.map(role -> "'" + role.name() + "'").orElse("one table")
                          + ". Put a condition under 'filter'."));
    }
  }
}
