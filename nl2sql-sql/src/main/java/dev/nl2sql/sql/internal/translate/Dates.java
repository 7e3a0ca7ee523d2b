package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes dates and timestamps. What can be worked out from literals is written as a literal. */
final class Dates {
  private static final Pattern INTERVAL =
      Pattern.compile("([-+]?\\d{1,9}) +(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)S?");
  private static final List<String> GRAINS = List.of("DAY", "WEEK", "MONTH", "QUARTER", "YEAR");
  private static final List<String> TIME_UNITS = List.of("HOUR", "MINUTE", "SECOND");
  private static final List<String> DATE_FIELDS =
      List.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DOY", "DOW", "ISODOW");
  private static final int DATE_LENGTH = "2025-01-31".length();

  private final Target target;

  Dates(Target target) {
    this.target = target;
  }

  /** Returns a literal: a DATE if the text has no time of day, else a TIMESTAMP. */
  Sql parse(String written) {
    String text = written.strip();
    try {
      return text.length() <= DATE_LENGTH
          ? literal(LocalDate.parse(text).atStartOfDay(), Kind.DATE)
          : literal(LocalDateTime.parse(text.replace(' ', 'T')), Kind.TIMESTAMP);
    } catch (DateTimeException e) {
      throw new Untranslatable(
          "'"
              + written
              + "' is no date; write DATE '2025-01-31' or TIMESTAMP '2025-01-31 14:30:00'.");
    }
  }

  Sql literal(LocalDateTime time, Kind kind) {
    if (time.getYear() < 1 || time.getYear() > 9999) {
      throw Untranslatable.notPortable("A date outside the years 1 to 9999");
    }
    return kind == Kind.DATE
        ? Sql.literal(
            target.dialect().literal(time.toLocalDate()), kind, time.toLocalDate().atStartOfDay())
        : Sql.literal(target.dialect().literal(time), kind, time);
  }

  /** Returns a value that is used as a date. Text may hold a time of day, so it is a timestamp. */
  Sql temporal(Sql value) {
    if (value.constant() instanceof String text) {
      return parse(text);
    } else if (value.isTemporal()) {
      return value;
    } else if (value.kind() != Kind.TEXT && value.kind() != Kind.OTHER) {
      throw new Untranslatable(
          value.text() + " is used as a date, but its type is " + value.kind() + ".");
    }
    Sql read = target.write("read_timestamp", Kind.TIMESTAMP, value);
    return new Sql(read.text(), read.precedence(), Kind.TIMESTAMP, value.nullable(), true, null);
  }

  /** Returns alternatives in which, if any is a date, text is read as one too. */
  List<Sql> align(List<Sql> values) {
    return values.stream().noneMatch(Sql::isTemporal)
        ? values
        : values.stream().map(value -> value.equals(Sql.NULL) ? value : temporal(value)).toList();
  }

  Sql convert(Sql operand, Kind kind) {
    Sql value = operand.constant() instanceof String text ? parse(text) : operand;
    if (value.constant() instanceof LocalDateTime time) {
      return literal(time, kind);
    }
    boolean done = value.kind() == kind && !(value.stored() && areText());
    return done
        ? value
        : target.write(kind == Kind.DATE ? "to_date" : "to_timestamp", kind, temporal(value));
  }

  /** Returns whether the engine keeps dates as text, which does not compare as they do. */
  boolean areText() {
    return target.has("instant", Sql.NULL);
  }

  /** Adds or subtracts an interval such as {@code 3 MONTH}. */
  Sql shift(Sql date, boolean backward, String interval) {
    Matcher parts = INTERVAL.matcher(interval.toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new Untranslatable(
          "Write an interval as a whole number and one unit from SECOND to YEAR, as in INTERVAL '3' MONTH.");
    }
    long amount = Long.parseLong(parts.group(1)) * (backward ? -1 : 1);
    return switch (parts.group(2)) {
      case "WEEK" -> shift(date, amount * 7, "DAY");
      case "QUARTER" -> shift(date, amount * 3, "MONTH");
      default -> shift(date, amount, parts.group(2));
    };
  }

  /** Moves a date. A day that the new month lacks becomes its last. */
  Sql shift(Sql date, long amount, String unit) {
    Sql value = temporal(date);
    if (TIME_UNITS.contains(unit) && value.kind() == Kind.DATE) {
      value = convert(value, Kind.TIMESTAMP);
    }
    if (value.constant() instanceof LocalDateTime time) {
      try {
        return literal(time.plus(amount, ChronoUnit.valueOf(unit + "S")), value.kind());
      } catch (DateTimeException e) {
        throw new Untranslatable("This interval is too long.");
      }
    }
    return target
        .write(
            amount < 0 ? "minus" : "plus",
            value.kind(),
            value,
            Sql.integer(amount < 0 ? -amount : amount),
            Sql.word(unit))
        .withNullable(value.nullable());
  }

  /** Writes + or - with a date on at least one side, counting in days. */
  Sql sum(String operator, Sql left, Sql right) {
    boolean minus = operator.equals("-");
    if (!minus && left.kind() == Kind.INTEGER) {
      return sum(operator, right, left);
    } else if (left.kind() == Kind.DATE && right.kind() == Kind.INTEGER) {
      return target.write(minus ? "minus_days" : "plus_days", Kind.DATE, left, right);
    } else if (minus && left.kind() == Kind.DATE && right.kind() == Kind.DATE) {
      return target.write(
          "days_between", Kind.INTEGER, convert(right, Kind.DATE), convert(left, Kind.DATE));
    }
    throw new Untranslatable(
        "Portable SQL adds an INTERVAL to a date or timestamp, adds whole days to a date, and subtracts two dates; CAST timestamps AS DATE first.");
  }

  Sql truncate(Sql unit, Sql date) {
    String grain =
        unit(
            unit,
            "DATE_TRUNC",
            Stream.concat(GRAINS.stream(), Stream.of("HOUR", "MINUTE")).toList());
    Sql value = temporal(date);
    if (grain.equals("DAY")) {
      return convert(value, Kind.DATE);
    } else if (TIME_UNITS.contains(grain)) {
      Sql time = value.kind() == Kind.DATE ? convert(value, Kind.TIMESTAMP) : value;
      return target
          .write("truncate_time", Kind.TIMESTAMP, time, Sql.word(grain))
          .withNullable(value.nullable());
    } else if (value.constant() instanceof LocalDateTime time) {
      LocalDateTime start =
          switch (grain) {
            case "WEEK" -> time.with(DayOfWeek.MONDAY);
            case "MONTH" -> time.withDayOfMonth(1);
            case "QUARTER" -> time.withDayOfMonth(1).with(time.getMonth().firstMonthOfQuarter());
            default -> time.withDayOfYear(1);
          };
      return literal(start, Kind.DATE);
    }
    return target
        .write("truncate_date", Kind.DATE, value, Sql.word(grain))
        .withNullable(value.nullable());
  }

  Sql extract(Sql unit, Sql date) {
    String field =
        unit(unit, "EXTRACT", Stream.concat(DATE_FIELDS.stream(), TIME_UNITS.stream()).toList());
    boolean ofTime = TIME_UNITS.contains(field);
    Sql value = ofTime && date.kind() == Kind.TIME ? date : temporal(date);
    if (ofTime && value.kind() == Kind.DATE) {
      value = convert(value, Kind.TIMESTAMP);
    } else if (field.equals("DOW")) {
      return target.write(
          "mod", Kind.INTEGER, extract(target.text("ISODOW"), value), Sql.integer(7));
    }
    return target
        .write("extract", Kind.INTEGER, value, Sql.word(field))
        .withNullable(value.nullable());
  }

  private static String unit(Sql unit, String function, List<String> known) {
    String word =
        unit.constant() instanceof String text ? text.toUpperCase(Locale.ROOT) : unit.text();
    if (!known.contains(word)) {
      throw new Untranslatable(
          function
              + " takes one of "
              + String.join(", ", known)
              + " in portable SQL, not "
              + word
              + ".");
    }
    return word;
  }
}
