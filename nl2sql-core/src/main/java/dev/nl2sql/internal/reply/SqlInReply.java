package dev.nl2sql.internal.reply;

import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL that was found in free text, and the prose after it. Finding it is no judgement: a write, or
 * a second statement, is kept for the guard to refuse.
 */
public record SqlInReply(String sql, String remark) {
  private static final String QUERY_START =
      "select\\b(?!\\s+the\\s)|with\\s+(?:recursive\\s+)?(?:\"[^\"]+\"|`[^`]+`|[^\\s(]+)\\s*(?:\\([^()]*\\)\\s*)?as\\s*(?:(?:not\\s+)?materialized\\s*)?\\(";
  private static final String OTHER_START =
      "(?:insert\\s+(?:or\\s+\\w+\\s+)?into|replace\\s+into|merge\\s+into|delete\\s+from|update\\s+\\S+\\s+set"
          + "|(?:create|drop|alter)\\s+(?:or\\s+replace\\s+|temp\\w*\\s+|unique\\s+)?(?:table|view|index|schema|database|user|role|function|trigger|alias)"
          + "|truncate|grant|revoke|pragma|attach|vacuum|commit|rollback|values\\s*\\()(?![a-z])";
  // "Select the orders like this:" begins as a query does, but no line of SQL ends in a colon.
  private static final String NO_LEAD_IN = "(?![^\\n'-]{0,300}[:：][ \\t\\r]*+\\n)";
  // Bounded, like a fence, because it is tried at every line: a looping model can send thousands.
  private static final String OPENING = "[(\\s]{0,40}+";
  private static final Pattern QUERY =
      Pattern.compile(OPENING + "(?:" + QUERY_START + ")", Pattern.CASE_INSENSITIVE);
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?=" + OPENING + "(?:" + QUERY_START + "|" + OTHER_START + "))" + NO_LEAD_IN,
          Pattern.CASE_INSENSITIVE);
  private static final Pattern PLACE_TO_START =
      Pattern.compile("(?m)^|(?<=[:：>])|(?=\\b(?:SELECT|WITH)\\b)");
  private static final Pattern FENCE =
      Pattern.compile(
          "(?s)(`{3,10}+|(?m:^)~{3,10}+)[ \\t]*+(?:(?i:sql\\w*|\\w+sql|postgres|duckdb|trino|presto|mariadb|h2|text)\\b)?(.*?)(?:\\1(?!')|\\z)");
  private static final Pattern INLINE =
      Pattern.compile("(?s)<sql>(.*?)(?:</sql>|\\z)|`([^`]++)`", Pattern.CASE_INSENSITIVE);
  // A line that begins a sentence, which no clause of a query does.
  private static final Pattern PROSE_LINE =
      Pattern.compile(
          "(?<!,\\r?)\\n(?:(?:This|These|The|That|It|Here|Note|Explanation|I)[ :']|\\*\\*\\w|说明|解释|注意|该查询|这个查询|这条|此查询|以上)");
  private static final int MAX_REMARK = 400;

  /** Finds the SQL in a reply whose thinking has been dropped. */
  public static Optional<SqlInReply> find(String text) {
    return startsLike(STATEMENT, text, 0) && !text.contains("\n```")
        ? Optional.of(bare(text))
        : fenced(text).or(() -> inline(text)).or(() -> afterProse(text));
  }

  /** Of several blocks, the last query is the one that the model settled on. */
  private static Optional<SqlInReply> fenced(String text) {
    List<MatchResult> blocks = FENCE.matcher(text).results().toList();
    return blocks.stream()
        .filter(block -> startsLike(QUERY, block.group(2), 0))
        .reduce((earlier, later) -> later)
        .or(
            () ->
                blocks.stream()
                    .filter(block -> startsLike(STATEMENT, block.group(2), 0))
                    .findFirst())
        .map(block -> new SqlInReply(block.group(2).strip(), remark(text.substring(block.end()))));
  }

  private static Optional<SqlInReply> inline(String text) {
    for (Matcher span = INLINE.matcher(text); span.find(); ) {
      String sql = (span.group(1) != null ? span.group(1) : span.group(2)).strip();
      if (startsLike(STATEMENT, sql, 0) && sql.contains(" ")) {
        return Optional.of(new SqlInReply(sql, ""));
      }
    }
    return Optional.empty();
  }

  private static Optional<SqlInReply> afterProse(String text) {
    Matcher statement = STATEMENT.matcher(text);
    for (Matcher place = PLACE_TO_START.matcher(text); place.find(); ) {
      if (statement.region(place.start(), text.length()).lookingAt()) {
        return Optional.of(bare(text.substring(place.start())));
      }
    }
    return Optional.empty();
  }

  /** Takes SQL from the start of {@code text} up to where prose begins. */
  private static SqlInReply bare(String text) {
    Matcher prose = PROSE_LINE.matcher(text).useTransparentBounds(true);
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      boolean ends =
          text.startsWith("```", at)
              || (c == ';' && !startsLike(STATEMENT, text, at + 1))
              || (c == '\n' && prose.region(at, text.length()).lookingAt());
      if (ends) {
        break;
      }
      at =
          c == '\'' || c == '"' || c == '`'
              ? after(text, String.valueOf(c), at + 1)
              : Math.max(at + 1, afterComment(text, at));
    }
    return new SqlInReply(text.substring(0, at).strip(), remark(text.substring(at)));
  }

  private static boolean startsLike(Pattern pattern, String text, int from) {
    int at = from;
    while (at < text.length()) {
      int next = Character.isWhitespace(text.charAt(at)) ? at + 1 : afterComment(text, at);
      if (next == at) {
        break;
      }
      at = next;
    }
    return pattern.matcher(text).region(at, text.length()).lookingAt();
  }

  /** Returns {@code at} itself if no comment starts there. */
  private static int afterComment(String text, int at) {
    if (text.startsWith("--", at)) {
      int end = text.indexOf('\n', at);
      return end < 0 ? text.length() : end;
    }
    return text.startsWith("/*", at) ? after(text, "*/", at + 2) : at;
  }

  private static int after(String text, String closer, int from) {
    int end = text.indexOf(closer, from);
    return end < 0 ? text.length() : end + closer.length();
  }

  private static String remark(String rest) {
    String paragraph = rest.replaceFirst("^[;`\\s]+", "").split("\\n\\s*\\n|```", 2)[0];
    return Texts.clip(Texts.oneLine(paragraph), MAX_REMARK);
  }
}
