package dev.nl2sql.sql;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a role see a table, or the part of it that the rule leaves. Immutable.
 *
 * <p>Filters and masks are SQL expressions over the table's real columns, in which {@code :name} is
 * a user's attribute. If several rules of one role match a table, all their restrictions hold.
 */
public final class TableRule {
  private final String tables;
  private final List<String> filters;
  private final List<String> hidden;
  private final Map<String, String> masks;

  private TableRule(
      String tables, List<String> filters, List<String> hidden, Map<String, String> masks) {
    this.tables = Objects.requireNonNull(tables, "tables");
    this.filters = filters;
    this.hidden = hidden;
    this.masks = masks;
  }

  /** Allows a table, or those that match a pattern in which {@code *} stands for any text. */
  public static TableRule allow(String nameOrPattern) {
    return new TableRule(nameOrPattern, List.of(), List.of(), Map.of());
  }

  /** Returns a copy that admits only the rows which also satisfy this condition. */
  public TableRule withFilter(String sql) {
    return new TableRule(
        tables,
        Stream.concat(filters.stream(), Stream.of(Objects.requireNonNull(sql, "sql"))).toList(),
        hidden,
        masks);
  }

  /** Returns a copy for which these columns do not exist. */
  public TableRule hiding(String... columns) {
    return new TableRule(
        tables, filters, Stream.concat(hidden.stream(), List.of(columns).stream()).toList(), masks);
  }

  /** Returns a copy that shows an expression's value in place of the column's. */
  public TableRule masking(String column, String sqlExpression) {
    Map<String, String> more = new LinkedHashMap<>(masks);
    more.put(
        Objects.requireNonNull(column, "column"),
        Objects.requireNonNull(sqlExpression, "sqlExpression"));
    return new TableRule(tables, filters, hidden, Collections.unmodifiableMap(more));
  }

  /** Returns the table's name or the pattern. */
  public String tables() {
    return tables;
  }

  /** Returns the conditions that a row must all satisfy. */
  public List<String> filters() {
    return filters;
  }

  /** Returns the hidden columns. */
  public List<String> hidden() {
    return hidden;
  }

  /** Returns the mask of each masked column. */
  public Map<String, String> masks() {
    return masks;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableRule that
        && tables.equals(that.tables)
        && filters.equals(that.filters)
        && hidden.equals(that.hidden)
        && masks.equals(that.masks);
  }

  @Override
  public int hashCode() {
    return Objects.hash(tables, filters, hidden, masks);
  }

  @Override
  public String toString() {
    return "allow " + tables;
  }
}
