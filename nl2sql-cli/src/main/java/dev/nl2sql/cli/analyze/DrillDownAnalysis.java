package dev.nl2sql.cli.analyze;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.DrillDown;
import dev.nl2sql.analysis.Explanation;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeSeries.Gaps;
import dev.nl2sql.analysis.TimeSeries.Repeats;
import dev.nl2sql.cli.option.Ranges;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Labels;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.text.Counts;
import dev.nl2sql.internal.json.ValueText;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Explains a difference from given expected values, or from the forecast of earlier rows. */
@Command(
    name = "drill-down",
    description = "Find the segments that explain why a total is not as expected.")
public final class DrillDownAnalysis implements Analysis {
  /** The searches that {@code --method} offers. */
  public enum Method {
    STANDARD,
    ADTRIBUTOR,
    HOTSPOT
  }

  @Option(names = "--dimensions", paramLabel = "A,B", description = "The columns to split by.")
  private List<String> dimensions = new ArrayList<>();

  @Option(
      names = "--actual",
      paramLabel = "X[/Y]",
      description = "The column, or ratio, of what happened.")
  private @Nullable String actual;

  @Option(
      names = "--expected",
      paramLabel = "X[/Y]",
      description = "The same for what was expected. Without it, earlier times give a forecast.")
  private @Nullable String expected;

  @Mixin private TimeOptions time = new TimeOptions();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "The time to explain. Default: the last.")
  private @Nullable String at;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "standard (default), adtributor or hotspot.")
  private Method method = Method.STANDARD;

  @Option(
      names = "--max-causes",
      paramLabel = "N",
      description = "The most causes to name. Default: 10.")
  private int maxCauses = 10;

  DrillDownAnalysis() {}

  @Override
  public Report of(Sheet sheet, LocalDateTime now) {
    Ranges.positive("--max-causes", maxCauses);
    List<Column> given = Columns.named(sheet, "--dimensions", dimensions);
    boolean timed = time.isGiven() || at != null;
    if (timed && expected != null) {
      throw new ConfigurationException(
          "--time, --step and --at are for a forecast of the expected values; leave out --expected or them.");
    }
    if (timed
        || (expected == null
            && !Comparison.isOffered(sheet)
            && sheet.columns().stream().anyMatch(c -> !given.contains(c) && c.holdsTimes()))) {
      return overTime(sheet, given, now);
    }
    Comparison comparison = Comparison.of(sheet, actual, expected, given);
    List<Column> columns = dimensions(sheet, given, comparison.columns());
    return report(
        sheet, Breakdowns.compared(sheet, columns, comparison), comparison.actual(), List.of());
  }

  private Report overTime(Sheet sheet, List<Column> given, LocalDateTime now) {
    Timeline timeline = time.timeline(sheet, now);
    TimeSeries all = timeline.series(new double[sheet.size()], Repeats.SUM, Gaps.ZERO);
    if (!all.hasTimes()) {
      throw sheet.error("give --expected, or --time with a column of dates.");
    }
    List<Column> taken = new ArrayList<>(timeline.columns());
    taken.addAll(given);
    Measure measure =
        actual != null
            ? Measure.named(sheet, "--actual", actual)
            : Measure.of(
                Columns.only(sheet, Columns.amounts(sheet, taken), "the values", "--actual"));
    List<Column> used = new ArrayList<>(timeline.columns());
    used.addAll(measure.columns());
    int last = index(sheet, timeline, all);
    timeline.notePartialPeriods(sheet, all);
    TimeSeries steps = all.slice(0, last + 1);
    timeline.noteUnfinished(sheet, steps);
    sheet.note(
        "The expected values are forecasts from the %s before; a segment with no row at a time counts as zero."
            .formatted(Counts.of(last, "step", "steps")));
    Breakdown breakdown =
        Breakdowns.overTime(sheet, dimensions(sheet, given, used), measure, timeline, steps);
    return report(sheet, breakdown, measure, timeline.axis(steps, 0, steps.size()));
  }

  private int index(Sheet sheet, Timeline timeline, TimeSeries all) {
    String wanted = at;
    int last = all.size() - 1;
    if (wanted == null) {
      return last;
    }
    return IntStream.rangeClosed(0, last)
        .filter(
            i ->
                timeline.label(all, i).equals(wanted)
                    || ValueText.of(timeline.at(all, i)).equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                sheet.error(
                    "--at is none of the times, which go from '%s' to '%s'."
                        .formatted(timeline.label(all, 0), timeline.label(all, last))));
  }

  /** A further column of numbers could be a dimension or another figure, so it stops the guess. */
  private List<Column> dimensions(Sheet sheet, List<Column> given, List<Column> used) {
    if (given.stream().anyMatch(used::contains)) {
      throw sheet.error("a column of --dimensions cannot hold the values or times too.");
    }
    if (!given.isEmpty()) {
      given.forEach(column -> Labels.check(sheet, column));
      // A caller looks for the names that it gave, however the header spells them.
      List<String> names = Columns.names(sheet, dimensions);
      return IntStream.range(0, given.size())
          .mapToObj(i -> given.get(i).as(names.get(i).strip()))
          .toList();
    }
    List<Column> labels = Columns.labels(sheet, used);
    if (labels.isEmpty() || !Columns.amounts(sheet, used).isEmpty()) {
      throw sheet.error(
          "give --dimensions the columns to split by, out of " + Sheet.list(sheet.columns()) + ".");
    }
    labels.forEach(column -> Labels.check(sheet, column));
    return labels;
  }

  private Report report(Sheet sheet, Breakdown breakdown, Measure measure, List<String> times) {
    DrillDown search =
        switch (method) {
          case STANDARD -> DrillDown.standard();
          case ADTRIBUTOR -> DrillDown.adtributor();
          case HOTSPOT -> DrillDown.hotSpot();
        };
    Explanation explanation = search.withMaxCauses(maxCauses).explain(breakdown);
    explanation.notes().forEach(note -> sheet.note(note.text()));
    if (method == Method.STANDARD
        && explanation.outcome() == Explanation.Outcome.NOTHING_STANDS_OUT
        && explanation.total().change() != 0) {
      sheet.note("--method adtributor lists the main contributors, with no test for noise.");
    }
    return new CauseReport(breakdown, explanation, measure.name()).report(times);
  }
}
