package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.sql.Dialect;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spells names and values in semantic SQL, and reads the cells that come back. */
public final class Sql {
  private static final Dialect ANSI = Dialect.ansi();

  private Sql() {}

  public static String name(String name) {
    return name.matches("[a-z][a-z0-9_]*") && !ANSI.isReserved(name) ? name : ANSI.quote(name);
  }

  public static String literal(@Nullable Object value) {
    return ANSI.literal(value instanceof OffsetDateTime time ? time.toLocalDateTime() : value);
  }

  /** The condition that a date is in a span. */
  public static String during(String date, Span span) {
    return "%1$s >= %2$s AND %1$s < %3$s"
        .formatted(name(date), literal(span.first()), literal(span.last().plusDays(1)));
  }

  /** A cell as a number; NaN if it is none. */
  public static double number(@Nullable Object cell) {
    return cell instanceof Number number && Double.isFinite(number.doubleValue())
        ? number.doubleValue()
        : Double.NaN;
  }

  /** A cell as a day. SQLite gives a computed date as text. */
  public static Optional<LocalDate> day(@Nullable Object cell) {
    String text = String.valueOf(cell);
    try {
      return Optional.of(LocalDate.parse(text.substring(0, Math.min(10, text.length()))));
    } catch (DateTimeParseException notADate) {
      return Optional.empty();
    }
  }
}
