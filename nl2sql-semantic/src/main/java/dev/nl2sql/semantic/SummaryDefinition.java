package dev.nl2sql.semantic;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.files.Keys;
import java.time.Period;
import java.util.List;
import java.util.Map;

/**
 * A table that holds some metrics of a {@link DatasetDefinition}, already aggregated. Immutable:
 * each method returns a copy.
 */
public final class SummaryDefinition {
  private final String table;
  private final Keys keys;

  private SummaryDefinition(String table, Keys keys) {
    this.table = table;
    this.keys = keys;
  }

  /** Starts the summary in a table. */
  public static SummaryDefinition of(String table) {
    return new SummaryDefinition(requireNonNull(table, "table"), Keys.NONE);
  }

  /** Says which column holds a field. */
  public SummaryDefinition field(String field, String column) {
    return new SummaryDefinition(table, keys.plus("fields", field, column));
  }

  /** Sets the period that one row covers, such as {@code month}. */
  public SummaryDefinition grain(String grain) {
    return new SummaryDefinition(table, keys.with("grain", grain));
  }

  /** Sets what reading it costs, relative to other tables. */
  public SummaryDefinition cost(double cost) {
    return new SummaryDefinition(table, keys.with("cost", cost));
  }

  /** Sets how far back it reaches. */
  public SummaryDefinition retention(Period retention) {
    return new SummaryDefinition(table, keys.with("retention", retention));
  }

  /** Adds a condition that the rows it was made from had to meet. */
  public SummaryDefinition filter(String condition) {
    return new SummaryDefinition(table, keys.plus("filter", List.of(condition)));
  }

  String table() {
    return table;
  }

  Map<String, Object> entries() {
    return keys.entries();
  }
}
