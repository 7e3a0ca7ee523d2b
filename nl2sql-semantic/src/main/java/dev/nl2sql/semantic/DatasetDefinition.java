package dev.nl2sql.semantic;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.files.Keys;
import dev.nl2sql.internal.files.Node;
import java.util.List;
import java.util.Map;

/**
 * A dataset declared in code, with all that a knowledge file can say. Immutable: each method
 * returns a copy.
 *
 * <pre>{@code
 * DatasetDefinition.named("sales")
 *     .tables("orders", "customers")
 *     .dimension("region", "customers.region")
 *     .metric("revenue", FieldDefinition.of("SUM(orders.amount)").aliases("turnover"));
 * }</pre>
 */
public final class DatasetDefinition {
  private final String name;
  private final Keys keys;

  private DatasetDefinition(String name, Keys keys) {
    this.name = name;
    this.keys = keys;
  }

  /** Starts a dataset, whose name must not be that of a table. */
  public static DatasetDefinition named(String name) {
    return new DatasetDefinition(requireNonNull(name, "name"), Keys.NONE);
  }

  /** Says what it means. */
  public DatasetDefinition description(String description) {
    return new DatasetDefinition(name, keys.with("description", description));
  }

  /** Adds other names for it, in any language. */
  public DatasetDefinition aliases(String... aliases) {
    return new DatasetDefinition(name, keys.plus("aliases", List.of(aliases)));
  }

  /** Adds tables under their own names. */
  public DatasetDefinition tables(String... tables) {
    return new DatasetDefinition(name, keys.plus("tables", List.of(tables)));
  }

  /** Adds a table under a name of its own, with its key if the database declares none. */
  public DatasetDefinition table(String table, String as, String... key) {
    return new DatasetDefinition(
        name, keys.plus("tables", List.of(Map.of("table", table, "as", as, "key", List.of(key)))));
  }

  /** Adds a join from the many to the one. With any, foreign keys are not used. */
  public DatasetDefinition join(String from, String to) {
    return new DatasetDefinition(name, keys.plus("joins", List.of(Map.of("from", from, "to", to))));
  }

  /** Adds a join on several columns, paired in order. */
  public DatasetDefinition join(List<String> from, List<String> to) {
    return new DatasetDefinition(
        name,
        keys.plus("joins", List.of(Map.of("from", List.copyOf(from), "to", List.copyOf(to)))));
  }

  /** Adds a condition that holds unless a query names one of its dimensions. */
  public DatasetDefinition defaultFilter(String condition) {
    return new DatasetDefinition(name, keys.plus("default_filters", List.of(condition)));
  }

  /** Adds an entity by its SQL alone. */
  public DatasetDefinition entity(String field, String sql) {
    return new DatasetDefinition(name, keys.plus("entities", field, sql));
  }

  /** Adds an entity. */
  public DatasetDefinition entity(String field, FieldDefinition definition) {
    return new DatasetDefinition(name, keys.plus("entities", field, definition.entries()));
  }

  /** Adds a date by its SQL alone. */
  public DatasetDefinition timeDimension(String field, String sql) {
    return new DatasetDefinition(name, keys.plus("time_dimensions", field, sql));
  }

  /** Adds a date. */
  public DatasetDefinition timeDimension(String field, FieldDefinition definition) {
    return new DatasetDefinition(name, keys.plus("time_dimensions", field, definition.entries()));
  }

  /** Adds a dimension by its SQL alone. */
  public DatasetDefinition dimension(String field, String sql) {
    return new DatasetDefinition(name, keys.plus("dimensions", field, sql));
  }

  /** Adds a dimension. */
  public DatasetDefinition dimension(String field, FieldDefinition definition) {
    return new DatasetDefinition(name, keys.plus("dimensions", field, definition.entries()));
  }

  /** Adds a tag by its SQL alone. */
  public DatasetDefinition tag(String field, String sql) {
    return new DatasetDefinition(name, keys.plus("tags", field, sql));
  }

  /** Adds a tag. */
  public DatasetDefinition tag(String field, FieldDefinition definition) {
    return new DatasetDefinition(name, keys.plus("tags", field, definition.entries()));
  }

  /** Adds a metric by its SQL alone. */
  public DatasetDefinition metric(String field, String sql) {
    return new DatasetDefinition(name, keys.plus("metrics", field, sql));
  }

  /** Adds a metric. */
  public DatasetDefinition metric(String field, FieldDefinition definition) {
    return new DatasetDefinition(name, keys.plus("metrics", field, definition.entries()));
  }

  /** Adds a funnel of this dataset's metrics, which drives those in {@code leadsTo}, of any. */
  public DatasetDefinition funnel(String funnel, List<String> steps, String... leadsTo) {
    return new DatasetDefinition(
        name,
        keys.plus(
            "funnels", funnel, Map.of("steps", List.copyOf(steps), "leads_to", List.of(leadsTo))));
  }

  /** Adds a summary table. */
  public DatasetDefinition summary(SummaryDefinition summary) {
    return new DatasetDefinition(name, keys.plus("summaries", summary.table(), summary.entries()));
  }

  Node section() {
    return Node.of(Map.of(name, keys.entries()));
  }
}
