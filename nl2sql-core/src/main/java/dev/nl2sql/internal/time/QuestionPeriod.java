package dev.nl2sql.internal.time;

import static dev.nl2sql.internal.time.TimeGrain.DAY;
import static dev.nl2sql.internal.time.TimeGrain.MONTH;
import static dev.nl2sql.internal.time.TimeGrain.QUARTER;
import static dev.nl2sql.internal.time.TimeGrain.YEAR;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an English or Chinese question says about time: how far back it reaches, and how finely it
 * divides it. Tables are dropped for their retention, so a number counts as a year only where it
 * reads like one.
 */
public final class QuestionPeriod {
  private static final int LONGEST_QUESTION = 4_000;
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final String MONTH_NAME = "\\b(" + TimeWords.MONTH_NAMES + ")\\b";
  private static final String A_YEAR = "(?<![\\d.$#])((?:19|20)\\d\\d)(?!\\d)";
  private static final String NUMBER = "(" + Numerals.PATTERN + ")";
  private static final String UNIT = "(minute|hour|day|week|month|quarter|year)s?\\b";
  private static final String HAN_UNIT = "个?(分钟|小时|天|日|周|星期|月|季度?|年)";
  private static final String ORDINAL = "(\\d{1,2})(?:st|nd|rd|th)?\\b";

  /** Such dates describe a person or a thing, and say nothing of how old the rows are. */
  private static final Pattern ORIGIN_BEFORE =
      Pattern.compile(
          "\\b(?:born|founded|established|hired|joined|registered|signed up|built|released|launched|opened) (?:\\w+ ){0,2}$");

  private static final Pattern ORIGIN_AFTER = Pattern.compile("(?:以?[前后])?(?:出生|成立|入职|注册|上市|开业)的");
  private static final Pattern YEAR_ON_YEAR =
      Pattern.compile(
          "\\byear[ -](?:over|on)[ -]year\\b|\\byoy\\b|\\bsame \\w+ (?:of )?last year\\b|同比|去年同期");
  private static final Pattern BREAKDOWN =
      Pattern.compile(
          "\\b(?:by|per|each|every|which|what) (?:the )?(?:minute|hour|time of day|day|date|weekday|week|month|quarter|year)s?\\b"
              + "|\\b(?:hourly|daily|weekly|monthly|quarterly|yearly|annual|weekends?|weekdays?)\\b"
              + "|\\b(hour|day|week|month|quarter|year)[ -](?:by|over|on)[ -]\\1"
              + "|[每按各逐哪]一?个?(?:分钟|小时|时段|天|日|周|月|季度?|年)|[日周月]均|[月季年]度|几点");

  /**
   * Spares most questions the rules. Unlike {@link TimeWords}, it must miss nothing that one reads.
   */
  private static final Pattern ANY_TIME =
      Pattern.compile(
          A_YEAR
              + "|[天日周月季年时点钟期]|da[yit]|week|month|quarter|year|hour|minute|annual|[my]td|yoy|morning|night|"
              + MONTH_NAME);

  /** In order: text that one rule has read is not read by a later one. */
  private static final List<Rule> RULES =
      List.of(
          rule(
              A_YEAR + "[-/年](\\d{1,2})[-/月](\\d{1,2})[日号]?",
              (m, today) -> day(number(m, 1), number(m, 2), number(m, 3))),
          rule(
              MONTH_NAME + " " + ORDINAL + ",? " + A_YEAR,
              (m, today) -> day(number(m, 3), month(m, 1), number(m, 2))),
          rule(
              "\\b" + ORDINAL + " (?:of )?" + MONTH_NAME + ",? " + A_YEAR,
              (m, today) -> day(number(m, 3), month(m, 2), number(m, 1))),
          rule(A_YEAR + "[-/](\\d{1,2})(?!\\d)", (m, today) -> month(number(m, 1), number(m, 2))),
          rule(A_YEAR + " ?年 ?" + NUMBER + " ?月", (m, today) -> month(number(m, 1), number(m, 2))),
          rule(MONTH_NAME + ",? (?:of )?" + A_YEAR, (m, today) -> month(number(m, 2), month(m, 1))),
          rule(
              MONTH_NAME + " (?:of )?last year",
              (m, today) -> month(today.getYear() - 1, month(m, 1))),
          rule(
              "([今去前])年" + NUMBER + "月",
              (m, today) -> month(today.getYear() - "今去前".indexOf(m.group(1)), number(m, 2))),
          rule(
              "\\bq([1-4]),? (?:of )?" + A_YEAR, (m, today) -> quarter(number(m, 2), number(m, 1))),
          rule(
              A_YEAR + "(?:[ -]?q|年第?)([1-4一二三四])(?:季度|\\b)",
              (m, today) -> quarter(number(m, 1), number(m, 2))),
          rule(
              "(?<=\\b(?:in|since|during|for|from|of|between|before|after|until|year|fy|vs|versus|our) ?)"
                  + A_YEAR
                  + "(?! ?(?:%|dollars|euros|units|items|rows|orders|customers|or more|or less))",
              (m, today) -> year(number(m, 1))),
          rule(A_YEAR + "(?: ?年|'s)", (m, today) -> year(number(m, 1))),
          rule(
              "\\b(?:last|past|previous|trailing|recent) " + NUMBER + " " + UNIT,
              QuestionPeriod::counted),
          rule("\\b" + NUMBER + " " + UNIT + " ago", QuestionPeriod::counted),
          rule("(?:最近|过去|近|前) ?" + NUMBER + " ?" + HAN_UNIT, QuestionPeriod::counted),
          rule(NUMBER + " ?" + HAN_UNIT + "(?:以?前|以?内|以?来)", QuestionPeriod::counted),
          rule("(?:最近|过去|近)半年", (m, today) -> new Period(MONTH, MONTH.back(today, 6))),
          rule(
              "\\b(?:past|the last) " + UNIT,
              (m, today) -> new Period(unit(m, 1), unit(m, 1).back(today, 1))),
          rule("\\bthe " + UNIT + " before last", (m, today) -> calendar(unit(m, 1), today, 2)),
          rule("\\b(?:last|previous|prior) " + UNIT, (m, today) -> calendar(unit(m, 1), today, 1)),
          rule("\\b(?:this|current) " + UNIT, (m, today) -> calendar(unit(m, 1), today, 0)),
          rule("\\bytd\\b|\\byear[ -]to[ -]date\\b", (m, today) -> calendar(YEAR, today, 0)),
          rule("\\bmtd\\b|\\bmonth[ -]to[ -]date\\b", (m, today) -> calendar(MONTH, today, 0)),
          rule(
              "(上上|上|本|这)一?" + HAN_UNIT,
              (m, today) ->
                  calendar(
                      unit(m, 2), today, m.group(1).startsWith("上") ? m.group(1).length() : 0)),
          rule(
              "(?<![目当之以])([今去前])年",
              (m, today) -> calendar(YEAR, today, "今去前".indexOf(m.group(1)))),
          rule("([今昨前])[天日]", (m, today) -> calendar(DAY, today, "今昨前".indexOf(m.group(1)))),
          rule("\\b(?:today|this morning)\\b", (m, today) -> calendar(DAY, today, 0)),
          rule("\\b(?:yesterday|last night)\\b", (m, today) -> calendar(DAY, today, 1)),
          rule(
              "\\b(?:last|on) (?:mon|tues|wednes|thurs|fri|satur|sun)day\\b",
              (m, today) -> calendar(DAY, today, 7)),
          rule(
              MONTH_NAME + " " + ORDINAL,
              (m, today) -> day(latestYear(month(m, 1), today), month(m, 1), number(m, 2))),
          rule(
              "(\\d{1,2})月(\\d{1,2})[日号]",
              (m, today) -> day(latestYear(number(m, 1), today), number(m, 1), number(m, 2))),
          rule(
              "\\b(?:in|since|during|for|from|last) " + MONTH_NAME,
              (m, today) -> month(latestYear(month(m, 1), today), month(m, 1))),
          rule(NUMBER + "月份?", (m, today) -> month(latestYear(number(m, 1), today), number(m, 1))));

  private final BitSet read = new BitSet();
  private @Nullable LocalDate earliest;
  private @Nullable TimeGrain grain;

  private QuestionPeriod() {}

  /** Reads {@code question} as asked on {@code today}. */
  public static QuestionPeriod of(String question, LocalDate today) {
    // Letter by letter, so that positions stay those of the question.
    char[] letters =
        question.substring(0, Math.min(question.length(), LONGEST_QUESTION)).toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.toLowerCase(letters[i]);
    }
    String text = new String(letters);
    QuestionPeriod period = new QuestionPeriod();
    if (!ANY_TIME.matcher(text).find()) {
      return period;
    }
    Matcher yearOnYear = YEAR_ON_YEAR.matcher(text);
    boolean compared = yearOnYear.find();
    if (compared) {
      period.read.set(yearOnYear.start(), yearOnYear.end());
    }
    RULES.forEach(rule -> period.apply(rule, text, today));
    for (Matcher m = BREAKDOWN.matcher(text); m.find(); ) {
      if (period.read.get(m.start(), m.end()).isEmpty()) {
        TimeGrain.in(m.group()).ifPresent(period::need);
      }
    }
    if (compared) {
      period.earliest = period.earliest().orElse(today).minusYears(1);
    }
    return period;
  }

  /** The first day that the question is about, if it says. */
  public Optional<LocalDate> earliest() {
    return Optional.ofNullable(earliest);
  }

  /** The finest division of time that it needs, if it speaks of time. */
  public Optional<TimeGrain> grain() {
    return Optional.ofNullable(grain);
  }

  /** Whether the character at {@code position} belongs to a period, such as "last month". */
  public boolean covers(int position) {
    return read.get(position);
  }

  private void apply(Rule rule, String text, LocalDate today) {
    for (Matcher m = rule.pattern.matcher(text); m.find(); ) {
      if (!read.get(m.start(), m.end()).isEmpty()) {
        continue;
      }
      try {
        Period period = rule.reader.apply(m, today);
        read.set(m.start(), m.end());
        if (!ORIGIN_BEFORE.matcher(text).region(Math.max(0, m.start() - 40), m.start()).find()
            && !ORIGIN_AFTER.matcher(text).region(m.end(), text.length()).lookingAt()) {
          earliest = earliest == null || period.start.isBefore(earliest) ? period.start : earliest;
          need(period.grain);
        }
      } catch (DateTimeException notADate) {
        // Such as 2024-13: a later rule may still read a part of it.
      }
    }
  }

  private void need(TimeGrain needed) {
    if (grain == null) {
      grain = needed;
    } else if (!grain.addsUpTo(needed)) {
      grain = needed.addsUpTo(grain) ? needed : DAY;
    }
  }

  private static Period counted(MatchResult m, LocalDate today) {
    return new Period(unit(m, 2), unit(m, 2).back(today, number(m, 1)));
  }

  private static Period calendar(TimeGrain grain, LocalDate today, int back) {
    return new Period(grain, grain.start(grain.back(today, back)));
  }

  private static Period day(int year, int month, int day) {
    return new Period(DAY, LocalDate.of(year, month, day));
  }

  private static Period month(int year, int month) {
    return new Period(MONTH, LocalDate.of(year, month, 1));
  }

  private static int month(MatchResult m, int group) {
    return MONTHS.indexOf(m.group(group).substring(0, 3)) + 1;
  }

  private static Period quarter(int year, int quarter) {
    return new Period(QUARTER, LocalDate.of(year, 3 * quarter - 2, 1));
  }

  private static Period year(int year) {
    return new Period(YEAR, LocalDate.of(year, 1, 1));
  }

  private static int latestYear(int month, LocalDate today) {
    return today.getYear() - (month > today.getMonthValue() ? 1 : 0);
  }

  private static int number(MatchResult m, int group) {
    return Numerals.parse(m.group(group));
  }

  private static TimeGrain unit(MatchResult m, int group) {
    return TimeGrain.in(m.group(group)).orElseThrow();
  }

  private static Rule rule(String pattern, BiFunction<MatchResult, LocalDate, Period> reader) {
    return new Rule(Pattern.compile(pattern), reader);
  }

  private record Rule(Pattern pattern, BiFunction<MatchResult, LocalDate, Period> reader) {}

  private record Period(TimeGrain grain, LocalDate start) {}
}
