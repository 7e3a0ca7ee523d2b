package dev.nl2sql.eval.internal.scoring;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told from SQL of any dialect, valid or not, without parsing it. */
public final class SqlText {
  private static final String QUOTED = "'[^']*+'|\"[^\"]*+\"|`[^`]*+`";
  private static final String COMMENT = "--[^\\n]*+|/\\*(?s:.*?)\\*/";
  private static final String ORDER_BY = "(?i:\\border\\s+by\\b)";
  private static final Pattern ANY_ORDER = Pattern.compile(ORDER_BY);
  private static final Pattern STRUCTURE =
      Pattern.compile(
          QUOTED + "|" + COMMENT + "|(?<open>\\()|(?<close>\\))|(?<order>" + ORDER_BY + ")");
  private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("(" + QUOTED + ")|" + COMMENT);

  private SqlText() {}

  public static boolean ordersAnywhere(String sql) {
    return ANY_ORDER.matcher(sql).find();
  }

  /** An ORDER BY in a window or a subquery promises nothing about the result. */
  public static boolean ordersResult(String sql) {
    int depth = 0;
    for (Matcher part = STRUCTURE.matcher(sql); part.find(); ) {
      if (part.group("open") != null) {
        depth++;
      } else if (part.group("close") != null) {
        depth--;
      } else if (part.group("order") != null && depth == 0) {
        return true;
      }
    }
    return false;
  }

  /** Drops comments too, since a line comment would swallow the lines joined to it. */
  public static String onOneLine(String sql) {
    return QUOTED_OR_COMMENT
        .matcher(sql)
        .replaceAll(part -> part.group(1) == null ? " " : Matcher.quoteReplacement(part.group()))
        .replaceAll("\\R|\\t", " ")
        .strip();
  }
}
