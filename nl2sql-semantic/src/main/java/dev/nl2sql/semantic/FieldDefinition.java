package dev.nl2sql.semantic;

import dev.nl2sql.internal.files.Keys;
import java.time.Period;
import java.util.List;
import java.util.Map;

/**
 * A field of a {@link DatasetDefinition}. Immutable: each method returns a copy. A setting that
 * does not suit the kind of field is an error when the instance is built.
 */
public final class FieldDefinition {
  private final Keys keys;

  private FieldDefinition(Keys keys) {
    this.keys = keys;
  }

  /** Starts a field that is a column or an expression in portable SQL. */
  public static FieldDefinition of(String sql) {
    return new FieldDefinition(Keys.NONE.with("sql", sql));
  }

  /** Starts an entity, date, dimension or tag that several tables each have a column for. */
  public static FieldDefinition shared(String... sql) {
    return new FieldDefinition(Keys.NONE.with("sql", List.of(sql)));
  }

  /** Says what it means. */
  public FieldDefinition description(String description) {
    return new FieldDefinition(keys.with("description", description));
  }

  /** Adds other names for it, in any language. */
  public FieldDefinition aliases(String... aliases) {
    return new FieldDefinition(keys.plus("aliases", List.of(aliases)));
  }

  /** Names the dimension that people know an entity by. */
  public FieldDefinition shownAs(String dimension) {
    return new FieldDefinition(keys.with("shown_as", dimension));
  }

  /** Adds a stored value of a dimension or tag, with what people call it. */
  public FieldDefinition value(String stored, String... aliases) {
    return new FieldDefinition(keys.plus("values", stored, List.of(aliases)));
  }

  /** Limits the periods that a date may be grouped by, such as {@code month}. */
  public FieldDefinition grains(String... grains) {
    return new FieldDefinition(keys.plus("grains", List.of(grains)));
  }

  /** Sets how far back a query looks if it gives no dates. */
  public FieldDefinition defaultRange(Period range) {
    return new FieldDefinition(keys.with("default_range", range));
  }

  /** Names the table whose rows a metric counts. */
  public FieldDefinition table(String table) {
    return new FieldDefinition(keys.with("table", table));
  }

  /** Adds a condition on the rows of a metric. */
  public FieldDefinition filter(String condition) {
    return new FieldDefinition(keys.plus("filter", List.of(condition)));
  }

  /** Lists all that a metric makes sense by. */
  public FieldDefinition by(String... dimensions) {
    return new FieldDefinition(keys.plus("by", List.of(dimensions)));
  }

  Map<String, Object> entries() {
    return keys.entries();
  }
}
