package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.TimeStep;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import dev.nl2sql.cli.sheet.Times;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say when each row is. */
public final class TimeOptions {
  private static final double UNEVEN_MONTHS = 31.0 / 28 + 0.01;

  /** The periods that {@code --step} offers. */
  public enum Step {
    MINUTE,
    HOUR,
    DAY,
    BUSINESS_DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    TimeStep length() {
      return switch (this) {
        case MINUTE -> TimeStep.MINUTE;
        case HOUR -> TimeStep.HOUR;
        case DAY -> TimeStep.DAY;
        case BUSINESS_DAY -> TimeStep.BUSINESS_DAY;
        case WEEK -> TimeStep.WEEK;
        case MONTH -> TimeStep.MONTH;
        case QUARTER -> TimeStep.QUARTER;
        case YEAR -> TimeStep.YEAR;
      };
    }
  }

  @Option(names = "--time", paramLabel = "COLUMN", description = "The column of times.")
  private @Nullable String time;

  @Option(
      names = "--step",
      paramLabel = "PERIOD",
      description =
          "Group by minute, hour, day, business-day, week, month, quarter or year. Default: the rows' own spacing.")
  private @Nullable Step step;

  boolean isGiven() {
    return time != null || step != null;
  }

  /** Finds and reads the column of times. */
  Timeline timeline(Sheet sheet, LocalDateTime now) {
    Column column = column(sheet);
    if (column == null || column.countsRows()) {
      if (step != null) {
        throw sheet.error("--step needs a column of times.");
      }
      sheet.note("There are no times, so the rows were taken as they come, one step apart.");
      return Timeline.inOrder(column);
    }
    Times times = sheet.times(column);
    sheet.note(
        "Left out for want of a time",
        IntStream.range(0, sheet.size())
            .filter(i -> times.values().get(i) == null)
            .boxed()
            .toList());
    if (step != null && isTooShort(step.length(), times)) {
      throw sheet.error(
          "the rows are further apart than %s, and --step cannot divide them. Give a longer one, or leave it out."
              .formatted(step.length()));
    }
    return new Timeline(column, times, step == null ? null : step.length(), now);
  }

  /** Scattered events may leave most steps empty, but months hold no days, and dates no hours. */
  private static boolean isTooShort(TimeStep step, Times times) {
    List<LocalDateTime> distinct =
        times.values().stream().filter(Objects::nonNull).distinct().sorted().toList();
    if (distinct.size() < 3) {
      return false;
    }
    double[] distances =
        IntStream.range(1, distinct.size())
            .mapToDouble(i -> Duration.between(distinct.get(i - 1), distinct.get(i)).toSeconds())
            .sorted()
            .toArray();
    boolean regular = distances[distances.length / 2] <= UNEVEN_MONTHS * distances[0];
    boolean dates = distinct.stream().allMatch(at -> at.toLocalTime().equals(LocalTime.MIDNIGHT));
    return distances[0] >= 2 * step.duration().toSeconds()
        && (regular || (dates && step.duration().toDays() == 0));
  }

  private @Nullable Column column(Sheet sheet) {
    if (time != null) {
      return sheet.column("--time", time);
    }
    List<Column> candidates = sheet.columns().stream().filter(Column::holdsTimes).toList();
    Column first = sheet.columns().get(0);
    if (candidates.isEmpty() && sheet.columns().size() == 1) {
      return null;
    }
    return candidates.isEmpty() && (first.countsRows() || first.ascendsLikeTimes())
        ? first
        : Columns.only(sheet, candidates, "the times", "--time");
  }
}
