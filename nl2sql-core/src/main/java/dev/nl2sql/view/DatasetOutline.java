package dev.nl2sql.view;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.Optional;

/** What a dataset offers one user, in the names of semantic SQL. Immutable. */
public final class DatasetOutline {

  private final String name;
  private final List<String> aliases;
  private final String description;
  private final List<TableName> tables;
  private final List<MetricOutline> metrics;
  private final List<FieldOutline> fields;
  private final List<FunnelOutline> funnels;
  private final List<String> defaultFilters;

  private DatasetOutline(Builder builder) {
    name = builder.name;
    aliases = builder.aliases;
    description = builder.description;
    tables = builder.tables;
    metrics = builder.metrics;
    fields = builder.fields;
    funnels = builder.funnels;
    defaultFilters = builder.defaultFilters;
  }

  /** Starts one, for a semantic layer or a test. All else is empty by default. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** Its name in semantic SQL. */
  public String name() {
    return name;
  }

  /** Its other names, in any language. */
  public List<String> aliases() {
    return aliases;
  }

  /** What it means; may be empty. */
  public String description() {
    return description;
  }

  /** The tables that it reads. */
  public List<TableName> tables() {
    return tables;
  }

  /** Its metrics, in the order declared. */
  public List<MetricOutline> metrics() {
    return metrics;
  }

  /** Its entities, dates, dimensions and tags, each kind in the order declared. */
  public List<FieldOutline> fields() {
    return fields;
  }

  /** Its funnels. */
  public List<FunnelOutline> funnels() {
    return funnels;
  }

  /** The conditions that hold unless a query names their dimensions. */
  public List<String> defaultFilters() {
    return defaultFilters;
  }

  /** The metric with exactly this name. */
  public Optional<MetricOutline> metric(String name) {
    return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  /** The field with exactly this name. */
  public Optional<FieldOutline> field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst();
  }

  @Override
  public String toString() {
    return name;
  }

  /** Builds a {@link DatasetOutline}. Not thread-safe. */
  public static final class Builder {
    private final String name;
    private List<String> aliases = List.of();
    private String description = "";
    private List<TableName> tables = List.of();
    private List<MetricOutline> metrics = List.of();
    private List<FieldOutline> fields = List.of();
    private List<FunnelOutline> funnels = List.of();
    private List<String> defaultFilters = List.of();

    private Builder(String name) {
      this.name = requireNonNull(name, "name");
    }

    /** Sets {@link DatasetOutline#aliases()}. */
    public Builder aliases(List<String> aliases) {
      this.aliases = List.copyOf(aliases);
      return this;
    }

    /** Sets {@link DatasetOutline#description()}. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets {@link DatasetOutline#tables()}. */
    public Builder tables(List<TableName> tables) {
      this.tables = List.copyOf(tables);
      return this;
    }

    /** Sets {@link DatasetOutline#metrics()}. */
    public Builder metrics(List<MetricOutline> metrics) {
      this.metrics = List.copyOf(metrics);
      return this;
    }

    /** Sets {@link DatasetOutline#fields()}. */
    public Builder fields(List<FieldOutline> fields) {
      this.fields = List.copyOf(fields);
      return this;
    }

    /** Sets {@link DatasetOutline#funnels()}. */
    public Builder funnels(List<FunnelOutline> funnels) {
      this.funnels = List.copyOf(funnels);
      return this;
    }

    /** Sets {@link DatasetOutline#defaultFilters()}. */
    public Builder defaultFilters(List<String> defaultFilters) {
      this.defaultFilters = List.copyOf(defaultFilters);
      return this;
    }

    /** Returns the outline. */
    public DatasetOutline build() {
      return new DatasetOutline(this);
    }
  }
}
