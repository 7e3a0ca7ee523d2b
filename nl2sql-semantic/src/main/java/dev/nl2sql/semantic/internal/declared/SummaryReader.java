package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Summary;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.sql.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the summary tables of a dataset. */
final class SummaryReader {
  private static final List<String> KEYS =
      List.of("fields", "cost", "grain", "retention", "filter");
  private static final Set<String> ADDITIVE = Set.of("SUM", "COUNT", "MIN", "MAX");

  private final Dataset dataset;
  private final Tables tables;
  private final BoundKnowledge knowledge;

  SummaryReader(Dataset dataset, Tables tables, BoundKnowledge knowledge) {
    this.dataset = dataset;
    this.tables = tables;
    this.knowledge = knowledge;
  }

  Summary read(String name, Node node) {
    Fields fields = Fields.of(node, KEYS);
    TableName table = tables.find(name).name();
    Role role = new Role(table.name(), table);
    Map<String, String> attributes = new HashMap<>();
    Map<Measure, String> measures = new LinkedHashMap<>();
    fields
        .required("fields")
        .entries()
        .forEach(
            (written, entry) -> {
              Field field = Findings.at(entry, () -> FieldNames.field(dataset, written));
              String column =
                  Findings.at(
                          entry, () -> tables.column(role, entry.isNull() ? written : entry.text()))
                      .column();
              if (field instanceof Metric metric) {
                measures.put(additive(metric, entry), column);
              } else {
                attributes.put(field.name(), column);
              }
            });
    List<Term> filters =
        fields.get("filter").map(Node::oneOrMore).orElse(List.of()).stream()
            .flatMap(
                filter -> DatasetReader.condition(filter, dataset, tables).conjuncts().stream())
            .toList();
    requireOneRowEach(
        node,
        measures.keySet(),
        Stream.concat(attributes.keySet().stream(), Term.all(filters).attributes().stream())
            .toList());
    boolean dated =
        attributes.keySet().stream()
            .map(dataset::attribute)
            .anyMatch(TimeDimension.class::isInstance);
    Optional<TableNotes> notes = knowledge.table(table);
    return new Summary(
        role,
        fields
            .get("cost")
            .map(SummaryReader::cost)
            .orElseGet(() -> notes.map(found -> found.cost().orElse(1)).orElse(1.0)),
        dated ? AttributeReader.grain(fields.required("grain")) : Grain.YEAR,
        fields
            .get("retention")
            .map(AttributeReader::period)
            .or(() -> notes.flatMap(TableNotes::retention)),
        filters,
        Map.copyOf(attributes),
        Collections.unmodifiableMap(measures));
  }

  private static double cost(Node node) {
    if (node.number().signum() < 0) {
      throw node.error("must not be negative.");
    }
    return node.number().doubleValue();
  }

  private static Measure additive(Metric metric, Node node) {
    return metric
        .measure()
        .filter(measure -> ADDITIVE.contains(measure.function()) && !measure.distinct())
        .orElseThrow(
            () ->
                node.error(
                    "cannot be added up from a summary's rows. List only plain SUM, COUNT, MIN and MAX metrics; a derived one is computed from its parts."));
  }

  /** A detail row that went into two of the summary's rows would count twice in their total. */
  private void requireOneRowEach(Node node, Set<Measure> measures, List<String> attributes) {
    if (measures.isEmpty()) {
      throw node.error("needs a metric among its 'fields'.");
    }
    for (Measure measure : measures) {
      for (String attribute : attributes) {
        if (!dataset.attribute(attribute).binding().isDirectFrom(measure.home())) {
          throw node.error(
              "cannot be added up: a row of '%s' has no single '%s'. Leave out the metrics of that table."
                  .formatted(measure.home().name(), attribute));
        }
      }
    }
  }
}
