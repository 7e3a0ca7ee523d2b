package dev.nl2sql.cli.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.MetricOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tool that shows the user's datasets, so that an agent can write semantic SQL. */
final class MetricTool {
  private static final int LISTED = 100;

  private MetricTool() {}

  static Tool list() {
    return Tool.of(
        "list_metrics",
        "List declared metrics",
        """
        Lists the datasets that the business has declared, with their metrics and the fields to group
        and filter them by. run_sql takes ANSI SQL over one dataset and adds the joins, as in SELECT
        a_field, a_metric FROM a_dataset WHERE a_date >= DATE '2025-01-01' GROUP BY a_field. A metric
        is already aggregated, so write no SUM around it. Group a date with DATE_TRUNC('month',
        a_date). A metric with onlyBy can be grouped by those fields alone.
        """,
        """
        {"properties": {
          "containing": {"type": "string", "maxLength": 200, "description":
            "Lists only entries with this text in their dataset, name, aliases or description."},
          %s}}
        """
            .formatted(Page.OFFSET),
        Page.schemaOf("entries"),
        MetricTool::list);
  }

  private static Outcome list(Scope scope, JsonNode arguments) {
    String wanted = lower(arguments.path("containing").asText("").strip());
    List<ObjectNode> entries =
        scope.view().semantics().outline().stream()
            .flatMap(dataset -> entries(dataset).stream())
            .filter(
                entry ->
                    Stream.of("dataset", "name", "aliases", "description")
                        .anyMatch(part -> lower(entry.path(part).asText()).contains(wanted)))
            .toList();
    ObjectNode json = Json.mapper().createObjectNode().put("total", entries.size());
    return new Outcome(Page.of(arguments, LISTED).fill(json, "entries", entries, entry -> entry));
  }

  private static List<ObjectNode> entries(DatasetOutline dataset) {
    ObjectNode own =
        entry(dataset, "dataset", dataset.name(), dataset.aliases(), dataset.description());
    Page.putText(own, "defaultFilters", String.join(" AND ", dataset.defaultFilters()));
    List<ObjectNode> entries = new ArrayList<>(List.of(own));
    dataset.metrics().forEach(metric -> entries.add(entry(dataset, metric)));
    dataset.fields().forEach(field -> entries.add(entry(dataset, field)));
    return entries;
  }

  private static ObjectNode entry(DatasetOutline dataset, MetricOutline metric) {
    ObjectNode node =
        entry(dataset, "metric", metric.name(), metric.aliases(), metric.description());
    Page.putText(node, "definition", metric.definition());
    if (metric.groupableBy().size() < dataset.fields().size()) {
      // It stays, empty, for a metric that can go by no field.
      node.put("onlyBy", "");
      Page.putText(node, "onlyBy", String.join(", ", metric.groupableBy()));
    }
    return node;
  }

  private static ObjectNode entry(DatasetOutline dataset, FieldOutline field) {
    ObjectNode node =
        entry(
            dataset,
            lower(field.kind().name()),
            field.name(),
            field.aliases(),
            field.description());
    field.shownAs().ifPresent(name -> node.put("shownAs", name));
    Page.putText(
        node,
        "values",
        field.values().keySet().stream()
            .map(value -> "'" + value.replace("'", "''") + "'")
            .collect(joining(", ")));
    return node;
  }

  private static ObjectNode entry(
      DatasetOutline dataset, String kind, String name, List<String> aliases, String description) {
    ObjectNode node = Json.mapper().createObjectNode();
    node.put("dataset", dataset.name()).put("kind", kind).put("name", name);
    Page.putText(node, "aliases", String.join(", ", aliases));
    Page.putText(node, "description", description);
    return node;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
