package dev.nl2sql.cli.sheet;

import dev.nl2sql.cli.sheet.Conventions.DateOrder;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spellings of a day, week, month, quarter or year. A period is read as its first day. */
final class DateText {
  private static final int LAST_SHORT_YEAR = 68;
  private static final String YEAR = "([12]\\d{3})";
  private static final String NAME = "(\\p{L}{3,10})\\.?";
  private static final String DAY = "(\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final Pattern WEEKDAY =
      Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? | ?\\(?(星期|周)[一二三四五六日天]\\)?$");

  /** In English, German, French, Spanish, Italian, Portuguese and Dutch. */
  private static final List<String> MONTHS =
      List.of(
          " january januar jänner janvier enero gennaio janeiro januari",
          " february februar février febrero febbraio fevereiro februari",
          " march märz mrz mars marzo março maart mrt",
          " april avril abril aprile",
          " may mai mayo maggio maio mei",
          " june juni juin junio giugno junho",
          " july juli juillet julio luglio julho",
          " august août agosto augustus",
          " september septembre septiembre settembre setembro",
          " october oktober octobre octubre ottobre outubro",
          " november novembre noviembre novembro",
          " december dezember décembre diciembre dicembre dezembro");

  private record Form(Pattern pattern, BiFunction<Matcher, DateOrder, LocalDate> date) {
    Form(String pattern, BiFunction<Matcher, DateOrder, LocalDate> date) {
      this(Pattern.compile(pattern), date);
    }
  }

  private static final List<Form> FORMS =
      List.of(
          new Form(
              YEAR + " ?[-/.年] ?(\\d\\d?) ?[-/.月] ?(\\d\\d?) ?[日号.]?",
              (m, order) -> LocalDate.of(year(m, 1), number(m, 2), number(m, 3))),
          new Form("(\\d\\d?)[-/.] ?(\\d\\d?)[-/.] ?([12]\\d{3}|\\d\\d)", DateText::ordered),
          new Form(
              YEAR + "(?: ?[-/.年] ?|-?m)(\\d\\d?) ?(?:月份?)?",
              (m, order) -> LocalDate.of(year(m, 1), number(m, 2), 1)),
          new Form(
              "(\\d\\d?)[-/.]" + YEAR, (m, order) -> LocalDate.of(year(m, 2), number(m, 1), 1)),
          new Form(
              YEAR + "(?:[-/ 年]?q|年第?(?=.季))([1-4一二三四])(?:季度?)?",
              (m, order) -> quarter(year(m, 1), m.group(2))),
          new Form(
              "q([1-4])[-/ ']{0,2}([12]\\d{3}|\\d\\d)",
              (m, order) -> quarter(year(m, 2), m.group(1))),
          new Form(
              YEAR + "(?:[- ]?w|年第?(?=\\d+周))(\\d\\d?)周?",
              (m, order) -> week(year(m, 1), number(m, 2))),
          new Form(
              "(?:w|week |kw ?)(\\d\\d?),?[-/ ]" + YEAR,
              (m, order) -> week(year(m, 2), number(m, 1))),
          new Form(
              DAY + "(?: de | of |[-/ ])?" + NAME + ",?(?: de |[-/ ])?([12]\\d{3}|\\d\\d)",
              (m, order) -> LocalDate.of(year(m, 3), month(m, 2), number(m, 1))),
          new Form(
              NAME + "[-/ ]" + DAY + "(?:, ?|[-/ ])([12]\\d{3}|\\d\\d)",
              (m, order) -> LocalDate.of(year(m, 3), month(m, 1), number(m, 2))),
          // Spreadsheets show March 2024 as Mar-24. With a space, it would be a day with no year.
          new Form(
              NAME + "(?:,?[-/ ]?(?=\\d{4})|-| ?')([12]\\d{3}|\\d\\d)",
              (m, order) -> LocalDate.of(year(m, 2), month(m, 1), 1)),
          new Form(
              YEAR + "[-/ ]" + NAME + "(?:[-/ ](\\d\\d?))?",
              (m, order) ->
                  LocalDate.of(year(m, 1), month(m, 2), m.group(3) == null ? 1 : number(m, 3))),
          new Form(
              "(?:fy ?|(?=\\d+年))" + YEAR + "年?", (m, order) -> LocalDate.of(year(m, 1), 1, 1)));

  private DateText() {}

  /** Returns the date that lower-case text stands for, or null. */
  static @Nullable LocalDate parse(String text, DateOrder order) {
    String date = WEEKDAY.matcher(text).replaceFirst("");
    for (Form form : FORMS) {
      Matcher matcher = form.pattern().matcher(date);
      if (matcher.matches()) {
        try {
          return form.date().apply(matcher, order);
        } catch (DateTimeException e) {
          return null;
        }
      }
    }
    return null;
  }

  /** The Monday of an ISO week. */
  static LocalDate week(int year, int week) {
    LocalDate inFirstWeek = LocalDate.of(year, 1, 4);
    inFirstWeek
        .range(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
        .checkValidValue(week, IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    return inFirstWeek.with(DayOfWeek.MONDAY).plusWeeks(week - 1L);
  }

  private static LocalDate ordered(Matcher m, DateOrder order) {
    return switch (order) {
      case DMY -> LocalDate.of(year(m, 3), number(m, 2), number(m, 1));
      case MDY -> LocalDate.of(year(m, 3), number(m, 1), number(m, 2));
      case YMD -> LocalDate.of(year(m, 1), number(m, 2), number(m, 3));
    };
  }

  private static LocalDate quarter(int year, String digit) {
    return LocalDate.of(year, "1234一二三四".indexOf(digit) % 4 * 3 + 1, 1);
  }

  /** The month whose name starts so, or 0, which no date accepts. */
  private static int month(Matcher m, int group) {
    String start = " " + m.group(group);
    List<String> matches = MONTHS.stream().filter(names -> names.contains(start)).toList();
    return matches.size() == 1 ? MONTHS.indexOf(matches.get(0)) + 1 : 0;
  }

  private static int year(Matcher m, int group) {
    int year = number(m, group);
    return year >= 100 ? year : year + (year <= LAST_SHORT_YEAR ? 2000 : 1900);
  }

  private static int number(Matcher m, int group) {
    return Integer.parseInt(m.group(group));
  }
}
