package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * When a metric has data.
 *
 * @param grain the finest unit that it is recorded in
 * @param known the whole units that were read, none of them unfinished
 * @param stale whether they end early because the data does
 */
public record Timeline(Grain grain, Span known, boolean stale) {
  private static final int RECENT = 60;

  /** Finds it from the days that have data, in order, among those up to {@code end}. */
  static Optional<Timeline> of(List<LocalDate> days, Grain finest, LocalDate end) {
    Grain grain = finest == Grain.DAY ? recordedIn(days) : finest;
    LocalDate complete = grain.start(end.plusDays(1)).minusDays(1);
    LocalDate latest = days.get(days.size() - 1);
    int longestPause = 0;
    for (int i = Math.max(1, days.size() - RECENT); i < days.size(); i++) {
      longestPause = Math.max(longestPause, grain.between(days.get(i - 1), days.get(i)) - 1);
    }
    // Weekends and quiet days have no rows either, so only a longer silence is the data's end.
    boolean stale = grain.between(latest, complete) > longestPause;
    LocalDate last = stale ? Span.around(grain, latest).last() : complete;
    LocalDate first = grain.start(days.get(0));
    return first.isAfter(last)
        ? Optional.empty()
        : Optional.of(new Timeline(grain, new Span(first, last), stale));
  }

  /** A table may hold one date for each week or month, though nothing declares so. */
  private static Grain recordedIn(List<LocalDate> days) {
    if (days.size() >= 3) {
      for (Grain grain : List.of(Grain.WEEK, Grain.MONTH, Grain.QUARTER)) {
        int units = grain.between(days.get(0), days.get(days.size() - 1)) + 1;
        if (days.stream().map(grain::start).distinct().count() == days.size()
            && days.size() >= 0.75 * units) {
          return grain;
        }
      }
    }
    return Grain.DAY;
  }

  /** The latest whole week, or the latest unit of coarser data. */
  public Span latest() {
    Grain unit = grain == Grain.DAY ? Grain.WEEK : grain;
    return Span.around(unit, unit.start(known.last().plusDays(1)).minusDays(1));
  }

  /** How many spans like this one lie wholly between the start of the data and it. */
  public int spansBefore(Span span) {
    return Math.max(0, grain.between(known.first(), span.first()))
        / grain.stride(span.length(grain));
  }
}
