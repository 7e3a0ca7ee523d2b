package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeSeries.Gaps;
import dev.nl2sql.analysis.TimeSeries.Repeats;
import dev.nl2sql.analysis.TimeStep;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.sheet.Times;
import dev.nl2sql.cli.text.Counts;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * When the rows are, and how a step of their series is written.
 *
 * @param times with no values if the rows are only in order
 * @param period what the rows are grouped by, unless it is their own spacing
 */
record Timeline(
    @Nullable Column column, Times times, @Nullable TimeStep period, LocalDateTime now) {
  private static final int SHORTEST_MONTH = 28;

  /** Rows that are one step apart, perhaps with a column that numbers them. */
  static Timeline inOrder(@Nullable Column numbers) {
    return new Timeline(numbers, new Times(List.of(), null), null, LocalDateTime.MIN);
  }

  /** Puts one value for each row onto regular steps. */
  TimeSeries series(double[] values, Repeats repeats, Gaps gaps) {
    if (times.values().isEmpty()) {
      return TimeSeries.of(values);
    }
    TimeSeries.Builder builder = TimeSeries.builder().repeats(repeats).gaps(gaps);
    if (period != null) {
      builder.step(period);
    }
    for (int row = 0; row < values.length; row++) {
      LocalDateTime at = times.values().get(row);
      if (at != null) {
        builder.add(at, values[row]);
      }
    }
    return builder.build();
  }

  /** Today's orders, or this month's, are still coming in. */
  void noteUnfinished(Sheet sheet, TimeSeries series) {
    int last = series.size() - 1;
    if (series.hasTimes()
        && step(series).toDays() > 0
        && !now.isBefore(series.time(last))
        && now.isBefore(series.time(last + 1))) {
      sheet.note(label(series, last) + " is not over yet, so its value may be incomplete.");
    }
  }

  /** The sum of half a month looks like a collapse. */
  void notePartialPeriods(Sheet sheet, TimeSeries series) {
    if (period == null || series.size() < 3) {
      return;
    }
    int[] counts = new int[series.size()];
    times.values().stream()
        .filter(Objects::nonNull)
        .distinct()
        .forEach(at -> counts[(int) series.indexOf(at)]++);
    int usual = IntStream.of(counts).sorted().toArray()[counts.length / 2];
    for (int end : List.of(0, counts.length - 1)) {
      if (counts[end] < 0.9 * usual) {
        sheet.note(
            "%s has %s of the usual %s times, so its sum may be incomplete."
                .formatted(label(series, end), counts[end], usual));
      }
    }
  }

  List<Column> columns() {
    return column == null ? List.of() : List.of(column);
  }

  String name() {
    return column == null ? "step" : column.name();
  }

  /** A step as a value: its number, its date, or its time with the offset that the rows had. */
  Object at(TimeSeries series, int index) {
    if (!series.hasTimes()) {
      return index + (column == null ? 1 : Long.parseLong(column.cell(0)));
    }
    LocalDateTime time = series.time(index);
    if (step(series).toDays() > 0 && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return time.toLocalDate();
    }
    ZoneOffset offset = times.offset();
    return offset == null ? time : time.atOffset(offset);
  }

  /** A step for people, as short as its length allows. */
  String label(TimeSeries series, int index) {
    String text = at(series, index).toString();
    if (!series.hasTimes()) {
      return "step " + text;
    }
    LocalDateTime time = series.time(index);
    long days = step(series).toDays();
    if (days > SHORTEST_MONTH && time.getDayOfMonth() == 1 && !text.contains("T")) {
      return days >= 365 && time.getMonthValue() == 1
          ? String.valueOf(time.getYear())
          : String.format(Locale.ROOT, "%d-%02d", time.getYear(), time.getMonthValue());
    }
    return text.replace('T', ' ');
  }

  /** The steps from one index up to another, for a chart. */
  List<String> axis(TimeSeries series, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> series.hasTimes() ? label(series, i) : at(series, i).toString())
        .toList();
  }

  /** Such as "120 values, 1 day apart, 2024-01-01 to 2024-04-29". */
  String describe(TimeSeries series) {
    return Counts.of(series.knownCount(), "value", "values")
        + series
            .step()
            .map(
                step ->
                    ", %s apart, %s to %s"
                        .formatted(step, label(series, 0), label(series, series.size() - 1)))
            .orElse("");
  }

  private static Duration step(TimeSeries series) {
    return series.step().orElseThrow().duration();
  }
}
