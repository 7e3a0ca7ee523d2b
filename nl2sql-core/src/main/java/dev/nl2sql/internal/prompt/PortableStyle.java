package dev.nl2sql.internal.prompt;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import java.util.List;

/** How a prompt spells names, and what rules it gives, when it asks for portable SQL. */
final class PortableStyle {
  private static final String KEYWORDS =
      "all and as between case cross current_date current_time current_timestamp distinct else except exists false fetch for "
          + "from full group having in inner intersect interval into is join left limit localtimestamp natural not null offset "
          + "on or order outer qualify right select table then true union using values when where window with";

  static final Dialect DIALECT =
      Dialect.builder("portable")
          .displayName("ANSI SQL")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .with(SqlFeature.UNICODE_NAMES)
          .reservedWords(List.of(KEYWORDS.split(" ", -1)))
          .writingRules(
              List.of(
                  "Your query is translated for the server, so use none of its own functions or syntax. Quote names with double quotes. Limit rows with LIMIT.",
                  "For dates use only DATE '2025-01-31', TIMESTAMP '2025-01-31 14:30:00', DATE_TRUNC('month', d), EXTRACT(YEAR FROM d), d + INTERVAL '3' DAY, and CAST(a AS DATE) - CAST(b AS DATE) for the days between.",
                  "For text use ||, LIKE, ILIKE, LOWER, UPPER, TRIM, SUBSTRING, POSITION, REPLACE and CHAR_LENGTH. CASE, COALESCE, CAST, ROUND, FILTER, windows and WITH all work.",
                  "Division keeps the fraction, and gives NULL for a zero divisor. NULL sorts last in both directions."))
          .build();

  private PortableStyle() {}
}
