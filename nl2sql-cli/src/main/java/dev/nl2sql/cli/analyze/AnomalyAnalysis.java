package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.Anomalies;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Sensitivity;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "anomalies", description = "Find spikes, dips and level shifts in a series.")
final class AnomalyAnalysis implements Analysis {
  @Option(names = "--value", paramLabel = "X[/Y]", description = "The column, or ratio, to search.")
  private @Nullable String value;

  @Option(
      names = "--sensitivity",
      paramLabel = "LEVEL",
      description = "low, normal (default) or high.")
  private Sensitivity sensitivity = Sensitivity.NORMAL;

  @Mixin private SeriesOptions options = new SeriesOptions();

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    Timeline timeline = options.timeline(sheet, now);
    Measure measure = Measure.value(sheet, value, timeline.columns());
    TimeSeries series = options.series(sheet, timeline, measure);
    AnomalyReport found = Anomalies.standard().withSensitivity(sensitivity).in(series);
    found.notes().forEach(note -> sheet.note(note.text()));

    Figures figures = Figures.like(series.values());
    Rows rows =
        new Rows(
            "start",
            "end",
            "kind",
            "direction",
            "actual",
            "expected",
            "lower",
            "upper",
            "severity",
            "score",
            "ongoing");
    Rows shown = new Rows("from", "to", "kind", "actual", "expected", "lower", "upper", "severity");
    for (Anomaly one : found.anomalies()) {
      rows.add(
          timeline.at(series, one.startIndex()),
          timeline.at(series, one.endIndex()),
          one.kind(),
          one.direction(),
          one.actual(),
          one.expected(),
          one.lower(),
          one.upper(),
          one.severity(),
          one.score(),
          one.isOngoing());
      shown.add(
          timeline.label(series, one.startIndex()),
          one.isOngoing()
              ? "ongoing"
              : one.endIndex() == one.startIndex() ? "" : timeline.label(series, one.endIndex()),
          kind(one),
          figures.cell(one.actual()),
          figures.cell(one.expected()),
          figures.cell(one.lower()),
          figures.cell(one.upper()),
          one.severity());
    }
    String name = measure.name();
    Report report =
        new Report(
            "Anomalies in " + name,
            finding(name, found, timeline, figures),
            rows,
            () -> Chart.of(name, found));
    report.json().put("measure", name).set("anomalies", rows.json());
    return report
        .draw(ChartType.LINE, () -> sparkline(name, found, timeline))
        .table(shown)
        .say("From " + timeline.describe(series) + ".");
  }

  private static String finding(
      String name, AnomalyReport found, Timeline timeline, Figures figures) {
    List<Anomaly> all = found.anomalies();
    if (all.isEmpty()) {
      return "No anomaly was found in " + name + ".";
    }
    Anomaly worst = Collections.max(all, Comparator.comparingDouble(Anomaly::score));
    String start = timeline.label(found.series(), worst.startIndex());
    return "%s has %s: %s %s, %s against an expected %s."
        .formatted(
            name,
            all.size() == 1 ? "one anomaly" : all.size() + " anomalies. The clearest",
            (worst.kind() == Anomaly.Kind.UNUSUAL_PATTERN ? "an " : "a ") + kind(worst),
            worst.endIndex() == worst.startIndex()
                ? "at " + start
                : "from " + start + " to " + timeline.label(found.series(), worst.endIndex()),
            (worst.endIndex() == worst.startIndex() ? "" : "on average ")
                + figures.text(worst.actual()),
            figures.text(worst.expected()));
  }

  private static Chart sparkline(String name, AnomalyReport found, Timeline timeline) {
    TimeSeries series = found.series();
    List<String> labels = timeline.axis(series, 0, series.size());
    return Chart.of(timeline.name(), labels, ChartSeries.of(name, series.values()))
        .withHighlights(
            found.anomalies().stream()
                .flatMap(one -> labels.subList(one.startIndex(), one.endIndex() + 1).stream())
                .toList());
  }

  private static String kind(Anomaly anomaly) {
    return anomaly.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
