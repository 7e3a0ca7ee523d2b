package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of SQL that may be names. It need not be valid. */
public record SqlNames(Set<String> lowerCase) {
  private static final Pattern LITERAL = Pattern.compile("'[^']*'");
  private static final Pattern NAME = Pattern.compile("\"([^\"]+)\"|([\\p{L}_][\\p{L}\\p{N}_]*)");

  /** Reads them. */
  public static SqlNames of(String sql) {
    return new SqlNames(
        NAME.matcher(withoutLiterals(sql).toLowerCase(Locale.ROOT))
            .results()
            .map(name -> name.group(name.group(1) != null ? 1 : 2))
            .collect(toSet()));
  }

  static String withoutLiterals(String sql) {
    return LITERAL.matcher(sql).replaceAll("''");
  }

  /** Whether the SQL has this name, in any letter case. */
  public boolean has(String name) {
    return lowerCase.contains(name.toLowerCase(Locale.ROOT));
  }
}
