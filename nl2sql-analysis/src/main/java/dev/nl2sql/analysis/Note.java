package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that a reader of a result should know. It has an English {@link #text()}, and a kind
 * and arguments from which to word it in another language. Immutable.
 *
 * <pre>{@code
 * String key = note.kind().name();
 * String worded = bundle.containsKey(key)
 *     ? MessageFormat.format(bundle.getString(key), note.arguments().toArray())
 *     : note.text();
 * }</pre>
 */
public final class Note {
  /**
   * What a note is about. Each names its {@link Note#arguments()} in order, if it has any. More may
   * be added.
   */
  public enum Kind {
    /** The number of times that were moved onto regular steps, and the {@link TimeStep}. */
    MOVED_TIMES,
    /** The number of times that had several values, and the {@link TimeSeries.Repeats}. */
    MERGED_REPEATS,
    /** The number of missing times that were counted as zero. */
    GAPS_AS_ZERO,
    /** The number of unknown values, and the number of all. */
    UNKNOWN_VALUES,
    /** The number of latest steps that a forecast was made from. */
    LATEST_STEPS_ONLY,
    /** The number of steps that were left out, before the values leave zero. */
    LEADING_ZEROS,
    /** The number of outliers in the history that a forecast did without. */
    OUTLIERS_SET_ASIDE,
    /** The forecast assumes a return to normal. */
    UNUSUAL_LATEST_VALUE,
    /** The series has never changed, so the interval says nothing. */
    CONSTANT_HISTORY,
    /** The interval is only a rough guide. */
    SHORT_HISTORY,
    /** Most of the history is unknown, so the interval may be too narrow. */
    SPARSE_HISTORY,
    /** The length of a season, in steps, for which the history is too short. */
    SEASON_TOO_LONG,
    /** The number of first steps that were only learnt from. */
    UNCHECKED_STEPS,
    /** A {@link Note} of the first series of a correlation. */
    FIRST_SERIES,
    /** A {@link Note} of the second series of a correlation. */
    SECOND_SERIES,
    /** The number of steps compared: those in which both series were running. */
    RUNNING_STEPS_ONLY,
    /** The number of steps compared: those that the series share. */
    SHARED_STEPS_ONLY,
    /** The longest lag, in steps, that the series are long enough for. */
    LAGS_LIMITED,
    /** The number of rows that were added to others with the same labels. */
    MERGED_ROWS,
    /** The number of rows that were left out because their last value is unknown. */
    UNKNOWN_LAST_VALUES,
    /** The change is spread over the segments. */
    MOVED_TOGETHER,
    /** No segment stands out from the noise. */
    NOTHING_STANDS_OUT,
    /** The number of smaller causes that are not listed. */
    CAUSES_LEFT_OUT,
    /** The most dimensions in a cause that the size of the table allowed. */
    DEPTH_LIMITED,
    /** The name of a funnel's step that is larger than the one before. */
    STEP_GROWS,
    /** The name of the step that is taken as the top, since the one before is zero. */
    FUNNEL_RESTARTS,
    /** The text that was given to {@link Note#of}. */
    OTHER
  }

  private final Kind kind;
  private final String text;
  private final List<Object> arguments;

  Note(Kind kind, String text, Object... arguments) {
    this.kind = kind;
    this.text = text;
    this.arguments = List.of(arguments);
  }

  /** Returns a note in your own words, of the kind {@code OTHER}, as for a {@link Forecaster}. */
  public static Note of(String text) {
    return new Note(Kind.OTHER, requireNonNull(text, "text"), text);
  }

  /** What it is about. */
  public Kind kind() {
    return kind;
  }

  /** The values that its {@link Kind} names. Numbers are {@link Integer}s. */
  public List<Object> arguments() {
    return arguments;
  }

  /** One or two English sentences, whose wording may change. */
  public String text() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Note that && kind == that.kind && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), arguments);
  }

  /** Returns the {@link #text()}. */
  @Override
  public String toString() {
    return text;
  }
}
