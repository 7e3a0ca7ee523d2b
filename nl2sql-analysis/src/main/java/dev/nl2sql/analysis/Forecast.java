package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Expected values with intervals; index 0 is the step after the series' last. Immutable. */
public final class Forecast {
  private final List<LocalDateTime> times;
  private final double level;
  private final double[] expected;
  private final double[] lower;
  private final double[] upper;
  private final List<Integer> seasonalPeriods;
  private final List<String> methods;
  private final List<Note> notes;

  private Forecast(Builder builder) {
    TimeSeries series = builder.request.series();
    int horizon = builder.request.horizon();
    expected = checked("expected values", builder.expected, horizon);
    lower = checked("lower bounds", builder.lower, horizon);
    upper = checked("upper bounds", builder.upper, horizon);
    for (int i = 0; i < horizon; i++) {
      if (lower[i] > expected[i] || expected[i] > upper[i]) {
        throw new IllegalArgumentException(
            "At index %s, %s is outside its interval of %s to %s."
                .formatted(i, expected[i], lower[i], upper[i]));
      }
    }
    times =
        series.hasTimes()
            ? IntStream.range(0, horizon).mapToObj(i -> series.time(series.size() + i)).toList()
            : List.of();
    level = builder.request.level();
    seasonalPeriods = builder.seasonalPeriods;
    methods = builder.methods;
    notes = List.copyOf(builder.notes);
  }

  /** Starts the answer to a request, which supplies the times, the level and the series' notes. */
  public static Builder builder(ForecastRequest request) {
    return new Builder(request);
  }

  /** The number of steps that were forecast. */
  public int horizon() {
    return expected.length;
  }

  /** The time of each step; empty if the series has no times. */
  public List<LocalDateTime> times() {
    return times;
  }

  /** The share of outcomes that the intervals should hold. */
  public double level() {
    return level;
  }

  /** A copy of the expected values. */
  public double[] expected() {
    return expected.clone();
  }

  /** A copy of the intervals' lower ends. */
  public double[] lower() {
    return lower.clone();
  }

  /** A copy of the intervals' upper ends. */
  public double[] upper() {
    return upper.clone();
  }

  /** The lengths of the seasons that were used, in steps. */
  public List<Integer> seasonalPeriods() {
    return seasonalPeriods;
  }

  /**
   * The methods that were combined, the weightiest first. The names are for people, and may change.
   */
  public List<String> methods() {
    return methods;
  }

  /** What a reader should know, starting with the series' own notes. */
  public List<Note> notes() {
    return notes;
  }

  @Override
  public String toString() {
    return "Forecast of " + Wording.count(horizon(), "step") + " by " + methods;
  }

  private static double[] checked(String what, double[] values, int horizon) {
    if (values.length != horizon) {
      throw new IllegalArgumentException(
          "The horizon is " + horizon + ", but there are " + values.length + " " + what + ".");
    }
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("The " + what + " are not all finite.");
    }
    return values;
  }

  /** Makes a forecast; the expected values and the interval are required. Not thread-safe. */
  public static final class Builder {
    private final ForecastRequest request;
    private final List<Note> notes;
    private double[] expected = {};
    private double[] lower = {};
    private double[] upper = {};
    private List<Integer> seasonalPeriods = List.of();
    private List<String> methods = List.of();

    private Builder(ForecastRequest request) {
      this.request = request;
      this.notes = new ArrayList<>(request.series().notes());
    }

    /** One value for each step of the horizon. */
    public Builder expected(double... expected) {
      this.expected = expected.clone();
      return this;
    }

    /** The ends of each step's interval, at the request's level. */
    public Builder interval(double[] lower, double[] upper) {
      this.lower = lower.clone();
      this.upper = upper.clone();
      return this;
    }

    /** The lengths of the seasons that were used, in steps; none by default. */
    public Builder seasonalPeriods(List<Integer> seasonalPeriods) {
      this.seasonalPeriods = List.copyOf(seasonalPeriods);
      return this;
    }

    /** The names of the methods, the weightiest first; none by default. */
    public Builder methods(List<String> methods) {
      this.methods = List.copyOf(methods);
      return this;
    }

    /** Adds something that a reader should know. */
    public Builder note(Note note) {
      notes.add(requireNonNull(note, "note"));
      return this;
    }

    /**
     * Makes the forecast.
     *
     * @throws IllegalArgumentException unless every step has finite values with lower ≤ expected ≤
     *     upper
     */
    public Forecast build() {
      return new Forecast(this);
    }
  }
}
