package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Correlation;
import dev.nl2sql.analysis.Correlations;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.text.Counts;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "correlate",
    description = "Find which metrics move together beyond trend and season, and which leads.")
final class CorrelationAnalysis implements Analysis {
  private static final int MAX_METRICS = 20;
  private static final int MAX_LAG = 1000;
  private static final double SIGNIFICANCE = 0.01;

  private record Pair(String first, String second, Correlation found) {}

  @Option(
      names = "--values",
      paramLabel = "A,B",
      description = "The columns or ratios, of which every pair is compared. Default: all numbers.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = "--max-lag",
      paramLabel = "N",
      description = "The steps to search each way. Default: 14.")
  private int maxLag = 14;

  @Mixin private SeriesOptions options = new SeriesOptions();

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    Ranges.within("--max-lag", maxLag, 0, MAX_LAG);
    Timeline timeline = options.timeline(sheet, now);
    List<Measure> measures = measures(sheet, timeline);
    List<TimeSeries> series =
        measures.stream().map(m -> options.series(sheet, timeline, m)).toList();
    List<Pair> pairs = compare(sheet, measures, series);

    Rows rows = new Rows("first", "second", "lag", "coefficient", "pValue", "significant", "pairs");
    Rows shown = new Rows("first", "second", "lag", "correlation", "p", "beyond chance");
    for (Pair pair : pairs) {
      Correlation found = pair.found();
      rows.add(
          pair.first(),
          pair.second(),
          found.lag(),
          found.coefficient(),
          found.pValue(),
          found.isSignificant(),
          found.pairs());
      shown.add(
          pair.first(),
          pair.second(),
          found.lag(),
          new Figures(2).cell(found.coefficient()),
          found.pValue() < 0.0001 ? "<0.0001" : String.format(Locale.ROOT, "%.4f", found.pValue()),
          found.isSignificant() ? "yes" : "no");
    }
    Report report =
        new Report(
            "Correlations", finding(pairs.get(0), series.get(0)), rows, () -> chart(pairs.get(0)));
    report.json().set("correlations", rows.json());
    return report
        .draw(ChartType.LINE, () -> lines(timeline, measures, series))
        .table(shown)
        .say(
            "The lag is the steps by which the second follows the first. Moving together does not show that one causes the other.");
  }

  private List<Measure> measures(Sheet sheet, Timeline timeline) {
    List<Measure> measures =
        values.isEmpty()
            ? Columns.amounts(sheet, timeline.columns()).stream().map(Measure::of).toList()
            : Columns.names(sheet, values).stream()
                .map(name -> Measure.named(sheet, "--values", name))
                .distinct()
                .toList();
    if (measures.size() < 2 || measures.size() > MAX_METRICS) {
      throw sheet.error(
          "give --values from 2 to %s columns of numbers, out of %s.%s"
              .formatted(MAX_METRICS, Sheet.list(sheet.columns()), Columns.emptyOnes(sheet)));
    }
    return measures;
  }

  /** Every pair that can be compared, the clearest first. */
  private List<Pair> compare(Sheet sheet, List<Measure> measures, List<TimeSeries> series) {
    int count = measures.size() * (measures.size() - 1) / 2;
    // Of many pairs, some would pass by chance.
    Correlations search =
        Correlations.standard().withMaxLag(maxLag).withSignificance(SIGNIFICANCE / count);
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < measures.size(); i++) {
      for (int j = i + 1; j < measures.size(); j++) {
        String first = measures.get(i).name();
        String second = measures.get(j).name();
        try {
          Correlation found = search.between(bare(series.get(i)), bare(series.get(j)));
          found.notes().forEach(note -> sheet.note(note.text()));
          pairs.add(new Pair(first, second, found));
        } catch (AnalysisException e) {
          if (pairs.isEmpty() && i == measures.size() - 2) {
            throw e;
          }
          sheet.note(first + " and " + second + " were not compared. " + e.getMessage());
        }
      }
    }
    pairs.sort(
        Comparator.comparing((Pair pair) -> !pair.found().isSignificant())
            .thenComparingDouble(pair -> -Math.abs(pair.found().coefficient())));
    return pairs;
  }

  /** Without its notes, which the sheet has already. */
  private static TimeSeries bare(TimeSeries series) {
    return series.slice(0, series.size());
  }

  private static String finding(Pair pair, TimeSeries series) {
    Correlation found = pair.found();
    if (!found.isSignificant()) {
      return "Beyond trend and season, these metrics move together no more than chance would have it.";
    }
    boolean reversed = found.lag() < 0;
    String delay =
        Counts.of(Math.abs(found.lag()), "step", "steps")
            + series.step().map(step -> " of " + step).orElse("");
    return String.format(
        Locale.ROOT,
        "Beyond trend and season, %s moves %s %s%s (correlation %.2f).",
        reversed ? pair.first() : pair.second(),
        found.coefficient() > 0 ? "with" : "against",
        reversed ? pair.second() : pair.first(),
        found.lag() == 0 ? " at the same time" : ", " + delay + " later",
        found.coefficient());
  }

  private static Chart lines(Timeline timeline, List<Measure> measures, List<TimeSeries> series) {
    return Chart.of(
        timeline.name(),
        timeline.axis(series.get(0), 0, series.get(0).size()),
        IntStream.range(0, measures.size())
            .mapToObj(i -> ChartSeries.of(measures.get(i).name(), series.get(i).values()))
            .toArray(ChartSeries[]::new));
  }

  private static Chart chart(Pair pair) {
    return Chart.of(
            "lag",
            pair.found().byLag().keySet().stream().map(String::valueOf).toList(),
            ChartSeries.of("correlation", List.copyOf(pair.found().byLag().values())))
        .withTitle(pair.second() + " after " + pair.first())
        .withHighlights(
            pair.found().isSignificant() ? List.of(String.valueOf(pair.found().lag())) : List.of());
  }
}
