package dev.nl2sql.assistant.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nl2sql.assistant.internal.dashboard.Addresses;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One exported dashboard, in the classic model or in version 2, and however it is wrapped. */
final class GrafanaExport {
  /** Where the data sources, variables and panels keep queries and prose, at any depth. */
  private static final Set<String> DETAILS =
      Set.of(
          "rawSql",
          "rawSQL",
          "rawQuery",
          "rawQueryText",
          "queryText",
          "query",
          "sql",
          "expr",
          "definition",
          "table",
          "description",
          "content",
          "displayName");

  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(\\w+)[^{}]*}|\\[\\[(\\w+)(?::\\w+)?]]|\\$([A-Za-z_]\\w*)");
  private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),");

  private final JsonNode export;
  private final JsonNode model;
  private final String base;
  private final Map<String, JsonNode> variables = new LinkedHashMap<>();
  private final Map<String, List<String>> choices = new LinkedHashMap<>();

  GrafanaExport(JsonNode export, String base) {
    this.export = export;
    this.base = base;
    this.model =
        Stream.of(export.path("dashboard"), export.path("spec"))
            .filter(JsonNode::isObject)
            .findFirst()
            .orElse(export);
    for (JsonNode variable : model.path("templating").path("list")) {
      declare(variable, text(variable, "type").equals("custom"));
    }
    for (JsonNode variable : model.path("variables")) {
      declare(variable.path("spec"), text(variable, "kind").equals("CustomVariable"));
    }
  }

  /** Only a custom variable's values were written by its author; the others' are stored data. */
  private void declare(JsonNode variable, boolean custom) {
    String name = text(variable, "name");
    variables.put(name, variable);
    if (custom && !name.isEmpty()) {
      choices.put(
          name,
          UNESCAPED_COMMA
              .splitAsStream(text(variable, "query"))
              .map(option -> option.replaceFirst("^.*? : ", "").replace("\\,", ",").strip())
              .filter(value -> !value.isEmpty())
              .toList());
    }
  }

  Dashboard dashboard() {
    if (text(model, "title").isEmpty()
        || Stream.of("panels", "rows", "elements", "schemaVersion").noneMatch(model::has)) {
      throw new IllegalArgumentException(
          "this is not a Grafana dashboard, which has a 'title' and 'panels'. In Grafana, open the"
              + " dashboard and export it as JSON.");
    }
    String url = base + path();
    Dashboard.Builder dashboard =
        Dashboard.builder(shown(model, "title"), url).description(shown(model, "description"));
    List<String> keywords = new ArrayList<>();
    model.path("tags").forEach(tag -> keywords.add(Texts.oneLine(tag.asText(""))));
    variables.keySet().forEach(name -> keywords.add(label(name)));
    addPanels(model, url, dashboard, keywords);
    for (JsonNode element : model.path("elements")) {
      addPanel(element.path("spec"), url, dashboard);
    }
    for (JsonNode title : model.path("layout").findValues("title")) {
      keywords.add(withoutVariables(title.asText("")));
    }
    choices.forEach((name, values) -> dashboard.filter("var-" + name, present(values)));
    List<String> details = new ArrayList<>();
    collect(model, details);
    details.remove(text(model, "description"));
    return dashboard.keywords(present(keywords)).details(present(details)).build();
  }

  private String path() {
    String uid = export.has("spec") ? text(export.path("metadata"), "name") : text(model, "uid");
    if (!uid.isEmpty()) {
      return "/d/" + Addresses.encode(uid);
    }
    // Grafana gives such a dashboard an id when it is imported, so only a search can find it.
    return "/dashboards?query=" + Addresses.encode(text(model, "title"));
  }

  /** Old dashboards keep their panels in rows, and a collapsed row keeps its own. */
  private void addPanels(
      JsonNode parent, String url, Dashboard.Builder dashboard, List<String> keywords) {
    for (JsonNode row : parent.path("rows")) {
      keywords.add(shown(row, "title"));
      addPanels(row, url, dashboard, keywords);
    }
    for (JsonNode panel : parent.path("panels")) {
      if (Fields.normalize(text(panel, "type")).equals("row")) {
        keywords.add(shown(panel, "title"));
      } else {
        addPanel(panel, url, dashboard);
      }
      addPanels(panel, url, dashboard, keywords);
    }
  }

  private void addPanel(JsonNode panel, String url, Dashboard.Builder dashboard) {
    String own = shown(panel, "title");
    String title = own.isEmpty() ? shown(panel.path("libraryPanel"), "name") : own;
    String id = text(panel, "id").replaceFirst("\\.0+$", "");
    if (!title.isEmpty()) {
      dashboard.panel(
          title, id.matches("\\d+") && !url.contains("?") ? url + "?viewPanel=" + id : url);
    }
  }

  private static void collect(JsonNode node, List<String> details) {
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (DETAILS.contains(field.getKey()) && field.getValue().isTextual()) {
        details.add(Texts.oneLine(field.getValue().asText()));
      }
    }
    node.forEach(child -> collect(child, details));
  }

  private String shown(JsonNode node, String key) {
    return withoutVariables(text(node, key));
  }

  /**
   * The value that was selected at export is somebody's data, so the variable's label stands in.
   */
  private String withoutVariables(String text) {
    return VARIABLE
        .matcher(Texts.oneLine(text))
        .replaceAll(
            use -> {
              String name = use.group(use.group(1) != null ? 1 : use.group(2) != null ? 2 : 3);
              return Matcher.quoteReplacement(
                  variables.containsKey(name) ? "‹" + label(name) + "›" : use.group());
            });
  }

  private String label(String variable) {
    String label =
        text(variables.getOrDefault(variable, JsonNodeFactory.instance.missingNode()), "label");
    return label.isEmpty() ? variable : label;
  }

  private static String text(JsonNode node, String key) {
    return Texts.oneLine(node.path(key).asText(""));
  }

  private static String[] present(List<String> texts) {
    return texts.stream().filter(text -> !text.isBlank()).toArray(String[]::new);
  }
}
