package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.DefaultFilter;
import dev.nl2sql.semantic.internal.model.Joins;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Summary;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.semantic.internal.reading.Meanings;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.reading.TermReader;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Parsed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one dataset. A field or summary that does not fit is reported and left out. */
final class DatasetReader {
  static final List<String> KEYS =
      List.of(
          "description",
          "aliases",
          "tables",
          "joins",
          "default_filters",
          "entities",
          "time_dimensions",
          "dimensions",
          "tags",
          "metrics",
          "funnels",
          "summaries");

  private final BoundKnowledge knowledge;
  private final SqlGuard guard;
  private final Findings findings;

  DatasetReader(BoundKnowledge knowledge, SqlGuard guard, Findings findings) {
    this.knowledge = knowledge;
    this.guard = guard;
    this.findings = findings;
  }

  Dataset read(String name, Node node) {
    Fields fields = Fields.of(node, KEYS);
    requireDistinctNames(fields);
    Tables tables = new Tables(fields.required("tables"), guard);
    Joins joins = new JoinReader(tables).read(node, fields.get("joins"));
    List<Attribute> attributes =
        new AttributeReader(tables, joins, knowledge, findings).read(fields);
    Dataset bare =
        new Dataset(
            label(name, node, fields),
            tables.roles(),
            joins,
            attributes,
            List.of(),
            List.of(),
            List.of(),
            List.of());
    requireConnected(bare, fields.required("tables"));

    // Without one of its default filters every metric would be wrong, so that fails the dataset.
    List<DefaultFilter> defaults =
        fields.get("default_filters").map(Node::oneOrMore).orElse(List.of()).stream()
            .map(
                filter -> new DefaultFilter(filter.text().strip(), condition(filter, bare, tables)))
            .toList();
    List<Metric> metrics = new MetricReader(bare, tables, fields.entries("metrics")).read(findings);
    SummaryReader reader =
        new SummaryReader(bare.with(metrics, defaults, List.of()), tables, knowledge);
    List<Summary> summaries = new ArrayList<>();
    fields
        .entries("summaries")
        .forEach(
            (table, summary) ->
                findings
                    .attempt(summary, () -> reader.read(table, summary))
                    .ifPresent(summaries::add));
    return bare.with(metrics, defaults, List.copyOf(summaries));
  }

  static Label label(String name, Node node, Fields fields) {
    if (Label.key(name).isEmpty()) {
      throw node.error("needs a name.");
    }
    return new Label(name.strip(), fields.texts("aliases"), fields.text("description").strip());
  }

  /** Reads a condition in semantic SQL. */
  static Term condition(Node node, Dataset dataset, Tables tables) {
    return Findings.at(
        node,
        () -> {
          Parsed<Expr> parsed = Syntax.expression(node.text());
          Meanings attributes =
              name -> {
                if (name.parts().size() > 1) {
                  throw Fault.unknown(
                      "It must name dimensions, not columns; declare '%s' as one."
                          .formatted(Name.join(name.parts())));
                }
                return FieldNames.attribute(dataset, name.parts().get(0).text()).term();
              };
          Term condition =
              Term.joined(
                  "AND",
                  new TermReader(parsed.tokens(), Optional.empty())
                      .conditions(parsed.root(), attributes));
          Role home =
              dataset
                  .homeOf(condition)
                  .orElseThrow(
                      () -> Fault.invalid("No table has one value of each of its fields."));
          tables.requirePortable(dataset.stored(condition, home));
          return condition;
        });
  }

  private static void requireDistinctNames(Fields fields) {
    Map<String, Node> seen = new HashMap<>();
    for (String kind : List.of("entities", "time_dimensions", "dimensions", "tags", "metrics")) {
      fields
          .entries(kind)
          .forEach(
              (name, node) -> {
                Node earlier = seen.put(Label.key(name), node);
                if (earlier != null) {
                  throw node.error(
                      "is the name of another field too (" + earlier.location() + ").");
                }
              });
    }
  }

  /** A table belongs if a join or an attribute with several columns ties it to the others. */
  private static void requireConnected(Dataset dataset, Node node) {
    List<Role> reached = new ArrayList<>(dataset.roles().subList(0, 1));
    for (int i = 0; i < reached.size(); i++) {
      Role from = reached.get(i);
      for (Role role : dataset.roles()) {
        if (!reached.contains(role)
            && (dataset.joins().route(from, role).isPresent()
                || dataset.attributes().stream()
                    .map(Attribute::binding)
                    .anyMatch(
                        binding -> binding.isDirectFrom(from) && binding.isDirectFrom(role)))) {
          reached.add(role);
        }
      }
    }
    for (Role role : dataset.roles()) {
      if (!reached.contains(role)) {
        throw node.error(
            "has '%s', which no foreign key leads to from '%s'. Declare the way under 'joins'."
                .formatted(role.name(), reached.get(0).name()));
      }
    }
  }
}
