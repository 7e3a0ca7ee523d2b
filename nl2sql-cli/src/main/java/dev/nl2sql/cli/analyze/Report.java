package dev.nl2sql.cli.analyze;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.cli.text.TextChart;
import dev.nl2sql.cli.text.TextTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an analysis found, in each form. Charts are made only for the forms that show them. */
final class Report {
  private static final int WIDTH = 100;

  private final String title;
  private final String finding;
  private final Rows rows;
  private final Supplier<Chart> chart;
  private final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final List<Consumer<PrintWriter>> forTerminal = new ArrayList<>();
  private final List<Consumer<HtmlPage.Builder>> forPage = new ArrayList<>();

  Report(String title, String finding, Rows rows, Supplier<Chart> chart) {
    this.title = title;
    this.finding = finding;
    this.rows = rows;
    this.chart = chart;
  }

  /** The finding in a sentence or two. */
  String finding() {
    return finding;
  }

  /** The figures as CSV has them. */
  QueryResult rows() {
    return rows.result();
  }

  /** The fields that are this analysis' own. */
  ObjectNode json() {
    return json;
  }

  /** Writes the report for a person at a terminal. */
  void write(PrintWriter out) {
    out.println(Printable.line(finding));
    forTerminal.forEach(part -> part.accept(out));
    out.flush();
  }

  /** Starts the report's web page. */
  HtmlPage.Builder page() {
    // The report is in English, even where a column's name in its title is not.
    HtmlPage.Builder page =
        HtmlPage.builder(title).language(Locale.ENGLISH).paragraph(finding).chart(chart.get());
    forPage.forEach(part -> part.accept(page));
    return page;
  }

  Report say(String text) {
    forTerminal.add(out -> out.printf("%n%s%n", Printable.line(text)));
    forPage.add(page -> page.paragraph(text));
    return this;
  }

  /** Adds a table, unless it has no rows. */
  Report table(Rows shown) {
    QueryResult table = shown.result();
    if (!table.rows().isEmpty()) {
      forTerminal.add(PrintWriter::println);
      forTerminal.add(out -> TextTable.write(table, "-", out));
      forPage.add(page -> page.table(table));
    }
    return this;
  }

  /** Adds bars or sparklines for the terminal, if the chart can be of that type. */
  Report draw(ChartType type, Supplier<Chart> source) {
    forTerminal.add(
        out -> {
          Chart drawn = source.get();
          if (drawn.type() == type || drawn.alternatives().contains(type)) {
            out.println();
            TextChart.lines(drawn.as(type), WIDTH).forEach(out::println);
          }
        });
    return this;
  }
}
