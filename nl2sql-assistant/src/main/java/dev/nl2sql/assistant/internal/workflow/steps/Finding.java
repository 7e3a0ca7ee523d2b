package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.chart.Chart;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one step found. It is filled in by that step, and then only read. */
public final class Finding {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private final List<String> sentences = new ArrayList<>();
  private final List<String> suggestions = new ArrayList<>();
  private Optional<String> lead = Optional.empty();
  private Optional<String> closing = Optional.empty();
  private Optional<QueryResult> table = Optional.empty();
  private Optional<Chart> chart = Optional.empty();
  private Focus focus;

  /** Starts with nothing found, and so with the focus as it was. */
  public Finding(Focus focus) {
    this.focus = focus;
  }

  /** Sets a value that later steps may name. An undefined number is null. */
  public Finding value(String name, @Nullable Object value) {
    values.put(name, value instanceof Double number ? cell(number) : value);
    return this;
  }

  public Finding say(String sentence) {
    sentences.add(sentence);
    return this;
  }

  /** Sets the sentence that goes before those of all steps. */
  Finding lead(String sentence) {
    lead = Optional.of(sentence);
    return this;
  }

  /** Sets the sentence that goes after those of all steps. */
  Finding close(String sentence) {
    closing = Optional.of(sentence);
    return this;
  }

  Finding suggest(String question) {
    suggestions.add(question);
    return this;
  }

  public Finding table(QueryResult result) {
    table = Optional.of(result);
    return this;
  }

  /** Sets a table whose columns take their types from the first row. */
  Finding table(List<String> names, List<List<@Nullable Object>> rows) {
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 0; i < names.size() && !rows.isEmpty(); i++) {
      Object cell = rows.get(0).get(i);
      String type =
          cell instanceof String ? "VARCHAR" : cell instanceof LocalDate ? "DATE" : "DOUBLE";
      columns.add(ResultColumn.of(names.get(i), type));
    }
    return rows.isEmpty() ? this : table(QueryResult.of(columns, rows));
  }

  static List<@Nullable Object> row(Object... cells) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Object each : cells) {
      row.add(each instanceof Double number ? cell(number) : each);
    }
    return row;
  }

  /** Sums of binary fractions end in digits that mean nothing. */
  private static @Nullable Double cell(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).round(new MathContext(14)).doubleValue()
        : null;
  }

  public Finding chart(Chart drawn) {
    chart = Optional.of(drawn);
    return this;
  }

  /** Hands a period, a segment or a metric on to the later steps. */
  public Finding pass(Focus next) {
    focus = next;
    return this;
  }

  public Map<String, @Nullable Object> values() {
    return values;
  }

  public List<String> sentences() {
    return sentences;
  }

  public List<String> suggestions() {
    return suggestions;
  }

  public Optional<String> lead() {
    return lead;
  }

  public Optional<String> closing() {
    return closing;
  }

  public Optional<QueryResult> table() {
    return table;
  }

  public Optional<Chart> chart() {
    return chart;
  }

  public Focus focus() {
    return focus;
  }
}
