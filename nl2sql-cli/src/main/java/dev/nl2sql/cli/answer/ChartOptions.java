package dev.nl2sql.cli.answer;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Session;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.text.Printable;
import dev.nl2sql.cli.text.TextChart;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that draw an answer, in the terminal or in a page. */
public final class ChartOptions {
  private static final String AUTO = "auto";
  private static final String MODEL = "model";
  private static final String NONE = "none";
  private static final int DEFAULT_WIDTH = 80;

  @Option(
      names = "--chart",
      paramLabel = "TYPE",
      description =
          "auto, model (not for sql), none, or figure, line, bar, pie, heat-map, scatter or table."
              + " Default: auto in a terminal and in a page.")
  private @Nullable String choice;

  @Mixin private HtmlOption html = new HtmlOption();

  /** Refuses what cannot work, before any work is done. */
  public void check(boolean hasOneResult, boolean hasModel) {
    if (!hasOneResult && (html.isGiven() || choice != null)) {
      throw new ConfigurationException(
          "--html and --chart show one result, so they go with neither --batch nor --check.");
    }
    if (!List.of(AUTO, MODEL, NONE).contains(choice()) && type().isEmpty()) {
      throw new ConfigurationException(
          "There is no chart '"
              + choice
              + "'; give --chart auto, model, none, "
              + names(Arrays.stream(ChartType.values()))
              + ".");
    }
    if (choice().equals(MODEL) && !hasModel) {
      throw new ConfigurationException("This command calls no model; use --chart auto.");
    }
    html.check();
  }

  /**
   * Draws an answer on standard error, so that standard output stays the same for scripts.
   *
   * @param question what was asked, or empty for SQL
   */
  public void show(
      Answer answer, String question, Session session, Format format, Console console) {
    show(answer, question, result -> Chart.of(result, question), session, format, console);
  }

  /** Draws an answer with the chart that {@code suggested} gives, unless --chart names another. */
  public void show(
      Answer answer,
      String question,
      Function<QueryResult, Chart> suggested,
      Session session,
      Format format,
      Console console) {
    boolean inTerminal = drawsInTerminal(format, console);
    if (!inTerminal && !html.isGiven()) {
      return;
    }
    if (answer.result().isEmpty()) {
      if (html.isGiven()) {
        console.tell("There is no result, so no page was written.");
      }
      return;
    }
    HtmlPage.Builder page = HtmlPage.builder(question.isEmpty() ? "Query result" : question);
    if (choice().equals(NONE)) {
      page.answer(answer);
    } else {
      Chart chart = choose(suggested.apply(answer.result().orElseThrow()), session, console);
      page.answer(answer, chart);
      if (inTerminal) {
        draw(chart, "", console);
      }
    }
    if (html.isGiven()) {
      html.write(page.build(), console);
    }
  }

  /** Draws the charts of an analysis, whose types are its own, and saves its page. */
  public void show(
      dev.nl2sql.assistant.Reply reply, String message, Format format, Console console) {
    if (drawsInTerminal(format, console) && !choice().equals(NONE)) {
      reply.charts().forEach(chart -> draw(chart, chart.title(), console));
    }
    if (html.isGiven()) {
      html.write(reply.toPage(message), console);
    }
  }

  private boolean drawsInTerminal(Format format, Console console) {
    boolean watched =
        format == Format.TABLE
            && console.isTerminal(Console.Stream.OUT)
            && console.isTerminal(Console.Stream.ERR);
    return watched || (choice != null && !html.isGiven());
  }

  private static void draw(Chart chart, String title, Console console) {
    List<String> lines = TextChart.lines(chart, width(console));
    if (!lines.isEmpty()) {
      console.tell(
          (title.isEmpty() ? "" : "\n" + Printable.line(title)) + "\n" + String.join("\n", lines));
    }
  }

  private Chart choose(Chart chart, Session session, Console console) {
    if (choice().equals(MODEL)) {
      return chart.chosenByModel(session);
    }
    ChartType wanted = type().orElse(chart.type());
    if (wanted == chart.type() || chart.alternatives().contains(wanted)) {
      return chart.as(wanted);
    }
    console.tell(
        "Warning: --chart "
            + name(wanted)
            + " does not fit this result. What fits: "
            + names(Stream.concat(Stream.of(chart.type()), chart.alternatives().stream()))
            + ".");
    return chart;
  }

  private String choice() {
    return choice == null ? AUTO : choice.toLowerCase(Locale.ROOT);
  }

  private Optional<ChartType> type() {
    return Arrays.stream(ChartType.values())
        .filter(
            type -> type.name().replace("_", "").equalsIgnoreCase(choice().replaceAll("[-_ ]", "")))
        .findFirst();
  }

  private static String names(Stream<ChartType> types) {
    return types.map(ChartOptions::name).collect(joining(", "));
  }

  private static String name(ChartType type) {
    return type.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static int width(Console console) {
    String columns = console.environment().getOrDefault("COLUMNS", "");
    return columns.matches("\\d{2,3}") ? Integer.parseInt(columns) : DEFAULT_WIDTH;
  }
}
