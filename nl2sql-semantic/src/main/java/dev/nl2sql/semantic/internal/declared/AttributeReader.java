package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.internal.text.Periods;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Binding;
import dev.nl2sql.semantic.internal.model.Dimension;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Joins;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Reach;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Tag;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.reading.TermReader;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Window;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads entities, time dimensions, dimensions and tags. */
final class AttributeReader {
  private static final List<String> PLAIN = List.of("sql", "description", "aliases", "values");
  private static final List<String> ENTITY = List.of("sql", "description", "aliases", "shown_as");
  private static final List<String> TIME =
      List.of("sql", "description", "aliases", "grains", "default_range");

  private final Tables tables;
  private final Joins joins;
  private final BoundKnowledge knowledge;
  private final Findings findings;

  AttributeReader(Tables tables, Joins joins, BoundKnowledge knowledge, Findings findings) {
    this.tables = tables;
    this.joins = joins;
    this.knowledge = knowledge;
    this.findings = findings;
  }

  /** Makes one kind of attribute. */
  private interface Maker {
    Attribute make(Label label, Binding binding, Fields fields);
  }

  List<Attribute> read(Fields dataset) {
    List<Attribute> dimensions =
        section(
            dataset,
            "dimensions",
            PLAIN,
            (label, binding, fields) -> new Dimension(label, binding));
    List<Attribute> tags =
        section(dataset, "tags", PLAIN, (label, binding, fields) -> new Tag(label, binding));
    List<Attribute> entities =
        section(
            dataset,
            "entities",
            ENTITY,
            (label, binding, fields) ->
                new Entity(
                    label,
                    binding,
                    fields.get("shown_as").map(node -> shownAs(node, dimensions)).orElse("")));
    List<Attribute> times = section(dataset, "time_dimensions", TIME, this::time);
    if (times.stream().filter(time -> ((TimeDimension) time).defaultRange().isPresent()).count()
        > 1) {
      throw dataset
          .required("time_dimensions")
          .error("may have only one 'default_range' among them.");
    }
    return Stream.of(entities, times, dimensions, tags).flatMap(List::stream).toList();
  }

  private List<Attribute> section(Fields dataset, String key, List<String> keys, Maker maker) {
    List<Attribute> attributes = new ArrayList<>();
    dataset
        .entries(key)
        .forEach(
            (name, node) ->
                findings
                    .attempt(
                        node,
                        () -> {
                          Fields fields = Fields.ofShorthand(node, keys);
                          return maker.make(
                              DatasetReader.label(name, node, fields),
                              binding(name, fields),
                              fields);
                        })
                    .ifPresent(attributes::add));
    return attributes;
  }

  private static String shownAs(Node node, List<Attribute> dimensions) {
    List<String> names = FieldNames.names(dimensions);
    return names.stream()
        .filter(name -> Label.key(name).equals(Label.key(node.text())))
        .findFirst()
        .orElseThrow(
            () ->
                node.error(
                    "must name a dimension, not '"
                        + node.text()
                        + "'."
                        + Spelling.didYouMean(node.text(), names)));
  }

  private Attribute time(Label label, Binding binding, Fields fields) {
    Term month = new Term.Dated(label.name(), Grain.MONTH);
    binding.sources().forEach(source -> tables.requirePortable(month.withSources(name -> source)));
    List<Grain> grains =
        fields.get("grains").map(Node::oneOrMore).orElse(List.of()).stream()
            .map(AttributeReader::grain)
            .distinct()
            .sorted()
            .toList();
    return new TimeDimension(
        label,
        binding,
        grains.isEmpty() ? List.of(Grain.values()) : grains,
        fields.get("default_range").map(AttributeReader::period));
  }

  static Grain grain(Node node) {
    return Grain.named(Fields.normalize(node.text()))
        .orElseThrow(
            () ->
                node.error(
                    "must be one of day, week, month, quarter, year; not '" + node.text() + "'."));
  }

  static Period period(Node node) {
    return Periods.parse(node.text())
        .filter(period -> !period.isZero())
        .orElseThrow(
            () ->
                node.error(
                    "must be a length of time such as '90 days' or '2 years', not '"
                        + node.text()
                        + "'."));
  }

  /** Without {@code sql}, an attribute is the column of its own name. */
  private Binding binding(String name, Fields fields) {
    List<String> written = fields.texts("sql");
    List<Term> sources =
        (written.isEmpty() ? List.of(Sql.quoted(name.strip())) : written)
            .stream().map(this::source).toList();
    Map<Role, Binding.Lookup> lookups = new HashMap<>();
    tables
        .roles()
        .forEach(role -> nearest(role, sources).ifPresent(lookup -> lookups.put(role, lookup)));
    if (lookups.values().stream().noneMatch(lookup -> lookup.reach() == Reach.DIRECT)) {
      throw Fault.invalid("No table has one value of it for each of its rows.");
    }
    Column.Kind kind = Column.Kind.OTHER;
    Map<String, List<String>> values = new LinkedHashMap<>();
    fields
        .entries("values")
        .forEach((value, names) -> values.put(value, names.isNull() ? List.of() : names.texts()));
    if (sources.get(0) instanceof Term.Stored stored) {
      kind = tables.table(stored.role()).column(stored.column()).orElseThrow().kind();
      knowledge
          .column(stored.name())
          .map(ColumnNotes::values)
          .orElse(Map.of())
          .forEach(
              (value, meaning) ->
                  values.putIfAbsent(value, meaning.isBlank() ? List.of() : List.of(meaning)));
    }
    return new Binding(
        sources, Map.copyOf(lookups), kind, Collections.unmodifiableMap(values), Map.of());
  }

  private Term source(String sql) {
    Parsed<Expr> parsed = Syntax.expression(sql);
    Term source =
        new TermReader(parsed.tokens(), Optional.empty()).value(parsed.root(), tables::column);
    if (source.roles().isEmpty()) {
      throw Fault.invalid("It must read a column.");
    } else if (Syntax.walk(parsed.root(), node -> true).stream()
        .anyMatch(Window.class::isInstance)) {
      throw Fault.unsupported("A window cannot stand here; put it in a view of the database.");
    } else if (!(source instanceof Term.Stored)) {
      tables.requirePortable(source);
    }
    return source;
  }

  /** Of two sources that are equally near, neither is taken. */
  private Optional<Binding.Lookup> nearest(Role role, List<Term> sources) {
    Comparator<Binding.Lookup> nearer =
        Comparator.comparing(Binding.Lookup::reach)
            .thenComparing(lookup -> joins.steps(role, lookup.source().roles()).size());
    List<Binding.Lookup> ranked =
        sources.stream()
            .distinct()
            .flatMap(
                source ->
                    joins
                        .reach(role, source.roles())
                        .map(reach -> new Binding.Lookup(source, reach))
                        .stream())
            .sorted(nearer)
            .toList();
    return ranked.size() > 1 && nearer.compare(ranked.get(0), ranked.get(1)) == 0
        ? Optional.empty()
        : ranked.stream().findFirst();
  }
}
