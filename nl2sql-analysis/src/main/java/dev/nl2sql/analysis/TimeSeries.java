package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values at regular steps, oldest first; {@code NaN} stands for an unknown value. Times are those
 * of the wall clock. A series has from one to {@value #MAX_SIZE} steps, with values within ±1e100,
 * and is immutable.
 */
public final class TimeSeries {
  /** The most steps in a series, gaps included. */
  public static final int MAX_SIZE = 1_000_000;

  /** How values that fall on the same step become one. Releases may add more. */
  public enum Repeats {
    /** Their mean. */
    MEAN,
    /** Their sum. */
    SUM,
    /** The value that was added last. */
    LAST
  }

  /**
   * What a step with no value means. A value given as {@code NaN} is always unknown. Releases may
   * add more.
   */
  public enum Gaps {
    /** Nobody knows what the value was. */
    UNKNOWN,
    /** Nothing happened, as when a query groups orders by day. */
    ZERO
  }

  private final @Nullable TimeGrid grid;
  private final double[] values;
  private final List<Note> notes;

  private TimeSeries(@Nullable TimeGrid grid, double[] values, List<Note> notes) {
    checkSize(values.length);
    for (double value : values) {
      Magnitude.check(value, () -> "A value of the series");
    }
    this.grid = grid;
    this.values = values;
    this.notes = List.copyOf(notes);
  }

  /** Evenly spaced values with no times. */
  public static TimeSeries of(double... values) {
    return new TimeSeries(null, values.clone(), List.of());
  }

  /** Values a step apart, starting at {@code first}. */
  public static TimeSeries of(LocalDateTime first, TimeStep step, double... values) {
    TimeGrid grid = new TimeGrid(first, requireNonNull(step, "step"), first.getDayOfMonth(), false);
    return new TimeSeries(grid, values.clone(), List.of());
  }

  /** Times and their values in any order, with the {@linkplain Builder builder}'s defaults. */
  public static TimeSeries of(List<LocalDateTime> times, double[] values) {
    if (times.size() != values.length) {
      throw new AnalysisException(
          Reason.MISMATCHED,
          "There are " + times.size() + " times but " + values.length + " values.");
    }
    Builder builder = builder();
    int i = 0;
    for (LocalDateTime time : times) {
      builder.add(time, values[i++]);
    }
    return builder.build();
  }

  /** Starts a series from observations that may be unsorted, repeated or irregular. */
  public static Builder builder() {
    return new Builder();
  }

  /** The number of steps, with unknown values. */
  public int size() {
    return values.length;
  }

  /** The number of values that are not {@code NaN}. */
  public int knownCount() {
    return (int) Arrays.stream(values).filter(value -> !Double.isNaN(value)).count();
  }

  /** The value at an index, which is {@code NaN} if it is unknown. */
  public double value(int index) {
    return values[index];
  }

  /** A copy of the values. */
  public double[] values() {
    return values.clone();
  }

  /** False for a series that was made of values alone. */
  public boolean hasTimes() {
    return grid != null;
  }

  /** The step; empty if the series has no times. */
  public Optional<TimeStep> step() {
    return Optional.ofNullable(grid).map(TimeGrid::step);
  }

  /** The time of each value; empty if the series has no times. */
  public List<LocalDateTime> times() {
    return hasTimes() ? IntStream.range(0, size()).mapToObj(this::time).toList() : List.of();
  }

  /**
   * The time at an index, which may lie before or after the series.
   *
   * @throws IllegalStateException if the series has no times
   */
  public LocalDateTime time(int index) {
    return grid().time(index);
  }

  /**
   * The index that a time falls on, which may lie before or after the series.
   *
   * @throws IllegalStateException if the series has no times
   */
  public long indexOf(LocalDateTime time) {
    return grid().index(time);
  }

  /** The steps from one index up to, but without, another. The notes are not carried over. */
  public TimeSeries slice(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    return new TimeSeries(
        grid == null ? null : grid.from(from), Arrays.copyOfRange(values, from, to), List.of());
  }

  /** Other values from the same first time, at the same step. The notes are not carried over. */
  public TimeSeries withValues(double... values) {
    return new TimeSeries(grid, values.clone(), List.of());
  }

  /** What was done to make the input regular. */
  public List<Note> notes() {
    return notes;
  }

  /** Whether both have one step, and one length too if there are no times to match them by. */
  boolean linesUpWith(TimeSeries other) {
    return step().equals(other.step()) && (hasTimes() || size() == other.size());
  }

  @Override
  public String toString() {
    return Wording.count(size(), "value")
        + (grid == null ? "" : " from " + time(0) + ", " + grid.step() + " apart");
  }

  private TimeGrid grid() {
    if (grid == null) {
      throw new IllegalStateException("The series has no times.");
    }
    return grid;
  }

  private static void checkSize(long size) {
    if (size == 0) {
      throw new AnalysisException(Reason.TOO_SHORT, "The series has no values.");
    }
    if (size > MAX_SIZE) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          "The series has " + size + " steps; the limit is " + MAX_SIZE + ". Use a longer step.");
    }
  }

  /** Collects observations in any order. Not thread-safe. */
  public static final class Builder {
    private record Point(LocalDateTime time, double value) {}

    private final List<Point> points = new ArrayList<>();
    private final List<LocalDateTime> covered = new ArrayList<>();
    private Repeats repeats = Repeats.MEAN;
    private Gaps gaps = Gaps.UNKNOWN;
    private @Nullable TimeStep step;

    private Builder() {}

    /** Adds an observation from the years 1 to 9999; {@code NaN} is an unknown value. */
    public Builder add(LocalDateTime time, double value) {
      Magnitude.check(value, () -> "The value at " + time);
      points.add(new Point(checked(time), value));
      return this;
    }

    /** Adds an observation at the start of a day. */
    public Builder add(LocalDate day, double value) {
      return add(day.atStartOfDay(), value);
    }

    /** Adds an observation at its time in UTC. */
    public Builder add(Instant time, double value) {
      return add(LocalDateTime.ofInstant(time, ZoneOffset.UTC), value);
    }

    /** {@link Repeats#MEAN} by default. */
    public Builder repeats(Repeats repeats) {
      this.repeats = requireNonNull(repeats, "repeats");
      return this;
    }

    /** {@link Gaps#UNKNOWN} by default. */
    public Builder gaps(Gaps gaps) {
      this.gaps = requireNonNull(gaps, "gaps");
      return this;
    }

    /**
     * Puts each observation into the period of this length that holds it. By default the step is
     * inferred, and an observation goes to the nearest regular time.
     */
    public Builder step(TimeStep step) {
      this.step = requireNonNull(step, "step");
      return this;
    }

    /** Makes the series reach at least from one time to another, with gaps where it must. */
    public Builder covering(LocalDateTime first, LocalDateTime last) {
      covered.add(checked(first));
      covered.add(checked(last));
      return this;
    }

    /**
     * Makes the series.
     *
     * @throws AnalysisException if it is empty or too long, or a sum is beyond ±1e100
     */
    public TimeSeries build() {
      List<LocalDateTime> times =
          Stream.concat(points.stream().map(Point::time), covered.stream())
              .sorted()
              .distinct()
              .toList();
      if (times.isEmpty()) {
        checkSize(0);
      }
      TimeGrid grid = step == null ? TimeGrid.infer(times) : TimeGrid.of(times.get(0), step);
      long size = grid.index(times.get(times.size() - 1)) + 1;
      checkSize(size);
      double[] values = new double[(int) size];
      Arrays.fill(values, gaps == Gaps.ZERO ? 0 : Double.NaN);
      int[] known = new int[values.length];
      boolean[] given = new boolean[values.length];
      int moved = 0;
      for (Point point : points) {
        int at = (int) grid.index(point.time());
        moved += step != null || grid.time(at).equals(point.time()) ? 0 : 1;
        given[at] = true;
        if (!Double.isNaN(point.value())) {
          values[at] = merge(values[at], point.value(), ++known[at]);
        } else if (known[at] == 0) {
          values[at] = Double.NaN;
        }
      }
      return new TimeSeries(grid, values, notes(grid.step(), values, known, given, moved));
    }

    private double merge(double soFar, double value, int count) {
      if (count == 1) {
        return value;
      }
      return switch (repeats) {
        case MEAN -> soFar + (value / count - soFar / count);
        case SUM -> soFar + value;
        case LAST -> value;
      };
    }

    private List<Note> notes(
        TimeStep step, double[] values, int[] known, boolean[] given, int moved) {
      List<Note> notes = new ArrayList<>();
      if (moved > 0) {
        notes.add(Notes.movedTimes(moved, step));
      }
      int repeated = (int) Arrays.stream(known).filter(count -> count > 1).count();
      if (repeated > 0) {
        notes.add(Notes.mergedRepeats(repeated, repeats));
      }
      int absent = (int) IntStream.range(0, given.length).filter(i -> !given[i]).count();
      if (absent > 0 && gaps == Gaps.ZERO) {
        notes.add(Notes.gapsAsZero(absent));
      }
      int unknown = (int) Arrays.stream(values).filter(Double::isNaN).count();
      if (unknown > 0) {
        notes.add(Notes.unknownValues(unknown, values.length));
      }
      return notes;
    }

    private static LocalDateTime checked(LocalDateTime time) {
      if (time.getYear() < 1 || time.getYear() > 9999) {
        throw new AnalysisException(
            Reason.INVALID_INPUT, "The time " + time + " is outside the years 1 to 9999.");
      }
      return time;
    }
  }
}
