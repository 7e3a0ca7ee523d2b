package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.Funnel;
import dev.nl2sql.analysis.FunnelExplanation;
import dev.nl2sql.analysis.FunnelExplanation.Step;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "funnel", description = "Find the step that explains the change at the bottom.")
final class FunnelAnalysis implements Analysis {
  private static final int FEWEST_TO_FORECAST = 4;

  /** A share that reads as over 100% once it is rounded. */
  private static final double MORE_THAN_ALL = 1.0005;

  @Option(
      names = "--steps",
      paramLabel = "COLUMNS",
      description =
          "The column that names each row's step; or a column for each step, top first, to explain the last time.")
  private List<String> steps = new ArrayList<>();

  @Option(
      names = "--actual",
      paramLabel = "X",
      description = "With a row for each step: its count.")
  private @Nullable String actual;

  @Option(names = "--expected", paramLabel = "X", description = "And the count that was expected.")
  private @Nullable String expected;

  @Mixin private SeriesOptions options = new SeriesOptions();

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    List<Column> given = Columns.named(sheet, "--steps", steps);
    FunnelExplanation found =
        (given.size() > 1 ? overTime(sheet, given, now) : byRow(sheet, given)).explain();
    found.notes().forEach(note -> sheet.note(note.text()));

    Figures figures = Figures.like(found.steps().stream().mapToDouble(Step::actual).toArray());
    Rows rows =
        new Rows(
            "step", "actual", "expected", "actualRate", "expectedRate", "contribution", "share");
    Rows shown =
        new Rows("step", "actual", "expected", "rate %", "expected rate %", "effect at the bottom");
    for (Step step : found.steps()) {
      rows.add(
          step.name(),
          step.actual(),
          step.expected(),
          step.actualRate(),
          step.expectedRate(),
          step.contribution(),
          step.share());
      shown.add(
          step.name(),
          figures.cell(step.actual()),
          figures.cell(step.expected()),
          Figures.percentCell(step.actualRate()),
          Figures.percentCell(step.expectedRate()),
          figures.cell(step.contribution()));
    }
    Report report = new Report("Funnel", finding(found, figures), rows, () -> chart(found.steps()));
    Rows.put(report.json(), "cause", found.cause().map(Step::name).orElse(null));
    Rows.put(report.json(), "change", found.change()).set("steps", rows.json());
    return report.table(shown).draw(ChartType.BAR, () -> effects(found.steps()));
  }

  private Funnel byRow(Sheet sheet, List<Column> given) {
    if (given.isEmpty()
        && actual == null
        && sheet.columns().stream().anyMatch(Column::holdsTimes)) {
      throw sheet.error(
          "give --steps the funnel's columns, top first, out of "
              + Sheet.list(sheet.columns())
              + ".");
    }
    if (options.isGiven()) {
      throw sheet.error("options about times need --steps with a column for each step.");
    }
    Comparison comparison = Comparison.of(sheet, actual, expected, given);
    if (comparison.actual().isRatio()) {
      throw sheet.error("a funnel takes counts, and works out their ratios itself.");
    }
    Column names =
        given.isEmpty()
            ? Columns.only(
                sheet, Columns.labels(sheet, comparison.columns()), "the steps", "--steps")
            : given.get(0);
    double[] is = counts(sheet, comparison.actual().amount());
    double[] was = counts(sheet, comparison.expected().amount());
    Funnel.Builder funnel = Funnel.builder();
    for (int row = 0; row < sheet.size(); row++) {
      funnel.step(names.cell(row), is[row], was[row]);
    }
    return funnel.build();
  }

  private static double[] counts(Sheet sheet, Column column) {
    double[] counts = sheet.numbers(column);
    for (int row = 0; row < counts.length; row++) {
      if (!(counts[row] >= 0)) {
        throw sheet.badCell(row, column, "is not a count, and every step needs one.");
      }
    }
    return counts;
  }

  private Funnel overTime(Sheet sheet, List<Column> columns, LocalDateTime now) {
    if (actual != null || expected != null) {
      throw sheet.error("with a column for each step, leave out --actual and --expected.");
    }
    Timeline timeline = options.timeline(sheet, now);
    Funnel.Builder funnel = Funnel.builder();
    for (Column column : columns) {
      TimeSeries series = options.series(sheet, timeline, Measure.of(column));
      int last = series.size() - 1;
      if (last == 0) {
        throw new AnalysisException(
            AnalysisException.Reason.TOO_SHORT, "A funnel needs an earlier time to compare with.");
      }
      boolean forecast = last >= FEWEST_TO_FORECAST;
      sheet.note(
          "%s was compared with %s."
              .formatted(
                  timeline.label(series, last),
                  forecast
                      ? "a forecast from the " + last + " times before"
                      : timeline.label(series, last - 1)));
      double usual =
          forecast
              ? Math.max(0, Forecaster.standard().forecast(series.slice(0, last), 1).expected()[0])
              : series.value(last - 1);
      funnel.step(column.name(), series.value(last), usual);
    }
    return funnel.build();
  }

  private static String finding(FunnelExplanation found, Figures figures) {
    Step bottom = found.steps().get(found.steps().size() - 1);
    String opening =
        "%s is %s against an expected %s."
            .formatted(
                bottom.name(), figures.text(bottom.actual()), figures.text(bottom.expected()));
    return opening + found.cause().map(step -> " " + blame(step, figures)).orElse("");
  }

  private static String blame(Step step, Figures figures) {
    boolean rates = Double.isFinite(step.actualRate()) && Double.isFinite(step.expectedRate());
    return "The %s %s explains %s of that: it is %s, not %s.%s"
        .formatted(
            rates ? "rate into" : "volume at",
            step.name(),
            Figures.percent(step.share()),
            rates ? Figures.percent(step.actualRate()) : figures.text(step.actual()),
            rates ? Figures.percent(step.expectedRate()) : figures.text(step.expected()),
            step.share() > MORE_THAN_ALL ? " Other steps moved the opposite way." : "");
  }

  private static Chart effects(List<Step> steps) {
    return Chart.of(
        "step",
        steps.stream().map(Step::name).toList(),
        ChartSeries.of("Effect at the bottom", steps.stream().map(Step::contribution).toList()));
  }

  private static Chart chart(List<Step> steps) {
    return Chart.of(
        "step",
        steps.stream().map(Step::name).toList(),
        ChartSeries.of("actual", steps.stream().map(Step::actual).toList()),
        ChartSeries.of("expected", steps.stream().map(Step::expected).toList()));
  }
}
