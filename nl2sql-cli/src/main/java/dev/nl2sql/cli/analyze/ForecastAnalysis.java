package dev.nl2sql.cli.analyze;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "forecast", description = "Say how a series will go on, with intervals.")
final class ForecastAnalysis implements Analysis {
  private static final int RECENT_STEPS = 48;

  @Option(
      names = "--value",
      paramLabel = "X[/Y]",
      description = "The column, or ratio, to forecast.")
  private @Nullable String value;

  @Option(
      names = "--horizon",
      paramLabel = "N",
      description =
          "The steps to forecast. Default: 14 days, or else 12 steps; fewer for a short series.")
  private @Nullable Integer horizon;

  @Option(
      names = "--level",
      paramLabel = "PERCENT",
      description = "The share of outcomes that the intervals should hold. Default: 95.")
  private double level = 95;

  @Option(
      names = "--seasons",
      paramLabel = "N",
      split = ",",
      description = "The lengths of the seasons, in steps. Default: detected.")
  private @Nullable List<Integer> seasons;

  @Mixin private SeriesOptions options = new SeriesOptions();

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    Timeline timeline = options.timeline(sheet, now);
    Measure measure = Measure.value(sheet, value, timeline.columns());
    TimeSeries series = options.series(sheet, timeline, measure);
    Forecast forecast = Forecaster.standard().forecast(request(series).withMetric(measure.name()));
    forecast.notes().forEach(note -> sheet.note(note.text()));

    Figures figures = Figures.like(series.values());
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    Rows rows = new Rows("time", "expected", "lower", "upper");
    Rows shown = new Rows(timeline.name(), "expected", "lower", "upper");
    for (int i = 0; i < expected.length; i++) {
      rows.add(timeline.at(series, series.size() + i), expected[i], lower[i], upper[i]);
      shown.add(
          timeline.label(series, series.size() + i),
          figures.cell(expected[i]),
          figures.cell(lower[i]),
          figures.cell(upper[i]));
    }
    int last = expected.length - 1;
    String finding =
        "%s is expected to be %s at %s, and with %s confidence from %s to %s."
            .formatted(
                measure.name(),
                figures.text(expected[last]),
                timeline.label(series, series.size() + last),
                Figures.percent(forecast.level()),
                figures.text(lower[last]),
                figures.text(upper[last]));
    Report report =
        new Report(
            "Forecast of " + measure.name(),
            finding,
            rows,
            () -> Chart.of(measure.name(), series, forecast));
    ObjectNode json = report.json().put("measure", measure.name()).put("level", forecast.level());
    json.set("forecast", rows.json());
    forecast.seasonalPeriods().forEach(json.putArray("seasonalPeriods")::add);
    forecast.methods().forEach(json.putArray("methods")::add);
    return report
        .draw(ChartType.LINE, () -> continued(measure, timeline, series, expected))
        .table(shown)
        .say("From " + timeline.describe(series) + "." + describe(forecast));
  }

  /** The recent values and then the forecast, which is marked, as one line. */
  private static Chart continued(
      Measure measure, Timeline timeline, TimeSeries series, double[] expected) {
    int from = Math.max(0, series.size() - RECENT_STEPS);
    int to = series.size() + expected.length;
    double[] values =
        DoubleStream.concat(Arrays.stream(series.values()).skip(from), Arrays.stream(expected))
            .toArray();
    return Chart.of(
            timeline.name(),
            timeline.axis(series, from, to),
            ChartSeries.of(measure.name(), values))
        .withHighlights(timeline.axis(series, series.size(), to));
  }

  private ForecastRequest request(TimeSeries series) {
    int usual = series.step().filter(TimeStep.DAY::equals).isPresent() ? 14 : 12;
    int steps = horizon != null ? horizon : Math.max(1, Math.min(usual, series.size() / 3));
    Ranges.within("--horizon", steps, 1, ForecastRequest.MAX_HORIZON);
    if (!(level > 0 && level < 100) || level == 1) {
      throw new ConfigurationException("--level is out of range; give a percentage such as 80.");
    }
    if (seasons != null && seasons.stream().anyMatch(length -> length < 2)) {
      throw new ConfigurationException("--seasons takes lengths of 2 steps or more.");
    }
    ForecastRequest request =
        ForecastRequest.of(series, steps).withLevel(level < 1 ? level : level / 100);
    return seasons == null ? request : request.withSeasonalPeriods(seasons);
  }

  private static String describe(Forecast forecast) {
    String periods =
        forecast.seasonalPeriods().stream()
            .map(String::valueOf)
            .collect(Collectors.joining(" and "));
    return (periods.isEmpty()
            ? " No season was found."
            : " It repeats every " + periods + " steps.")
        + " Methods: "
        + String.join(", ", forecast.methods())
        + ".";
  }
}
