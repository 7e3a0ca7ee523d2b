package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.internal.files.Node;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with names in braces. What is put in their place is never read again. */
record Template(String text) {
  private static final Pattern NAME = Pattern.compile("\\{\\s*([\\p{L}\\p{N}_.]+)\\s*}");

  /** Quotes and comments, in which a literal would not be one. */
  private static final Pattern INERT =
      Pattern.compile(
          "(?s)'[^']*+'?|\"[^\"]*+\"?|`[^`]*+`?|(?:--|#)[^\\n]*+|/\\*.*?(?:\\*/|$)|(\\$\\w*\\$).*?(?:\\1|$)");

  /** Reads SQL, in which each name must stand where a value or a condition can. */
  static Template sql(Node node) {
    String sql = node.text().strip();
    for (MatchResult inert : INERT.matcher(sql).results().toList()) {
      Matcher name = NAME.matcher(inert.group());
      if (name.find()) {
        throw node.error(
            "has "
                + name.group()
                + " within quotes or a comment. Write it bare: a value gets its own quotes.");
      } else if (inert.group().endsWith("\\'") && NAME.matcher(sql).find()) {
        throw node.error(
            "has a backslash before a quote, which engines read differently. Double the quote instead.");
      }
    }
    // A letter before a quote can change how the text is read, as PostgreSQL's E does.
    return new Template(sql.replaceAll("(?<=[\\w'&])(?=\\{)|(?<=})(?=[\\w'{])", " "));
  }

  List<String> names() {
    return NAME.matcher(text).results().map(name -> name.group(1)).toList();
  }

  String fill(UnaryOperator<String> values) {
    return NAME.matcher(text)
        .replaceAll(name -> Matcher.quoteReplacement(values.apply(name.group(1))));
  }
}
