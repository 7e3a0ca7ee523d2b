package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL with places for arguments: {@code {0}} for the first, {@code {*}} for all. It adds the
 * parentheses that its operators need, so that its author does not have to.
 */
final class Template {
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*'|\\{[0-9*]}|IS NOT\\b|NOT (?:IN|LIKE|BETWEEN)\\b|DISTINCT FROM\\b|\\w+|<=>|<>|<=|>=|\\|\\||\\S");
  private static final Pattern PLACE = Pattern.compile("\\{([0-9])}");
  private static final Pattern PLAIN = Pattern.compile("\\w+");

  private final List<String> tokens = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();
  private final Precedence precedence;

  Template(String text) {
    Matcher token = TOKEN.matcher(text);
    Precedence loosest = Precedence.ATOM;
    int depth = 0;
    for (int end = 0; token.find(); end = token.end()) {
      String word = token.group().toUpperCase(Locale.ROOT);
      gaps.add(text.substring(end, token.start()));
      tokens.add(token.group());
      depth +=
          word.equals("(") || word.equals("CASE")
              ? 1
              : word.equals(")") || word.equals("END") ? -1 : 0;
      Precedence operator = Precedence.of(word);
      if (depth == 0 && operator != null && operator.isLooserThan(loosest)) {
        loosest = operator;
      }
    }
    if (depth != 0 || tokens.isEmpty()) {
      throw new IllegalArgumentException("This template is empty or not balanced: " + text);
    }
    precedence = loosest;
  }

  /** Returns how many arguments it needs. */
  int arity() {
    return PLACE
        .matcher(String.join(" ", tokens))
        .results()
        .mapToInt(place -> Integer.parseInt(place.group(1)) + 1)
        .max()
        .orElse(0);
  }

  /** Returns the SQL, which is taken to be NULL only where an argument is. */
  Sql fill(Kind kind, List<Sql> arguments) {
    StringBuilder text = new StringBuilder();
    Precedence result = precedence;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      text.append(gaps.get(i));
      if (token.equals("{*}")) {
        text.append(Sql.join(arguments));
      } else if (token.startsWith("'")) {
        text.append(
            PLACE
                .matcher(token)
                .replaceAll(place -> inQuotes(arguments.get(Integer.parseInt(place.group(1))))));
      } else if (PLACE.matcher(token).matches()) {
        Sql argument = arguments.get(token.charAt(1) - '0');
        boolean wrap =
            argument.precedence().needsParentheses(operator(i - 1), true)
                || argument.precedence().needsParentheses(operator(i + 1), false);
        text.append(wrap ? "(" + argument.text() + ")" : argument.text());
        result = tokens.size() == 1 ? argument.precedence() : result;
      } else {
        text.append(token);
      }
    }
    return new Sql(
        text.toString(), result, kind, arguments.stream().anyMatch(Sql::nullable), false, null);
  }

  private @Nullable Precedence operator(int index) {
    return index < 0 || index >= tokens.size()
        ? null
        : Precedence.of(tokens.get(index).toUpperCase(Locale.ROOT));
  }

  private static String inQuotes(Sql argument) {
    if (!PLAIN.matcher(argument.text()).matches()) {
      throw new Untranslatable(
          "Only a plain number can stand in place of " + argument.text() + ".");
    }
    return argument.text();
  }
}
