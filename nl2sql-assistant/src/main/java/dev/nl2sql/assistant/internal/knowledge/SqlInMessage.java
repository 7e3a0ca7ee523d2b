package dev.nl2sql.assistant.internal.knowledge;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the SQL that a message asks to have explained. */
final class SqlInMessage {
  private static final Pattern ASKS =
      Pattern.compile(
          "(?i)\\b(?:explain|mean(?:s|ing)?|understand|what(?:'s| is| does| do)|walk me through|in plain)\\b"
              + "|解释|意思|含义|作用|[做干](?:了|的是)?什么|讲讲|看不懂");
  private static final Pattern QUOTED =
      Pattern.compile("(?s)```(?:sql\\b)?(.+?)```|`([^`]+)`", Pattern.CASE_INSENSITIVE);
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?is)(?<![a-z_])(?:select\\s(?=.*\\sfrom\\s|.*\\()|with\\s+(?:recursive\\s+)?\\w+\\s+as\\s*\\("
              + "|delete\\s+from\\s|insert\\s+into\\s|update\\s+\\S+\\s+set\\s|drop\\s+table\\s)");
  private static final Pattern CODE =
      Pattern.compile(
          "(?i)[a-z_]\\(.+\\)|\\bcase\\s+(?:\\S+\\s+)?when\\b|\\w *(?:<>|!=|[<>]=?|=) *['\\w]|\\bis (?:not )?null\\b|\\blike '",
          Pattern.DOTALL);
  private static final String THE_SQL =
      "(?:(?:this|the|that|following|sql|query|expression|statement|condition)\\b *){0,5}";
  private static final Pattern OPENING =
      Pattern.compile(
          "(?i)^(?:(?:please|can you|could you) ){0,3}(?:explain|what does|what do|what is the meaning of) "
              + THE_SQL
              + "(?:(?:do|mean)\\b)?[?:\\s]*"
              + "|^(?:请问|请|帮我){0,3}(?:解释(?:一下|下)?)?(?:这[段个条]|下面的?)? ?(?:sql|表达式)?(?:是什么意思)?[:：？\\s]*");
  private static final Pattern CLOSING =
      Pattern.compile(
          "(?i)(?:\\s(?:do|mean|return|compute|calculate)"
              + "|(?:这[段个条] ?(?:sql|查询|语句)? ?)?(?:是?(?:什么|啥)意思|的(?:含义|作用|意思)(?:是什么)?|是?[做干](?:了|的是)?什么用?的?|有什么作用))?[?？。.;\\s]{0,9}$");

  private SqlInMessage() {}

  static Optional<String> find(String message) {
    if (!ASKS.matcher(message).find()) {
      return Optional.empty();
    }
    Matcher quoted = QUOTED.matcher(message);
    if (quoted.find()) {
      String code = quoted.group(quoted.group(1) != null ? 1 : 2).strip();
      if (STATEMENT.matcher(code).lookingAt() || (isCode(code) && !asksForData(message))) {
        return Optional.of(code);
      }
    }
    Matcher statement = STATEMENT.matcher(message);
    if (statement.find() && looksWritten(message, statement.start())) {
      return Optional.of(CLOSING.matcher(message.substring(statement.start())).replaceFirst(""));
    }
    String rest =
        OPENING.matcher(CLOSING.matcher(message.strip()).replaceFirst("")).replaceFirst("");
    return isCode(rest) && !asksForData(message) && !ASKS.matcher(rest).lookingAt()
        ? Optional.of(rest)
        : Optional.empty();
  }

  private static boolean isCode(String text) {
    return CODE.matcher(text).find();
  }

  /** "What is SUM(total) for the east?" wants the figure. */
  private static boolean asksForData(String message) {
    return !Pattern.compile(
            "(?is).*(?:\\b(?:explain|means?|meaning|do|understand)\\b|解释|意思|含义|作用|[做干]).*")
        .matcher(message)
        .matches();
  }

  /** "What do customers select from the menu?" has the words of a statement, too. */
  private static boolean looksWritten(String message, int start) {
    String before = message.substring(0, start);
    return Character.isUpperCase(message.charAt(start))
        || OPENING.matcher(before).replaceFirst("").isBlank()
        || before.matches("(?s).*[:：\\n]\\s*");
  }
}
