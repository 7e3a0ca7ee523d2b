package dev.nl2sql.assistant.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One agent's tables. A model names a cell that it may not see as {@code {r1.city.2}}, and the
 * value is put in only on the way to the database, a tool or the user.
 */
final class Results {
  static final Pattern REFERENCE =
      Pattern.compile("\\{(r\\d{1,4})\\.([^{}.\\n]{1,80})(?:\\.(\\d{1,7}))?}");
  private static final Pattern IN_SQL = Pattern.compile("'?" + REFERENCE.pattern() + "'?");
  private static final Pattern COMPARISON =
      Pattern.compile("(?i)(?:[=<>]|\\bLIKE|\\bIN\\s*\\((?:[^()]*,)?)\\s*$");

  private final Map<String, Result> byName = new LinkedHashMap<>();

  /**
   * The hidden values that were put in somewhere, and so may come back in an error or an output.
   */
  private final Map<String, String> released = new HashMap<>();

  void add(Result result) {
    byName.put(result.name(), result);
  }

  List<Result> all() {
    return List.copyOf(byName.values());
  }

  /** Also takes the name of the result's file, which a model has seen as often. */
  Result get(String name) {
    Result result = byName.get(name.replaceAll("^results/|\\.json$|[{}]", ""));
    if (result == null) {
      throw new Mistake(
          "There is no result "
              + Texts.clip(name, 40)
              + (byName.isEmpty()
                  ? ". Call query first, then give the name of its result."
                  : ". There are: " + String.join(", ", byName.keySet()) + "."));
    }
    return result;
  }

  /** Puts in the cells that a text refers to. */
  String fill(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(Result.text(cell(found))));
  }

  static String withReferencesQuoted(String sql) {
    return IN_SQL
        .matcher(sql)
        .replaceAll(found -> Matcher.quoteReplacement("'" + found.group().replace("'", "") + "'"));
  }

  /** Puts them in as literals, and only to compare with: selecting one would reveal it. */
  String fillSql(String sql, Dialect dialect) {
    return IN_SQL
        .matcher(sql)
        .replaceAll(
            found -> {
              if (!COMPARISON.matcher(sql.substring(0, found.start())).find()) {
                throw new Mistake(
                    "In SQL, " + found.group() + " can only follow =, <, >, LIKE or IN.");
              }
              return Matcher.quoteReplacement(dialect.literal(cell(found)));
            });
  }

  /** The references of a text that name no cell. */
  List<String> dangling(String text) {
    List<String> dangling = new ArrayList<>();
    for (MatchResult found : REFERENCE.matcher(text).results().toList()) {
      try {
        cell(found);
      } catch (Mistake noSuchCell) {
        dangling.add(found.group());
      }
    }
    return dangling;
  }

  /** Takes the values that were put in out of a text that goes to a model. */
  String conceal(String text) {
    String concealed = text;
    List<String> longestFirst =
        released.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    for (String value : longestFirst) {
      concealed =
          concealed.replaceAll(
              "(?<![A-Za-z\\d.])" + Pattern.quote(value) + "(?![A-Za-z\\d])",
              Matcher.quoteReplacement(requireNonNull(released.get(value))));
    }
    return concealed;
  }

  private @Nullable Object cell(MatchResult reference) {
    Result result = get(reference.group(1));
    int column = result.column(reference.group(2));
    int row = reference.group(3) == null ? 1 : Integer.parseInt(reference.group(3));
    if (row < 1 || row > result.size()) {
      throw new Mistake(result.name() + " has no row " + row + ".");
    }
    Object cell = result.data().rows().get(row - 1).get(column);
    if (cell != null && result.hidden().contains(column) && Result.text(cell).length() > 1) {
      String text = Result.text(cell);
      String name = "{" + result.name() + "." + reference.group(2) + "." + row + "}";
      String json = Json.cell(text).toString();
      for (String spelling :
          List.of(text, text.replace("'", "''"), json.substring(1, json.length() - 1))) {
        released.put(spelling, name);
      }
    }
    return cell;
  }
}
