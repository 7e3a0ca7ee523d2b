package dev.nl2sql.assistant.dashboard;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.internal.dashboard.Addresses;
import dev.nl2sql.internal.text.Texts;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A dashboard of another product, which the assistant can recommend. A user is told of it only if
 * they have one of its roles, may see all its metrics and tables, and none of its texts names
 * something that is hidden from them. Immutable and thread-safe.
 */
public final class Dashboard {
  private final String title;
  private final URI url;
  private final String description;
  private final List<String> keywords;
  private final List<String> metrics;
  private final List<String> tables;
  private final List<String> roles;
  private final Map<String, URI> panels;
  private final Map<String, List<String>> filters;
  private final List<String> details;

  private Dashboard(Builder builder) {
    title = builder.title;
    url = builder.url;
    description = builder.description;
    keywords = builder.keywords;
    metrics = builder.metrics;
    tables = builder.tables;
    roles = builder.roles;
    panels = Collections.unmodifiableMap(new LinkedHashMap<>(builder.panels));
    filters = Collections.unmodifiableMap(new LinkedHashMap<>(builder.filters));
    details = builder.details;
  }

  /**
   * Starts a dashboard that is open to every role. All else is empty by default.
   *
   * @throws IllegalArgumentException if the title is blank, or the address is not {@code http} or
   *     {@code https}, or holds a user name
   */
  public static Builder builder(String title, String url) {
    return new Builder(title, url);
  }

  /**
   * Reads a YAML or JSON list of dashboards, of at most 16 MB, with the exports that it names.
   *
   * @throws ConfigurationException with file, line and cause of a mistake
   */
  public static List<Dashboard> load(Path file) {
    return DashboardFile.read(file);
  }

  /**
   * Reads a Grafana export, or all the {@code .json} files under a folder: at most 5,000, of 16 MB
   * each. Grafana is not contacted.
   *
   * @param grafanaUrl where people open Grafana, such as {@code https://grafana.example.com}
   * @throws ConfigurationException if a file is not a dashboard, or the address is not valid
   */
  public static List<Dashboard> fromGrafana(Path path, String grafanaUrl) {
    return GrafanaImport.read(path, grafanaUrl);
  }

  /** Returns a builder that starts as this dashboard, as to give roles to an imported one. */
  public Builder toBuilder() {
    Builder copy = new Builder(title, url.toString());
    copy.description = description;
    copy.keywords = keywords;
    copy.metrics = metrics;
    copy.tables = tables;
    copy.roles = roles;
    copy.panels.putAll(panels);
    copy.filters.putAll(filters);
    copy.details = details;
    return copy;
  }

  /** Its name. */
  public String title() {
    return title;
  }

  /** Where it opens. */
  public URI url() {
    return url;
  }

  /** What it is for. */
  public String description() {
    return description;
  }

  /** Other words that people find it by, in any language. */
  public List<String> keywords() {
    return keywords;
  }

  /** The declared metrics that it shows. Their aliases find it too. */
  public List<String> metrics() {
    return metrics;
  }

  /** The tables that it reads. Their aliases find it too. */
  public List<String> tables() {
    return tables;
  }

  /** The roles of which a user needs one; empty if it is for everyone. */
  public List<String> roles() {
    return roles;
  }

  /** The titles of its panels, each with the address that opens it. */
  public Map<String, URI> panels() {
    return panels;
  }

  /** Query parameters with their values. A value that a message names is added to the link. */
  public Map<String, List<String>> filters() {
    return filters;
  }

  /** Texts such as its queries, which are searched and checked for hidden names but never shown. */
  public List<String> details() {
    return details;
  }

  @Override
  public String toString() {
    return title + " <" + url + ">";
  }

  /** Builds a {@link Dashboard}. No text but the description may be blank. Not thread-safe. */
  public static final class Builder {
    private final String title;
    private final URI url;
    private final Map<String, URI> panels = new LinkedHashMap<>();
    private final Map<String, List<String>> filters = new LinkedHashMap<>();
    private String description = "";
    private List<String> keywords = List.of();
    private List<String> metrics = List.of();
    private List<String> tables = List.of();
    private List<String> roles = List.of();
    private List<String> details = List.of();

    private Builder(String title, String url) {
      this.title = line(title, "A title");
      this.url = Addresses.of(url);
    }

    /** Sets {@link Dashboard#description()}. */
    public Builder description(String description) {
      this.description = Texts.oneLine(description);
      return this;
    }

    /** Sets {@link Dashboard#keywords()}. */
    public Builder keywords(String... keywords) {
      this.keywords = lines(keywords, "A keyword");
      return this;
    }

    /** Sets {@link Dashboard#metrics()}. */
    public Builder metrics(String... metrics) {
      this.metrics = lines(metrics, "A metric");
      return this;
    }

    /** Sets {@link Dashboard#tables()}. */
    public Builder tables(String... tables) {
      this.tables = lines(tables, "A table");
      return this;
    }

    /** Sets {@link Dashboard#roles()}. */
    public Builder roles(String... roles) {
      this.roles = lines(roles, "A role");
      return this;
    }

    /** Adds a panel that has no address of its own. */
    public Builder panel(String title) {
      return panel(title, url.toString());
    }

    /** Adds a panel. Of two with one title, the first is kept. */
    public Builder panel(String title, String url) {
      panels.putIfAbsent(line(title, "A panel's title"), Addresses.of(url));
      return this;
    }

    /** Adds one of the {@link Dashboard#filters()}. */
    public Builder filter(String parameter, String... values) {
      filters.put(line(parameter, "A filter's parameter"), lines(values, "A filter's value"));
      return this;
    }

    /** Sets {@link Dashboard#details()}. */
    public Builder details(String... details) {
      this.details = lines(details, "A detail");
      return this;
    }

    /** Returns the dashboard. */
    public Dashboard build() {
      return new Dashboard(this);
    }

    private static List<String> lines(String[] texts, String what) {
      return Arrays.stream(texts).map(text -> line(text, what)).distinct().toList();
    }

    private static String line(String text, String what) {
      String line = Texts.oneLine(text);
      if (line.isEmpty()) {
        throw new IllegalArgumentException(what + " must not be blank.");
      }
      return line;
    }
  }
}
