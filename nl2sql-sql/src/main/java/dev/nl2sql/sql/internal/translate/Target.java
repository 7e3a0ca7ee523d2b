package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes names, literals and constructs in the dialect that is translated to. */
final class Target {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z]\\w*");

  private final Dialect dialect;
  private final Phrasebook phrasebook;
  private final int maxLength;

  Target(Dialect dialect, Phrasebook phrasebook, int maxLength) {
    this.dialect = dialect;
    this.phrasebook = phrasebook;
    this.maxLength = maxLength;
  }

  Dialect dialect() {
    return dialect;
  }

  boolean has(String construct, Sql... arguments) {
    return phrasebook.find(construct, List.of(arguments)).isPresent();
  }

  /** Writes a construct as the dialect declares it. */
  Sql write(String construct, Kind kind, Sql... arguments) {
    return write(construct, kind, List.of(arguments));
  }

  Sql write(String construct, Kind kind, List<Sql> arguments) {
    Template template =
        phrasebook
            .find(construct, arguments)
            .orElseThrow(() -> lacks(construct.toUpperCase(Locale.ROOT)));
    return bounded(template.fill(kind, arguments));
  }

  /** Writes a keyword or clause, which a refusal calls by the given description. */
  String clause(String construct, String description, Sql... arguments) {
    if (!has(construct, arguments)) {
      throw lacks(description);
    }
    return write(construct, Kind.OTHER, arguments).text();
  }

  /** Writes what all dialects write alike. */
  Sql plain(String template, Kind kind, Sql... arguments) {
    return bounded(new Template(template).fill(kind, List.of(arguments)));
  }

  /** Templates and aliases repeat their SQL, so nesting can double the text at each level. */
  Sql bounded(Sql sql) {
    if (sql.text().length() > maxLength) {
      throw new Refusal(
          Violation.Kind.SQL_TOO_COMPLEX,
          "The translation is longer than " + maxLength + " characters.",
          0);
    }
    return sql;
  }

  Untranslatable lacks(String what) {
    return new Untranslatable(
        what + " cannot be translated to " + dialect + "; write the query without it.", true);
  }

  Sql text(String value) {
    try {
      // The guard reads MySQL's escapes, and then writes the text so that no server mode matters.
      String written =
          dialect.has(SqlFeature.BACKSLASH_ESCAPES)
              ? "'" + value.replace("\\", "\\\\").replace("'", "''") + "'"
              : dialect.literal(value);
      return Sql.literal(written, Kind.TEXT, value);
    } catch (IllegalArgumentException e) {
      throw new Untranslatable(e.getMessage() + ".");
    }
  }

  Sql truth(boolean value) {
    return Sql.literal(write(value ? "true" : "false", Kind.BOOLEAN).text(), Kind.BOOLEAN, value);
  }

  /** Returns a column's name so that its letter case is kept. */
  String column(String name) {
    return dialect.identifier(name);
  }

  /** Returns the name of an alias or window, whose letter case nobody sees. */
  String local(String name) {
    return PLAIN_NAME.matcher(name).matches() && !dialect.isReserved(name)
        ? name
        : dialect.quote(name);
  }
}
