package dev.nl2sql.analysis;

import static dev.nl2sql.analysis.Wording.count;

import dev.nl2sql.analysis.Note.Kind;
import java.util.Locale;

/** Makes each kind of {@link Note}, with its English. */
final class Notes {
  private Notes() {}

  static Note movedTimes(int times, TimeStep step) {
    return new Note(
        Kind.MOVED_TIMES,
        "Moved " + count(times, "time") + " onto regular steps of " + step + ".",
        times,
        step);
  }

  static Note mergedRepeats(int times, TimeSeries.Repeats how) {
    return new Note(
        Kind.MERGED_REPEATS,
        "Took the "
            + how.name().toLowerCase(Locale.ROOT)
            + " of several values at "
            + count(times, "time")
            + ".",
        times,
        how);
  }

  static Note gapsAsZero(int times) {
    return new Note(
        Kind.GAPS_AS_ZERO, "Counted " + count(times, "missing time") + " as zero.", times);
  }

  static Note unknownValues(int unknown, int all) {
    return new Note(
        Kind.UNKNOWN_VALUES,
        "The value is unknown at " + unknown + " of " + count(all, "time") + ".",
        unknown,
        all);
  }

  static Note latestStepsOnly(int steps) {
    return new Note(Kind.LATEST_STEPS_ONLY, "Used the latest " + steps + " steps.", steps);
  }

  static Note leadingZeros(int steps) {
    return new Note(
        Kind.LEADING_ZEROS,
        "Left out " + steps + " steps at the start, before the values leave zero.",
        steps);
  }

  static Note outliersSetAside(int outliers) {
    return new Note(
        Kind.OUTLIERS_SET_ASIDE,
        "Set aside " + count(outliers, "outlier") + " in the history.",
        outliers);
  }

  static Note unusualLatestValue() {
    return new Note(
        Kind.UNUSUAL_LATEST_VALUE,
        "The latest value is unusual; the forecast assumes a return to normal.");
  }

  static Note constantHistory() {
    return new Note(
        Kind.CONSTANT_HISTORY, "The series has never changed, so nothing shows how far it might.");
  }

  static Note shortHistory() {
    return new Note(
        Kind.SHORT_HISTORY,
        "The history is short for this forecast, so the interval is a rough guide.");
  }

  static Note sparseHistory() {
    return new Note(
        Kind.SPARSE_HISTORY, "Most of the history is unknown, so the interval may be too narrow.");
  }

  static Note seasonTooLong(int period) {
    return new Note(
        Kind.SEASON_TOO_LONG,
        "The history is too short for a season of " + period + " steps.",
        period);
  }

  static Note uncheckedSteps(int steps) {
    return new Note(
        Kind.UNCHECKED_STEPS,
        "Learnt from the first " + count(steps, "step") + " without checking them.",
        steps);
  }

  static Note firstSeries(Note note) {
    return new Note(Kind.FIRST_SERIES, "First series: " + note.text(), note);
  }

  static Note secondSeries(Note note) {
    return new Note(Kind.SECOND_SERIES, "Second series: " + note.text(), note);
  }

  static Note runningStepsOnly(int steps) {
    return new Note(
        Kind.RUNNING_STEPS_ONLY,
        "Compared the " + steps + " steps in which both series were running.",
        steps);
  }

  static Note sharedStepsOnly(int steps) {
    return new Note(
        Kind.SHARED_STEPS_ONLY, "Compared the " + steps + " steps that the series share.", steps);
  }

  static Note lagsLimited(int steps) {
    return new Note(
        Kind.LAGS_LIMITED,
        "The series are too short for lags beyond " + count(steps, "step") + ".",
        steps);
  }

  static Note mergedRows(int rows) {
    return new Note(
        Kind.MERGED_ROWS, "Added " + count(rows, "row") + " to others with the same labels.", rows);
  }

  static Note unknownLastValues(int rows) {
    return new Note(
        Kind.UNKNOWN_LAST_VALUES,
        "Left out " + count(rows, "row") + " whose last value is unknown.",
        rows);
  }

  static Note movedTogether() {
    return new Note(
        Kind.MOVED_TOGETHER,
        "The change is spread over the segments; none stands apart from the others.");
  }

  static Note nothingStandsOut() {
    return new Note(Kind.NOTHING_STANDS_OUT, "No segment stands out from the noise.");
  }

  static Note causesLeftOut(int causes) {
    return new Note(
        Kind.CAUSES_LEFT_OUT, "Left out " + count(causes, "smaller cause") + ".", causes);
  }

  static Note depthLimited(int dimensions) {
    return new Note(
        Kind.DEPTH_LIMITED,
        "The table is large, so only causes of up to "
            + count(dimensions, "dimension")
            + " were tried. Leave out dimensions to search deeper.",
        dimensions);
  }

  static Note stepGrows(String step) {
    return new Note(Kind.STEP_GROWS, "\"" + step + "\" is larger than the step before it.", step);
  }

  static Note funnelRestarts(String step) {
    return new Note(
        Kind.FUNNEL_RESTARTS,
        "\""
            + step
            + "\" has a count although the step before it has none, so it is taken as the top.",
        step);
  }
}
