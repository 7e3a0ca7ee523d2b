package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.Dialect;
import java.time.LocalDate;
import java.util.regex.Pattern;

/** Spells names and values in portable SQL. */
public final class Sql {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Dialect ANSI = Dialect.ansi();

  private Sql() {}

  /** Returns a name, in quotes if it needs them. */
  public static String name(String name) {
    return PLAIN.matcher(name).matches() && !ANSI.isReserved(name) ? name : quoted(name);
  }

  /** Returns a name in quotes. */
  public static String quoted(String name) {
    return ANSI.quote(name);
  }

  /** Returns a string literal. */
  public static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  /** Returns a date literal. */
  public static String date(LocalDate day) {
    return "DATE '" + day + "'";
  }
}
