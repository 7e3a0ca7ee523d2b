package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.nl2sql.internal.text.Texts;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Takes the values out of a database's error. Engines quote them in too many ways to look for, so
 * only the query's own words and the common words of errors are kept.
 */
final class ErrorWords {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");
  private static final String WITHHELD = "…";
  private static final Pattern RUN =
      Pattern.compile(WITHHELD + "(?:[^\\p{L}\\p{N}_\"']*" + WITHHELD + ")+");
  private static final Set<String> COMMON =
      words(
          """
          a allowed an and argument array as at bad be bigint boolean by can cannot cast character code column constant
          conversion convert converting could data database date datetime decimal division does double encountered error
          exceeded expected expression failed field float for format found from function given has in input int integer
          invalid is json large length logic long malformed many match missing more must negative no not null number
          numeric of one or out overflow parse path pattern precision query range real regular returned returns row rows
          scalar small specifier sql sqlite_error string subquery syntax text than the time timestamp to token too type
          unexpected unknown used valid value values varchar varying when with zero zone
          """);

  private ErrorWords() {}

  static String withoutValues(String error, String sql) {
    Set<String> own = words(sql);
    String kept =
        WORD.matcher(error)
            .replaceAll(
                word -> {
                  String lower = word.group().toLowerCase(Locale.ROOT);
                  return COMMON.contains(lower) || own.contains(lower) ? word.group() : WITHHELD;
                });
    return RUN.matcher(Texts.clip(kept, 1_000)).replaceAll(WITHHELD);
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(toUnmodifiableSet());
  }
}
