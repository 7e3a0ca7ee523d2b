package dev.nl2sql.analysis;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.ArithmeticUtils;

/**
 * Regular times, numbered from an origin.
 *
 * @param dayOfMonth the day that monthly times fall on, where the month is long enough
 * @param nearest whether a time belongs to the nearest point, and not to the period that holds it
 */
record TimeGrid(LocalDateTime origin, TimeStep step, int dayOfMonth, boolean nearest) {
  private static final long DAY = 86_400_000L;
  private static final long[] ROUND_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600, 7200, 10_800, 14_400, 21_600,
    28_800, 43_200, 86_400, 604_800
  };

  /** Periods of a stated length, starting with the one that holds {@code first}. */
  static TimeGrid of(LocalDateTime first, TimeStep step) {
    return new TimeGrid(step.startOfPeriod(first), step, 1, false);
  }

  /** The grid that best explains distinct, ascending times. */
  static TimeGrid infer(List<LocalDateTime> times) {
    LocalDateTime first = times.get(0);
    if (times.size() == 1) {
      return new TimeGrid(first, TimeStep.DAY, 1, false);
    }
    long[] distances = new long[times.size() - 1];
    long months = 0;
    for (int i = 0; i < distances.length; i++) {
      distances[i] = Math.max(1, Duration.between(times.get(i), times.get(i + 1)).toMillis());
      months = ArithmeticUtils.gcd(months, TimeStep.MONTH.between(first, times.get(i + 1)));
    }
    Arrays.sort(distances);
    int day = usualDayOfMonth(times);
    if (distances[0] >= 25 * DAY && months > 0 && isMonthly(times, day, distances)) {
      return new TimeGrid(first, TimeStep.ofMonths((int) Math.min(months, 1200)), day, false);
    }
    long millis = fixedStep(distances);
    // Two weekends without a value, among days that mostly have one, are no accident.
    if (millis == DAY
        && times.size() > 10
        && distances[distances.length / 2] < 2 * DAY
        && times.stream().noneMatch(TimeStep::isWeekend)) {
      return new TimeGrid(first, TimeStep.BUSINESS_DAY, 1, false);
    }
    TimeStep step = TimeStep.of(Duration.ofMillis(millis));
    // The first time may be the odd one, as when the first week is cut short.
    TimeGrid middle = new TimeGrid(times.get((times.size() - 1) / 2), step, 1, true);
    TimeGrid start = new TimeGrid(first, step, 1, true);
    return middle.hits(times) > start.hits(times) ? middle.from(middle.index(first)) : start;
  }

  LocalDateTime time(long index) {
    LocalDateTime time = step.plus(origin, index);
    return step.isMonthly() ? onDay(time, dayOfMonth) : time;
  }

  long index(LocalDateTime time) {
    return step.between(origin, nearest ? time.plus(step.duration().dividedBy(2)) : time);
  }

  TimeGrid from(long index) {
    return new TimeGrid(time(index), step, dayOfMonth, nearest);
  }

  private long hits(List<LocalDateTime> times) {
    return times.stream().filter(time -> time(index(time)).equals(time)).count();
  }

  private static LocalDateTime onDay(LocalDateTime time, int day) {
    return time.withDayOfMonth(Math.min(day, time.toLocalDate().lengthOfMonth()));
  }

  /** The day that most times fall on; 31 stands for the month's last. */
  private static int usualDayOfMonth(List<LocalDateTime> times) {
    int[] votes = new int[32];
    for (LocalDateTime time : times) {
      int day = time.getDayOfMonth();
      int last = day == time.toLocalDate().lengthOfMonth() ? 31 : day;
      for (int candidate = day; candidate <= last; candidate++) {
        votes[candidate]++;
      }
    }
    int best = 31;
    for (int day = 30; day > 0; day--) {
      best = votes[day] > votes[best] ? day : best;
    }
    return best;
  }

  /** Months may be stamped with their first or last working day, but four weeks are no month. */
  private static boolean isMonthly(List<LocalDateTime> times, int day, long[] distances) {
    return times.stream().allMatch(time -> time.equals(onDay(time, day)))
        || (distances[0] != distances[distances.length - 1]
            && times.stream()
                .allMatch(time -> Math.abs(ChronoUnit.DAYS.between(time, onDay(time, day))) <= 6));
  }

  private static long fixedStep(long[] distances) {
    long divisor = Arrays.stream(distances).reduce(0, ArithmeticUtils::gcd);
    long median = distances[(distances.length - 1) / 2];
    // Whole days are exact, however sparse; a few odd distances are a clock that was reset.
    if (divisor % DAY == 0 && median != 7 * DAY) {
      return divisor;
    }
    for (long candidate : new long[] {distances[distances.length / 10], median}) {
      if (Arrays.stream(distances).filter(d -> d % candidate == 0).count()
          >= 0.8 * distances.length) {
        return candidate;
      }
    }
    if (divisor >= 60_000 && median <= 10 * divisor) {
      return divisor;
    }
    if (median < 1000 || median > 10 * DAY) {
      return median;
    }
    long best = 1000;
    for (long seconds : ROUND_SECONDS) {
      // Nearer by ratio: the median lies past the geometric mean of the two.
      best = (double) median * median > 1000.0 * seconds * best ? 1000 * seconds : best;
    }
    return best;
  }
}
