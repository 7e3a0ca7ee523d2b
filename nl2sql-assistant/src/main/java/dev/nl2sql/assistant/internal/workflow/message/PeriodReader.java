package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.internal.time.Numerals;
import dev.nl2sql.internal.time.QuestionPeriod;
import dev.nl2sql.internal.time.TimeGrain;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the period that a message is about, and any that it is compared with. */
final class PeriodReader {
  /**
   * The periods of a message.
   *
   * @param read the characters that speak of them
   */
  record Periods(Optional<Span> period, Optional<Span> base, BitSet read) {}

  private record Rule(Pattern pattern, BiFunction<MatchResult, LocalDate, Span> reader) {
    Rule(String pattern, BiFunction<MatchResult, LocalDate, Span> reader) {
      this(Pattern.compile(pattern), reader);
    }
  }

  private static final String COUNT = "(" + Numerals.PATTERN + ")";
  private static final String UNIT = "(day|week|month|quarter|year)s?\\b";
  private static final String HAN_UNIT = " ?个?(天|日|周|星期|月|季度?|年)";
  private static final List<String> WEEKDAYS =
      List.of("mon", "tues", "wednes", "thurs", "fri", "satur", "sun");
  private static final String MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

  /** What {@link QuestionPeriod} does not read, or reads without an end. */
  private static final List<Rule> RULES =
      List.of(
          new Rule("\\b(?:next|coming) " + COUNT + " " + UNIT, PeriodReader::ahead),
          new Rule("(?:未来|接下来|今后) ?" + COUNT + HAN_UNIT, PeriodReader::ahead),
          new Rule("\\b(?:next|coming) " + UNIT, (m, today) -> next(unit(m.group(1)), today)),
          new Rule("[下明]一?" + HAN_UNIT, (m, today) -> next(unit(m.group(1)), today)),
          new Rule("\\btomorrow\\b", (m, today) -> next(Grain.DAY, today)),
          new Rule("\\b(?:last|past|previous|recent) " + COUNT + " " + UNIT, PeriodReader::behind),
          new Rule("(?:最近|过去|近) ?" + COUNT + HAN_UNIT, PeriodReader::behind),
          new Rule(
              "(?:最近|过去|近)半年", (m, today) -> new Span(today.minusMonths(6), today.minusDays(1))),
          new Rule(
              "\\b(?:past|the last) " + UNIT,
              (m, today) -> new Span(unit(m.group(1)).plus(today, -1), today.minusDays(1))),
          new Rule(
              "\\b(?:last |the )?weekend\\b|上?周末", (m, today) -> Span.ending(latest(6, today), 2)),
          new Rule(
              "\\b(?:last )?("
                  + String.join("|", WEEKDAYS)
                  + ")day\\b(?!,? (?:\\d|"
                  + MONTHS
                  + "))",
              (m, today) -> Span.ending(latest(WEEKDAYS.indexOf(m.group(1)), today), 1)),
          new Rule(
              "(上个?)?(?:周|星期)([一二三四五六日天])(?![直下些共])",
              (m, today) -> {
                int day = Math.min(6, "一二三四五六日天".indexOf(m.group(2)));
                return Span.ending(
                    m.group(1) == null
                        ? latest(day, today)
                        : Grain.WEEK.start(today).plusDays(day - 7L),
                    1);
              }),
          new Rule(
              "(?<![\\d-])(\\d{1,2})(?:st|nd|rd|th)? (?:of )?("
                  + MONTHS
                  + ")(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\\b(?!,? \\d{4})",
              (m, today) -> {
                LocalDate day =
                    LocalDate.of(
                        today.getYear(),
                        MONTHS.indexOf(m.group(2)) / 4 + 1,
                        Integer.parseInt(m.group(1)));
                return Span.ending(day.isAfter(today) ? day.minusYears(1) : day, 1);
              }),
          new Rule(
              "(?<!\\d{4}[ -]?)(?:\\bq([1-4])\\b(?!,? (?:of )?\\d{4})|(?<![年第])第?([1-4一二三四])季度)",
              (m, today) -> {
                int quarter = Numerals.parse(m.group(1) != null ? m.group(1) : m.group(2));
                LocalDate first = LocalDate.of(today.getYear(), 3 * quarter - 2, 1);
                return Span.around(
                    Grain.QUARTER, first.isAfter(today) ? first.minusYears(1) : first);
              }));

  private static final Pattern YEAR_ON_YEAR =
      Pattern.compile(
          "\\byear[ -](?:over|on)[ -]year\\b|\\byoy\\b|\\bsame \\w+ (?:of )?last year\\b|同比|去年同期");
  private static final Pattern UP_TO = Pattern.compile("\\s*(?:to|and|until|through|[-–~到至])\\s*");
  private static final Pattern SINCE = Pattern.compile("\\bsince\\b|以来");
  private static final Pattern OF_THE_FUTURE =
      Pattern.compile("\\b(?:will|forecast|predict|project)|预[测计估]");
  private static final Pattern OF_THE_PAST =
      Pattern.compile("\\d{4}|last|past|ago|yester|day|week|[上去前昨近周]");

  private PeriodReader() {}

  /** Reads text that is in lower case. */
  static Periods read(String text, LocalDate today) {
    BitSet read = new BitSet();
    StringBuilder left = new StringBuilder(text);
    List<MatchResult> yearly = YEAR_ON_YEAR.matcher(text).results().toList();
    yearly.forEach(match -> blank(left, read, match.start(), match.end()));
    NavigableMap<Integer, Span> spans = new TreeMap<>();
    Map<Integer, Integer> ends = new HashMap<>();
    for (Rule rule : RULES) {
      for (MatchResult match : rule.pattern().matcher(left.toString()).results().toList()) {
        try {
          spans.put(match.start(), rule.reader().apply(match, today));
          ends.put(match.start(), match.end());
          blank(left, read, match.start(), match.end());
        } catch (DateTimeException noSuchDay) {
          // Its words stay unread, and are reported as such.
        }
      }
    }
    QuestionPeriod calendar = QuestionPeriod.of(left.toString(), today);
    int end = 0;
    for (int start = 0; start < text.length(); start = Math.max(start + 1, end)) {
      end = start;
      while (calendar.covers(end)) {
        end++;
      }
      if (end == start) {
        continue;
      }
      QuestionPeriod alone = QuestionPeriod.of("in " + text.substring(start, end), today);
      if (alone.earliest().isPresent()) {
        boolean week = text.startsWith("week of ", start - "week of ".length());
        Grain grain = week ? Grain.WEEK : alone.grain().map(PeriodReader::grain).orElse(Grain.DAY);
        spans.put(start, Span.around(grain, alone.earliest().get()));
        ends.put(start, end);
        read.set(start, end);
      }
    }
    return spans.isEmpty()
        ? new Periods(Optional.empty(), Optional.empty(), read)
        : combine(text, today, spans, ends, !yearly.isEmpty(), read);
  }

  private static Periods combine(
      String text,
      LocalDate today,
      NavigableMap<Integer, Span> spans,
      Map<Integer, Integer> ends,
      boolean yearly,
      BitSet read) {
    int start = spans.firstKey();
    int end = ends.getOrDefault(start, start);
    Span period = spans.firstEntry().getValue();
    Optional<Span> base = Optional.empty();
    Map.Entry<Integer, Span> second = spans.higherEntry(start);
    if (second != null) {
      Span other = second.getValue();
      boolean ordered = !other.last().isBefore(period.first());
      if (ordered && UP_TO.matcher(text.substring(end, second.getKey())).matches()) {
        period = new Span(period.first(), other.last());
        read.set(end, second.getKey());
      } else {
        base = Optional.of(ordered ? period : other);
        period = ordered ? other : period;
      }
    } else if (SINCE.matcher(text).find() && period.first().isBefore(today)) {
      period = new Span(period.first(), today.minusDays(1));
    } else if (period.last().isBefore(today)
        && OF_THE_FUTURE.matcher(text).find()
        && !OF_THE_PAST.matcher(text.substring(start, end)).find()) {
      period =
          new Span(
              period.first().plusYears(1), period.last().plusDays(1).plusYears(1).minusDays(1));
    }
    if (yearly) {
      base =
          Optional.of(
              period.equals(period.widened(Grain.MONTH))
                  ? new Span(period.first().minusYears(1), period.last().minusYears(1))
                      .widened(Grain.MONTH)
                  : new Span(period.first().minusWeeks(52), period.last().minusWeeks(52)));
    }
    return new Periods(Optional.of(period), base, read);
  }

  private static void blank(StringBuilder text, BitSet read, int start, int end) {
    text.replace(start, end, " ".repeat(end - start));
    read.set(start, end);
  }

  private static Span ahead(MatchResult m, LocalDate today) {
    return new Span(today, unit(m.group(2)).plus(today, count(m)).minusDays(1));
  }

  private static Span behind(MatchResult m, LocalDate today) {
    return new Span(unit(m.group(2)).plus(today, -count(m)), today.minusDays(1));
  }

  private static int count(MatchResult m) {
    int count = Numerals.parse(m.group(1));
    if (count < 1 || (count > 100 && unit(m.group(2)).compareTo(Grain.MONTH) >= 0)) {
      throw new DateTimeException("Out of range");
    }
    return count;
  }

  private static Span next(Grain grain, LocalDate today) {
    return Span.around(grain, grain.plus(grain.start(today), 1));
  }

  /** The latest such day of the week before today, counted from Monday as 0. */
  private static LocalDate latest(int weekday, LocalDate today) {
    return today.with(TemporalAdjusters.previous(DayOfWeek.of(weekday + 1)));
  }

  private static Grain unit(String word) {
    return grain(TimeGrain.in(word).orElseThrow());
  }

  private static Grain grain(TimeGrain grain) {
    return grain.compareTo(TimeGrain.DAY) <= 0 ? Grain.DAY : Grain.valueOf(grain.name());
  }
}
