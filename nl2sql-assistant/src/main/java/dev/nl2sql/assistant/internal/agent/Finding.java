package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.chart.Chart;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one tool call gave. The tool fills it in, and the executor then only reads it. */
final class Finding {
  /** For the model, before the preview of the table. */
  final String text;

  /** For the user. */
  String summary;

  /** For the model, after the table. Its numbers are no evidence. */
  String cautions = "";

  @Nullable QueryResult table;
  Set<Integer> hidden = Set.of();
  String sql = "";

  /** The arguments that fetch the same data with no model, if they are not the call's own. */
  String recipe = "";

  List<Chart> charts = List.of();
  List<Source> sources = List.of();
  List<Problem> warnings = List.of();
  List<ReplyStep> steps = List.of();

  Finding(String text) {
    this.text = text;
    this.summary = text;
  }

  Finding withTable(QueryResult table, Set<Integer> hidden) {
    this.table = table;
    this.hidden = hidden;
    return this;
  }

  Finding withSummary(String summary) {
    this.summary = summary;
    return this;
  }

  Finding withChart(Chart chart) {
    this.charts = List.of(chart);
    return this;
  }

  static Set<Integer> allColumns(QueryResult table) {
    return IntStream.range(0, table.columns().size()).boxed().collect(toSet());
  }
}
