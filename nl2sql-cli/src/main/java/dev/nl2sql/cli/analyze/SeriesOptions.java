package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeSeries.Gaps;
import dev.nl2sql.analysis.TimeSeries.Repeats;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.text.Counts;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that turn rows into series at regular steps. */
final class SeriesOptions {
  @Mixin private TimeOptions time = new TimeOptions();

  @Option(names = "--no-time", description = "Take the rows as they come, one step apart.")
  private boolean noTime;

  @Option(
      names = "--repeats",
      paramLabel = "HOW",
      description = "What several rows in one step give: their sum, mean or last.")
  private @Nullable Repeats repeats;

  @Option(
      names = "--gaps",
      paramLabel = "MEANING",
      description = "What a step with no row is: unknown (default) or zero.")
  private Gaps gaps = Gaps.UNKNOWN;

  boolean isGiven() {
    return time.isGiven() || noTime || repeats != null || gaps != Gaps.UNKNOWN;
  }

  Timeline timeline(Sheet sheet, LocalDateTime now) {
    if (noTime && time.isGiven()) {
      throw sheet.error("--no-time goes with neither --time nor --step.");
    }
    return noTime ? Timeline.inOrder(null) : time.timeline(sheet, now);
  }

  /** Builds a measure's series. A ratio is that of the sums in each step. */
  TimeSeries series(Sheet sheet, Timeline timeline, Measure measure) {
    if (measure.columns().stream().anyMatch(timeline.columns()::contains)) {
      throw sheet.error("the column of times cannot hold the values too.");
    }
    double[][] parts = measure.read(sheet);
    sheet.note(
        "No value for '" + measure.name() + "'",
        IntStream.range(0, sheet.size()).filter(i -> Double.isNaN(parts[0][i])).boxed().toList());
    Repeats how = repeats != null ? repeats : measure.isRatio() ? Repeats.SUM : Repeats.MEAN;
    TimeSeries series = timeline.series(parts[0], how, gaps);
    series.notes().forEach(note -> sheet.note(note.text()));
    timeline.noteUnfinished(sheet, series);
    if (!measure.isRatio()) {
      checkRepeats(sheet, timeline, series);
      return series;
    }
    double[] ratios = series.values();
    double[] below = timeline.series(parts[1], how, gaps).values();
    int zeros = 0;
    for (int i = 0; i < ratios.length; i++) {
      zeros += below[i] == 0 ? 1 : 0;
      ratios[i] = below[i] == 0 ? Double.NaN : ratios[i] / below[i];
    }
    if (zeros > 0) {
      sheet.note(
          "The ratio is unknown at %s, where %s is zero."
              .formatted(Counts.of(zeros, "step", "steps"), measure.denominator()));
    }
    return series.withValues(ratios);
  }

  /**
   * A stray repeat is a reading sent twice. Many are orders or regions, which only the user knows.
   */
  private void checkRepeats(Sheet sheet, Timeline timeline, TimeSeries series) {
    if (!series.hasTimes()) {
      return;
    }
    int[] rows = new int[series.size()];
    timeline.times().values().stream()
        .filter(Objects::nonNull)
        .forEach(at -> rows[(int) series.indexOf(at)]++);
    long repeated = IntStream.of(rows).filter(count -> count > 1).count();
    if (repeats == null && repeated * 4 > IntStream.of(rows).filter(count -> count > 0).count()) {
      throw sheet.error(
          Counts.of(repeated, "time has", "times have")
              + " several rows. Say what they give with --repeats sum, mean or last.");
    }
    if (repeats == Repeats.SUM) {
      timeline.notePartialPeriods(sheet, series);
    }
  }
}
