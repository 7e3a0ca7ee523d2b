package dev.nl2sql.assistant.dashboard;

import dev.nl2sql.assistant.internal.dashboard.Addresses;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a declared list of dashboards. */
final class DashboardFile {
  private static final int VERSION = 1;
  private static final List<String> SECTIONS = List.of("version", "dashboards", "grafana");
  private static final List<String> DASHBOARD =
      List.of(
          "title",
          "url",
          "description",
          "keywords",
          "metrics",
          "tables",
          "roles",
          "panels",
          "filters");
  private static final List<String> PANEL = List.of("title", "url");
  private static final List<String> GRAFANA = List.of("path", "url", "roles");
  private static final List<String> ONLY_IN_GRAFANA =
      List.of("schemaVersion", "panels", "dashboard", "apiVersion", "elements");

  private DashboardFile() {}

  static List<Dashboard> read(Path file) {
    Node root = Node.read(file);
    if (root.isNull()) {
      throw root.error("is empty. List the dashboards under 'dashboards'.");
    }
    if (root.isMapping() && ONLY_IN_GRAFANA.stream().anyMatch(root.entries()::containsKey)) {
      throw root.error(
          "looks like a Grafana export, which needs Grafana's address to link to. Give that as"
              + " well, or name the file under 'grafana' in a list of dashboards.");
    }
    Fields.checkVersion(root, VERSION);
    Fields sections = Fields.of(root, SECTIONS);
    List<Dashboard> dashboards = new ArrayList<>();
    for (Node entry : sections.get("dashboards").map(Node::oneOrMore).orElse(List.of())) {
      dashboards.add(declared(entry));
    }
    for (Node entry : sections.get("grafana").map(Node::oneOrMore).orElse(List.of())) {
      dashboards.addAll(imported(entry, file));
    }
    return List.copyOf(dashboards);
  }

  private static Dashboard declared(Node entry) {
    Fields fields = Fields.of(entry, DASHBOARD);
    String url = address(fields.required("url"));
    try {
      Dashboard.Builder dashboard =
          Dashboard.builder(fields.required("title").text(), url)
              .description(fields.text("description"))
              .keywords(array(fields.texts("keywords")))
              .metrics(array(fields.texts("metrics")))
              .tables(array(fields.texts("tables")))
              .roles(roles(fields));
      for (Node written : fields.get("panels").map(Node::oneOrMore).orElse(List.of())) {
        Fields panel = Fields.ofShorthand(written, PANEL);
        dashboard.panel(
            panel.required("title").text(),
            panel.get("url").map(DashboardFile::address).orElse(url));
      }
      fields
          .entries("filters")
          .forEach((parameter, values) -> dashboard.filter(parameter, array(values.texts())));
      return dashboard.build();
    } catch (IllegalArgumentException e) {
      throw entry.location().error(String.valueOf(e.getMessage()));
    }
  }

  private static List<Dashboard> imported(Node entry, Path list) {
    Fields fields = Fields.of(entry, GRAFANA);
    Node written = fields.required("path");
    Path path;
    try {
      path = list.resolveSibling(written.text().strip().replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw written.error("is not a path: " + e.getReason() + ".");
    }
    if (!Files.exists(path)) {
      throw written.error("names " + path + ", and there is no such file or folder.");
    }
    String[] roles = roles(fields);
    return GrafanaImport.read(path, address(fields.required("url"))).stream()
        .map(dashboard -> dashboard.toBuilder().roles(roles).build())
        .toList();
  }

  /** Whoever writes an empty list more likely means nobody than everybody. */
  private static String[] roles(Fields fields) {
    List<String> roles = fields.texts("roles");
    Optional<Node> written = fields.written("roles");
    if (written.isPresent() && roles.isEmpty()) {
      throw written.get().error("is empty. Name a role, or leave it out to mean everyone.");
    }
    return array(roles);
  }

  private static String address(Node url) {
    try {
      return Addresses.of(url.text()).toString();
    } catch (IllegalArgumentException e) {
      throw url.location().error(String.valueOf(e.getMessage()));
    }
  }

  private static String[] array(List<String> texts) {
    return texts.toArray(String[]::new);
  }
}
