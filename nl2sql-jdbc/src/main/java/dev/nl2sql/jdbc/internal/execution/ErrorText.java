package dev.nl2sql.jdbc.internal.execution;

import dev.nl2sql.sql.GuardedQuery;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides how much of a database's error its user may read. When permissions were written into the
 * query, an error can quote a rule, or a value that a rule stumbled on. It is then cut before the
 * first name or value that the user's own SQL does not hold.
 */
final class ErrorText {
  private static final int MAX_LENGTH = 500;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

  /** A quotation ends at a quote that no word follows, or else with the line. */
  private static final Pattern QUOTATION =
      Pattern.compile("(?<![\\p{L}\\p{N}])([\"'`]).*?(?:\\1(?![\\p{L}\\p{N}\"'`])|$)");

  /** The words of SQL and its types, which say nothing of a rule. */
  private static final Set<String> NEUTRAL =
      Set.of(
          """
          a all and any as at be between bigint boolean by case cast char character column date
          decimal does double exist exists field for from function group in int integer is it limit
          list no not null numeric of offset on or order precision real select smallint table text
          the time timestamp to type unknown value varchar varying where with without zone
          """
              .split("\\s+"));

  private ErrorText() {}

  static String of(String headline, String code, GuardedQuery query) {
    if (query.errorsMayLeak()) {
      return "The database rejected the query with error code " + code + ".";
    }
    int end = Math.min(headline.length(), MAX_LENGTH);
    if (query.isRestricted()) {
      end = Math.min(end, firstForeignPart(headline.substring(0, end), query));
    }
    return end == headline.length()
        ? headline
        : headline.substring(0, end).stripTrailing() + " ... (error code " + code + ")";
  }

  private static int firstForeignPart(String headline, GuardedQuery query) {
    Set<String> own = new HashSet<>(NEUTRAL);
    own.addAll(words(query.source().sql()));
    query.source().tables().forEach(table -> own.addAll(words(table.toString())));
    Set<String> written = new HashSet<>(words(query.sql()));

    int end = headline.length();
    for (Matcher quotation = QUOTATION.matcher(headline); quotation.find(); ) {
      if (!own.containsAll(words(quotation.group()))) {
        end = quotation.start();
        break;
      }
    }
    // Outside quotes, engines print values as numbers or after a colon.
    int colon = headline.indexOf(':');
    for (Matcher found = WORD.matcher(headline).region(0, end); found.find(); ) {
      String word = found.group().toLowerCase(Locale.ROOT);
      boolean telling =
          written.contains(word)
              || word.chars().anyMatch(Character::isDigit)
              || (colon >= 0 && found.start() > colon);
      if (telling && !own.contains(word)) {
        return found.start();
      }
    }
    return end;
  }

  private static List<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }
}
