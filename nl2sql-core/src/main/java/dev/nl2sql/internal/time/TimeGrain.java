package dev.nl2sql.internal.time;

import dev.nl2sql.internal.text.Texts;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** How finely a table divides time, or a question needs it divided; the finest comes first. */
public enum TimeGrain {
  INSTANT("minutes?|timestamps?|ts|time of day", "分钟|时间戳"),
  HOUR("hours?|hourly", "小时|几点|时段"),
  DAY("days?|daily|dly|date|dt|weekdays?|weekends?|1d", "天|日|周末"),
  WEEK("weeks?|weekly|wk|1w", "周|星期"),
  MONTH("months?|monthly|mth|mthly|1m", "月"),
  QUARTER("quarters?|quarterly|qtr", "季"),
  YEAR("years?|yearly|annual|annually|yr|1y", "年");

  @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
  private static final Pattern PARTICLES = Pattern.compile("[每按各逐度份均]");

  private final Pattern words;

  TimeGrain(String english, String chinese) {
    words = Pattern.compile("(?<![a-z0-9])(?:" + english + ")(?![a-z])|" + chinese);
  }

  /** Returns the finest grain that {@code text}, a name or a phrase, speaks of. */
  public static Optional<TimeGrain> in(String text) {
    String folded = Texts.folded(text);
    return Arrays.stream(values()).filter(grain -> grain.words.matcher(folded).find()).findFirst();
  }

  /** Whether {@code word}, in lower case, is no more than the name of a grain. */
  public static boolean isNamedBy(String word) {
    String bare = PARTICLES.matcher(word).replaceAll("");
    return Arrays.stream(values()).anyMatch(grain -> grain.words.matcher(bare).matches());
  }

  /** Whether rows of this grain add up to periods of {@code needed}; weeks do not to months. */
  public boolean addsUpTo(TimeGrain needed) {
    return this == needed || (compareTo(needed) < 0 && this != WEEK);
  }

  /** The first day of the period of this grain that holds {@code day}. */
  LocalDate start(LocalDate day) {
    return switch (this) {
      case INSTANT, HOUR -> day;
      default -> Grain.valueOf(name()).start(day);
    };
  }

  /** The day that is {@code count} periods before {@code day}. */
  LocalDate back(LocalDate day, long count) {
    return switch (this) {
      case INSTANT -> day.minusDays(count / (24 * 60));
      case HOUR -> day.minusDays(count / 24);
      default -> Grain.valueOf(name()).plus(day, -count);
    };
  }
}
