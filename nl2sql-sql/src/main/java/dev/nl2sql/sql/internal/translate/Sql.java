package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A piece of translated SQL, and what is known of its value.
 *
 * @param text the SQL in the target dialect
 * @param precedence how tightly its outermost operator binds
 * @param kind its type; OTHER if unknown
 * @param nullable whether it may be NULL
 * @param stored whether it is a value as a table holds it, so that a date in text has no one form
 * @param constant its value, if it is a literal other than NULL
 */
record Sql(
    String text,
    Precedence precedence,
    Kind kind,
    boolean nullable,
    boolean stored,
    @Nullable Object constant) {
  static final Sql NULL = atom("NULL", Kind.OTHER);

  /** Returns SQL that never needs parentheses. */
  static Sql atom(String text, Kind kind) {
    return new Sql(text, Precedence.ATOM, kind, true, false, null);
  }

  /** Returns a keyword or a clause, for a template to place. */
  static Sql word(String text) {
    return atom(text, Kind.OTHER);
  }

  static Sql literal(String text, Kind kind, Object value) {
    return new Sql(
        text, text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, kind, false, false, value);
  }

  static Sql integer(long value) {
    return literal(Long.toString(value), Kind.INTEGER, BigDecimal.valueOf(value));
  }

  static String join(List<Sql> parts) {
    return parts.stream().map(Sql::text).collect(Collectors.joining(", "));
  }

  /** Returns the same value under a name, such as that of a subquery's column. */
  Sql named(String name) {
    return new Sql(name, Precedence.ATOM, kind, nullable, stored, null);
  }

  Sql parenthesized() {
    return constant != null ? this : named("(" + text + ")");
  }

  Sql withNullable(boolean nullable) {
    return new Sql(text, precedence, kind, nullable, stored, constant);
  }

  /** Returns this SQL with the type of a value that may come from any of the alternatives. */
  Sql oneOf(List<Sql> alternatives) {
    Kind common = null;
    for (Sql alternative : alternatives) {
      if (!alternative.equals(NULL)) {
        common = common == null ? alternative.kind : wider(common, alternative.kind);
      }
    }
    Kind result = common == null ? Kind.OTHER : common;
    boolean uneven =
        alternatives.stream()
            .anyMatch(value -> value.stored || (value.isTemporal() && value.kind != result));
    return new Sql(
        text, precedence, result, alternatives.stream().anyMatch(Sql::nullable), uneven, null);
  }

  static Kind wider(Kind one, Kind other) {
    for (List<Kind> family :
        List.of(
            List.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT), List.of(Kind.DATE, Kind.TIMESTAMP))) {
      if (family.contains(one) && family.contains(other)) {
        return family.get(Math.max(family.indexOf(one), family.indexOf(other)));
      }
    }
    return one == other ? one : Kind.OTHER;
  }

  boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  boolean isNumber() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOAT;
  }

  /** Returns the value of a literal that has to be a whole number. */
  long wholeNumber(String what) {
    if (kind == Kind.INTEGER && constant instanceof BigDecimal number && number.precision() < 19) {
      return number.longValue();
    }
    throw new Untranslatable(what + " must be written as a whole number.");
  }
}
