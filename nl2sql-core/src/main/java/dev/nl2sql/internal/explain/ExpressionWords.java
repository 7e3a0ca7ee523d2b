package dev.nl2sql.internal.explain;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.sql.internal.syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Puts the expressions of one SELECT into words. What has no words is quoted as it was written. */
final class ExpressionWords {
  private static final Pattern DATE = Pattern.compile(".*'\\d{4}-\\d{2}.*", Pattern.DOTALL);
  private static final Pattern CHANGES_THE_ROWS =
      Pattern.compile("(?i)\\b(ROWS|RANGE|GROUPS|IGNORE)\\b");

  private final Voice voice;
  private final SqlText text;
  private final Map<String, String> tableOfAlias;
  private final boolean oneSource;
  private final Function<Query, String> subquery;
  private final BooleanSupplier hasRoom;

  ExpressionWords(
      Voice voice,
      SqlText text,
      Map<String, String> tableOfAlias,
      boolean oneSource,
      Function<Query, String> subquery,
      BooleanSupplier hasRoom) {
    this.voice = voice;
    this.text = text;
    this.tableOfAlias = tableOfAlias;
    this.oneSource = oneSource;
    this.subquery = subquery;
    this.hasRoom = hasRoom;
  }

  String of(Expr expr) {
    if (!hasRoom.getAsBoolean()) {
      return "…";
    }
    if (expr instanceof Expr.Reference reference) {
      return column(reference.parts());
    }
    if (expr instanceof Expr.Star star && star.excluded().isEmpty() && star.replaced().isEmpty()) {
      return star.qualifier().isEmpty()
          ? voice.say("all columns", "所有列")
          : voice.say(
              "all columns of %s",
              "%s 的所有列", table(star.qualifier().get(star.qualifier().size() - 1)));
    }
    if (expr instanceof Expr.Operation operation) {
      return operation(operation);
    }
    if (expr instanceof Expr.Call call) {
      return call(call);
    }
    if (expr instanceof Expr.Case choice) {
      return choice(choice);
    }
    if (expr instanceof Expr.Subquery inner) {
      return "[" + subquery.apply(inner.query()) + "]";
    }
    return expr instanceof Expr.Cast cast && isDate(cast) && cast.value() instanceof Expr.Literal
        ? written(cast.value())
        : written(expr);
  }

  List<String> all(List<Expr> expressions) {
    return expressions.stream().map(this::of).toList();
  }

  private String column(List<Name> parts) {
    String name = parts.get(parts.size() - 1).text();
    if (parts.size() < 2) {
      return name;
    }
    Name qualifier = parts.get(parts.size() - 2);
    return oneSource && tableOfAlias.containsKey(qualifier.key())
        ? name
        : table(qualifier) + "." + name;
  }

  private String table(Name alias) {
    return tableOfAlias.getOrDefault(alias.key(), alias.text());
  }

  private String operation(Expr.Operation operation) {
    String operator = operation.operator();
    List<String> operands = all(operation.operands());
    return switch (operator) {
      case "()" -> "(" + operands.get(0) + ")";
      case "AND" -> String.join(voice.say(" and ", " 且 "), operands);
      case "OR" -> String.join(voice.say(" or ", " 或 "), operands);
      case "IN" -> voice.say("%s is among %s", "%s 属于 %s", operands.get(0), choices(operands));
      case "NOT IN" ->
          voice.say("%s is not among %s", "%s 不属于 %s", operands.get(0), choices(operands));
      default ->
          Phrases.operator(
                  operator, operands.size(), operation.operands().stream().anyMatch(this::isDate))
              .map(words -> voice.say(words, operands.toArray()))
              .orElseGet(() -> written(operation));
    };
  }

  private String choices(List<String> operands) {
    return voice.list(operands.subList(1, operands.size()));
  }

  private String choice(Expr.Case choice) {
    Expr subject = choice.subject();
    List<String> arms = new ArrayList<>();
    for (int i = 0; i < choice.tests().size(); i++) {
      String test = of(choice.tests().get(i));
      arms.add(
          voice.say(
              "%2$s if %1$s",
              "若 %1$s 则取 %2$s",
              subject == null ? test : voice.say("%s is %s", "%s 为 %s", of(subject), test),
              of(choice.results().get(i))));
    }
    Expr otherwise = choice.otherwise();
    arms.add(otherwise == null ? "NULL" : of(otherwise));
    return "[" + String.join(voice.say(", or else ", "，否则 "), arms) + "]";
  }

  private String call(Expr.Call call) {
    Window window = call.window();
    if (window != null) {
      return overWindow(call, window);
    }
    if (call.arguments().size() < 2) {
      return ofOneArgument(call);
    }
    return Phrases.function(call.name(), call.arguments().size())
        .map(words -> "[" + voice.say(words, all(call.arguments()).toArray()) + "]")
        .orElseGet(() -> written(call));
  }

  private String overWindow(Expr.Call call, Window window) {
    boolean ordered = !window.orderBy().isEmpty();
    Optional<Wording> words = Phrases.overWindow(call.name(), call.arguments().size(), ordered);
    if (words.isEmpty()
        || window.name() != null
        || window.base() != null
        || call.distinct()
        || call.filter() != null
        || CHANGES_THE_ROWS.matcher(text.print(call.span())).find()) {
      return written(call);
    }
    List<String> parts = new ArrayList<>();
    parts.add(voice.say(words.get(), all(call.arguments()).toArray()));
    parts.add(
        window.partitionBy().isEmpty()
            ? voice.say("across all rows", "在所有行中")
            : voice.say("within each %s", "在每个 %s 内", voice.list(all(window.partitionBy()))));
    for (Query.SortKey key : window.orderBy()) {
      parts.add(
          key.descending()
              ? voice.say("by %s (highest first)", "按 %s 从高到低", of(key.value()))
              : voice.say("by %s (lowest first)", "按 %s 从低到高", of(key.value())));
    }
    return "[" + String.join(voice.say(", ", "，"), parts) + "]";
  }

  private String ofOneArgument(Expr.Call call) {
    boolean countsRows =
        call.name().equals("count")
            && (call.arguments().isEmpty()
                || (!call.distinct() && written(call.arguments().get(0)).matches("[*01]")));
    Optional<String> words =
        countsRows
            ? Optional.of(voice.say("the number of rows", "记录数"))
            : Phrases.function(call.name())
                .filter(known -> !call.arguments().isEmpty())
                .map(known -> voice.say(known, argument(call)));
    Expr filter = call.filter();
    return words
        .map(
            plain ->
                filter == null
                    ? plain
                    : voice.say("%s (only where %s)", "%s（仅计 %s）", plain, of(filter)))
        .orElseGet(() -> written(call));
  }

  private String argument(Expr.Call call) {
    Expr value = call.arguments().get(0);
    String argument = value instanceof Expr.Operation ? "(" + of(value) + ")" : of(value);
    return call.distinct() ? voice.say("different %s", "不重复 %s", argument) : argument;
  }

  private boolean isDate(Expr expr) {
    return expr instanceof Expr.Cast cast
        ? cast.types().contains("date") || cast.types().contains("timestamp")
        : expr instanceof Expr.Literal && DATE.matcher(written(expr)).matches();
  }

  private String written(Expr expr) {
    return Texts.clip(text.print(expr.span()).strip(), Explainer.MAX_DESCRIPTION);
  }
}
