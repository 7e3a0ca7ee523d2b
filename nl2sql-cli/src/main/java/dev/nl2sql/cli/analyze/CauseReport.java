package dev.nl2sql.cli.analyze;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.Cause;
import dev.nl2sql.analysis.Explanation;
import dev.nl2sql.analysis.Segment;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words what a drill-down found. */
final class CauseReport {
  private static final int SIBLINGS_SHOWN = 5;
  private static final int TREND_STEPS = 28;

  private record Line(String name, Segment segment) {}

  private final Breakdown breakdown;
  private final Explanation explanation;
  private final String measure;
  private final Figures figures;

  CauseReport(Breakdown breakdown, Explanation explanation, String measure) {
    this.breakdown = breakdown;
    this.explanation = explanation;
    this.measure = measure;
    this.figures =
        Figures.like(
            Stream.concat(Stream.of(explanation.total()), explanation.causes().stream())
                .flatMapToDouble(segment -> DoubleStream.of(segment.actual(), segment.expected()))
                .toArray());
  }

  /**
   * Returns the report.
   *
   * @param times the steps of the histories, or none if the expected values were given
   */
  Report report(List<String> times) {
    List<Cause> causes = explanation.causes();
    List<Line> lines = new ArrayList<>(causes.stream().map(CauseReport::line).toList());
    if (!causes.isEmpty()) {
      lines.add(new Line("All the rest", explanation.rest()));
    }
    List<Line> parts = List.copyOf(lines);
    lines.add(new Line("Total", explanation.total()));

    Report report =
        new Report(
            "Drill-down of " + measure,
            finding(times.isEmpty() ? "" : " at " + times.get(times.size() - 1)),
            rows(),
            () -> chart(parts.isEmpty() ? lines : parts));
    ArrayNode array = report.json().putArray("causes");
    for (Cause cause : causes) {
      ArrayNode siblings =
          Rows.put(fill(array.addObject(), cause), "kind", cause.kind()).putArray("siblings");
      cause.siblings().forEach(sibling -> fill(siblings.addObject(), sibling));
    }
    Rows.put(report.json().put("measure", measure), "outcome", explanation.outcome());
    fill(report.json().putObject("total"), explanation.total());
    fill(report.json().putObject("rest"), explanation.rest());
    report.table(table(lines));
    if (!times.isEmpty()) {
      report.draw(ChartType.LINE, () -> trends(parts.isEmpty() ? lines : parts, times));
    } else if (!parts.isEmpty()) {
      report.draw(ChartType.BAR, () -> contributions(parts));
    }
    if (!causes.isEmpty() && !causes.get(0).siblings().isEmpty()) {
      Cause first = causes.get(0);
      report
          .say("Beside " + line(first).name() + ":")
          .table(
              table(
                  first.siblings().stream().limit(SIBLINGS_SHOWN).map(CauseReport::line).toList()));
    }
    return report;
  }

  private String finding(String when) {
    Segment total = explanation.total();
    String change = Figures.change(total.expected(), total.actual());
    String opening =
        "%s is %s%s against an expected %s%s. "
            .formatted(
                measure,
                figures.text(total.actual()),
                when,
                figures.text(total.expected()),
                change.isEmpty() ? "" : " (" + change + ")");
    List<Cause> causes = explanation.causes();
    if (causes.isEmpty()) {
      return opening + "No segment explains it.";
    }
    Cause first = causes.get(0);
    return opening
        + (causes.size() == 1 ? "The cause is " : "The largest of " + causes.size() + " causes is ")
        + line(first).name()
        + (Double.isNaN(first.share())
            ? ""
            : ", with " + Figures.percent(first.share()) + " of the change")
        + (first.kind() == Cause.Kind.MIX
            ? ", more through a changed mix than through changed rates."
            : ".");
  }

  /** A column for each dimension, empty where a cause holds for all of its labels. */
  private Rows rows() {
    Rows rows =
        new Rows(
            Stream.concat(
                    breakdown.dimensions().stream(),
                    Stream.of("actual", "expected", "contribution", "share"))
                .toList());
    for (Cause cause : explanation.causes()) {
      List<@Nullable Object> row = new ArrayList<>();
      breakdown.dimensions().forEach(dimension -> row.add(cause.where().get(dimension)));
      row.addAll(List.of(cause.actual(), cause.expected(), cause.contribution(), cause.share()));
      rows.add(row.toArray());
    }
    return rows;
  }

  private ObjectNode fill(ObjectNode json, Segment segment) {
    if (!segment.where().isEmpty()) {
      segment.where().forEach(json.putObject("where")::put);
    }
    Rows.put(json, "actual", segment.actual());
    Rows.put(json, "expected", segment.expected());
    Rows.put(json, "contribution", segment.contribution());
    Rows.put(json, "share", segment.share());
    if (breakdown.isRatio()) {
      Rows.put(json, "rateEffect", segment.rateEffect());
      Rows.put(json, "mixEffect", segment.mixEffect());
    }
    if (segment.trend().isPresent()) {
      ArrayNode trend = json.putArray("trend");
      Arrays.stream(recent(segment)).forEach(value -> trend.add(Rows.number(value)));
    }
    return json;
  }

  private Rows table(List<Line> lines) {
    Rows table = new Rows("segment", "actual", "expected", "change %", "% of total change");
    for (Line line : lines) {
      Segment segment = line.segment();
      table.add(
          line.name(),
          figures.cell(segment.actual()),
          figures.cell(segment.expected()),
          Figures.percentCell(segment.relativeChange()),
          Figures.percentCell(segment.share()));
    }
    return table;
  }

  private static Chart contributions(List<Line> lines) {
    return Chart.of(
        "segment",
        lines.stream().map(Line::name).toList(),
        ChartSeries.of(
            "Effect on the total",
            lines.stream().map(line -> line.segment().contribution()).toList()));
  }

  private static Chart trends(List<Line> lines, List<String> times) {
    return Chart.of(
        "time",
        times.subList(Math.max(0, times.size() - TREND_STEPS), times.size()),
        lines.stream()
            .filter(line -> line.segment().trend().isPresent())
            .map(line -> ChartSeries.of(line.name(), recent(line.segment())))
            .toArray(ChartSeries[]::new));
  }

  private static Chart chart(List<Line> lines) {
    return Chart.of(
        "segment",
        lines.stream().map(Line::name).toList(),
        ChartSeries.of("actual", lines.stream().map(line -> line.segment().actual()).toList()),
        ChartSeries.of("expected", lines.stream().map(line -> line.segment().expected()).toList()));
  }

  private static double[] recent(Segment segment) {
    double[] values = segment.trend().map(TimeSeries::values).orElse(new double[0]);
    return Arrays.copyOfRange(values, Math.max(0, values.length - TREND_STEPS), values.length);
  }

  private static Line line(Segment segment) {
    return new Line(
        segment.where().entrySet().stream()
            .map(entry -> entry.getKey() + " = " + Columns.label(List.of(entry.getValue())))
            .collect(Collectors.joining(" and ")),
        segment);
  }
}
