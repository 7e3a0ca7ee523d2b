package dev.nl2sql.assistant.chart;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.QueryResult;
import dev.nl2sql.Session;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.internal.chart.Bands;
import dev.nl2sql.assistant.internal.chart.Choices;
import dev.nl2sql.assistant.internal.chart.Chooser;
import dev.nl2sql.assistant.internal.chart.Drawing;
import dev.nl2sql.assistant.internal.chart.Grafana;
import dev.nl2sql.assistant.internal.chart.ModelChoice;
import dev.nl2sql.assistant.internal.chart.Phrases;
import dev.nl2sql.assistant.internal.chart.Style;
import dev.nl2sql.assistant.internal.chart.VegaLite;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Data, the type of chart that suits it, and the other types that fit. Immutable and thread-safe.
 *
 * <pre>{@code
 * Chart chart = Chart.of(answer.result().orElseThrow(), question);
 * chart.toVegaLite().ifPresent(spec -> send(chart.type(), chart.alternatives(), spec));
 * }</pre>
 *
 * <p>Rows are never added up: each mark is a value of the result. Where a type cannot show all of
 * them, {@link #notes()} says what was left out.
 */
public final class Chart {
  private final Function<Locale, Choices> source;
  private final Choices choices;
  private final Drawing drawing;
  private final Style style;

  private Chart(Function<Locale, Choices> source, Choices choices, ChartType type, Style style) {
    this.source = source;
    this.choices = choices;
    this.drawing = choices.drawing(type);
    this.style = style;
  }

  private static Chart from(Function<Locale, Choices> source, Locale language) {
    Choices choices = source.apply(language);
    return new Chart(source, choices, choices.types().get(0), new Style("", language, Set.of()));
  }

  /** Chooses by the result's shape and the roles of its columns. */
  public static Chart of(QueryResult result) {
    return of(result, "");
  }

  /** Also heeds an English or Chinese question, which sets the language too. */
  public static Chart of(QueryResult result, String question) {
    return from(language -> Chooser.choose(result, question, language), Phrases.language(question));
  }

  /**
   * Charts plain labels and numbers: as a line if the labels are dates, and otherwise as bars in
   * the order given.
   *
   * @param labelName what the labels are, such as "region"
   * @throws IllegalArgumentException without a series, or if one has not one value for each label
   */
  public static Chart of(String labelName, List<String> labels, ChartSeries... series) {
    List<String> names = List.copyOf(labels);
    List<ChartSeries> all = List.of(series);
    if (all.isEmpty()) {
      throw new IllegalArgumentException("A chart needs at least one series");
    }
    for (ChartSeries one : all) {
      if (one.values().size() != names.size()) {
        throw new IllegalArgumentException(
            one.name() + " has " + one.values().size() + " values for " + names.size() + " labels");
      }
    }
    return from(language -> Chooser.choose(labelName, names, all, language), Locale.ENGLISH);
  }

  /**
   * Draws a forecast and its band after the history that it was made from. Of a long history, the
   * chart and its data keep the last 120 steps, or six times the horizon if that is more.
   *
   * @param measure what the values are, such as "revenue"
   */
  public static Chart of(String measure, TimeSeries history, Forecast forecast) {
    return from(language -> Bands.forecast(measure, history, forecast, language), Locale.ENGLISH);
  }

  /**
   * Draws a series within the band of what was expected, with a mark on each step of an anomaly.
   * The chart and its data keep the last 25,000 steps.
   *
   * @param measure what the values are, such as "revenue"
   */
  public static Chart of(String measure, AnomalyReport report) {
    return from(language -> Bands.anomalies(measure, report, language), Locale.ENGLISH);
  }

  /** The chosen type. */
  public ChartType type() {
    return drawing.type();
  }

  /** The other types that fit, best first. */
  public List<ChartType> alternatives() {
    return choices.types().stream().filter(other -> other != type()).toList();
  }

  /**
   * Returns the same data as another type.
   *
   * @throws IllegalArgumentException unless it is this type or one of the alternatives
   */
  public Chart as(ChartType type) {
    return new Chart(source, choices, type, style);
  }

  /**
   * Lets the session's model choose among the types that fit, in one call. It sees the question,
   * the columns' names and roles and the counts of rows and values, but no value. With no model, no
   * alternative, a failed call or an unusable reply, the type stays.
   *
   * @throws dev.nl2sql.sql.PermissionsException if the policy does not admit the user
   */
  public Chart chosenByModel(Session session) {
    return session
        .model()
        .flatMap(model -> ModelChoice.ask(model, choices))
        .map(this::as)
        .orElse(this);
  }

  /** Sets the title, of which there is none by default. */
  public Chart withTitle(String title) {
    requireNonNull(title, "title");
    return new Chart(
        source, choices, type(), new Style(title, style.language(), style.highlights()));
  }

  /** Sets the language of notes, legends and units: Chinese, or English for any other. */
  public Chart withLanguage(Locale language) {
    if (language.equals(style.language())) {
      return this;
    }
    Choices worded = source.apply(language);
    // A cell that reads like one language's word for NULL can change what fits.
    ChartType type = worded.types().contains(type()) ? type() : worded.types().get(0);
    return new Chart(source, worded, type, new Style(title(), language, style.highlights()));
  }

  /** Makes the bars or points with these labels stand out. Other labels are ignored. */
  public Chart withHighlights(Collection<String> labels) {
    return new Chart(
        source, choices, type(), new Style(title(), style.language(), Set.copyOf(labels)));
  }

  /** The title, or empty. */
  public String title() {
    return style.title();
  }

  /** All of the data, whatever the type leaves out. */
  public QueryResult data() {
    return choices.data();
  }

  /**
   * For drawing it yourself: what names each point, bar, slice or column of a heat map, in order
   * and without repeats. Empty for a table.
   */
  public List<String> labels() {
    return drawing.grid().axis().labels();
  }

  /**
   * For drawing it yourself: the lines, sets of bars, rows of a heat map or figures. A scatter has
   * x and then y. A forecast or an anomaly report has the actual values, the expected ones, and the
   * lower and upper bounds. Empty for a table.
   */
  public List<ChartSeries> series() {
    return drawing.grid().series();
  }

  /** The labels that stand out: the anomalies, and those of {@link #withHighlights}. */
  public List<String> highlights() {
    return labels().stream()
        .filter(label -> style.highlights().contains(label) || drawing.marks().contains(label))
        .toList();
  }

  /** Sentences for the reader about what this type leaves out. */
  public List<String> notes() {
    return drawing.notes();
  }

  /** Returns a Vega-Lite 6 specification with the data in it. A table has none. */
  public Optional<String> toVegaLite() {
    return type() == ChartType.TABLE
        ? Optional.empty()
        : Optional.of(VegaLite.write(drawing, style, Set.copyOf(highlights())));
  }

  /** The id of the Grafana panel that shows {@link #toGrafanaFrame()}, such as "timeseries". */
  public String grafanaPanelType() {
    return Grafana.panelType(drawing);
  }

  /**
   * Returns the data as the JSON of one Grafana data frame. Times with no zone are given as UTC.
   */
  public String toGrafanaFrame() {
    return Grafana.frame(drawing, data(), title());
  }

  /** Leaves out the values, so that logging a chart shows no data. */
  @Override
  public String toString() {
    return "Chart[" + type() + ", " + data().rows().size() + " rows]";
  }
}
