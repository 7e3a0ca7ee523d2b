package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Token;
import dev.nl2sql.sql.internal.syntax.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes calls: it reads their keywords, and writes aggregates and windows. */
final class CallWriter {
  private static final Set<String> AGGREGATES =
      Set.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "stddev_samp",
          "stddev_pop",
          "var_samp",
          "var_pop",
          "bool_and",
          "bool_or",
          "string_agg");
  private static final Set<String> RANKS =
      Set.of("row_number", "rank", "dense_rank", "ntile", "percent_rank", "cume_dist");
  private static final Set<String> NEIGHBOURS =
      Set.of("lag", "lead", "first_value", "last_value", "nth_value");
  private static final Set<String> FRAMES = Set.of("ROWS", "RANGE", "GROUPS");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "stddev",
          "stddev_samp",
          "variance",
          "var_samp",
          "every",
          "bool_and",
          "listagg",
          "string_agg");

  private final Translator translator;

  CallWriter(Translator translator) {
    this.translator = translator;
  }

  Sql write(Expr.Call call, Scope scope) {
    String name = SYNONYMS.getOrDefault(call.name(), call.name());
    Window window = call.window();
    if (!call.orderBy().isEmpty() && !name.equals("string_agg")) {
      throw Untranslatable.notPortable("ORDER BY within " + call.name().toUpperCase(Locale.ROOT));
    } else if (AGGREGATES.contains(name)) {
      // A plain aggregate reads single rows, where nothing is grouped yet.
      return over(
          aggregate(name, call, window == null ? scope.groupedBy(Scope.Grouping.NONE) : scope),
          window,
          scope);
    } else if (call.distinct() || call.filter() != null) {
      throw Untranslatable.notPortable(
          "DISTINCT or FILTER with " + call.name().toUpperCase(Locale.ROOT));
    } else if (RANKS.contains(name) || NEIGHBOURS.contains(name)) {
      return over(
          positional(name, translator.expressions.writeAll(call.arguments(), scope)),
          window,
          scope);
    } else if (window != null) {
      throw Untranslatable.notPortable("OVER with " + call.name().toUpperCase(Locale.ROOT));
    }
    List<Sql> arguments = arguments(call, scope);
    if (translator.extraFunctions.contains(name) && !Functions.isPortable(name)) {
      return Sql.word(name + "(" + Sql.join(arguments) + ")");
    }
    return name.equals("trim")
        ? trim(call, arguments)
        : translator.functions.write(name, arguments);
  }

  /** A keyword, such as the unit of EXTRACT, is passed on as text. */
  private List<Sql> arguments(Expr.Call call, Scope scope) {
    List<Sql> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(
          argument instanceof Expr.Keyword keyword && !keyword.word().equals("*")
              ? translator.target.text(keyword.word())
              : translator.expressions.write(argument, scope));
    }
    if (call.name().startsWith("substr")
        && arguments.size() == 2
        && follows("FOR", call.arguments().get(1))) {
      arguments.add(1, Sql.integer(1));
    }
    return arguments;
  }

  private boolean follows(String keyword, Expr argument) {
    return translator.token(argument.span().start() - 1).is(keyword);
  }

  private Sql trim(Expr.Call call, List<Sql> arguments) {
    List<Sql> texts = new ArrayList<>(arguments);
    String name = "trim";
    if (!texts.isEmpty() && call.arguments().get(0) instanceof Expr.Keyword side) {
      name =
          side.word().equals("LEADING") ? "ltrim" : side.word().equals("TRAILING") ? "rtrim" : name;
      texts.remove(0);
    }
    if (texts.size() == 2 && follows("FROM", call.arguments().get(arguments.size() - 1))) {
      Collections.swap(texts, 0, 1);
    }
    return translator.functions.write(name, texts);
  }

  private Sql positional(String name, List<Sql> arguments) {
    Target target = translator.target;
    if (RANKS.contains(name)) {
      return target
          .write(
              name,
              name.equals("percent_rank") || name.equals("cume_dist") ? Kind.FLOAT : Kind.INTEGER,
              arguments)
          .withNullable(false);
    } else if (arguments.size() < 3) {
      return target
          .write(name, Kind.OTHER, arguments)
          .oneOf(arguments.subList(0, Math.min(1, arguments.size())))
          .withNullable(true);
    }
    return target
        .write(name, Kind.OTHER, arguments)
        .oneOf(List.of(arguments.get(0), arguments.get(2)));
  }

  private Sql aggregate(String name, Expr.Call call, Scope scope) {
    Target target = translator.target;
    boolean allRows =
        name.equals("count")
            && call.arguments().size() == 1
            && call.arguments().get(0) instanceof Expr.Keyword;
    if (call.arguments().size() != (name.equals("string_agg") ? 2 : 1)) {
      throw Untranslatable.notPortable(
          call.name().toUpperCase(Locale.ROOT) + " with " + call.arguments().size() + " arguments");
    }
    Sql value =
        allRows
            ? Sql.word("*")
            : operand(name, translator.expressions.write(call.arguments().get(0), scope));
    Expr filterNode = call.filter();
    Sql filter = filterNode == null ? null : translator.expressions.write(filterNode, scope);
    // Trino takes no FILTER in a window.
    if (filter != null
        && (name.equals("string_agg")
            || call.window() != null
            || !target.has("filter", value, filter))) {
      value =
          target
              .plain(
                  "CASE WHEN {0} THEN {1} END",
                  Kind.OTHER, filter, allRows ? Sql.integer(1) : value)
              .oneOf(List.of(value));
      filter = null;
    }
    Sql argument = call.distinct() ? value.named("DISTINCT " + value.text()) : value;
    Sql result =
        switch (name) {
          case "count" -> target.write(name, Kind.INTEGER, argument);
          case "sum", "min", "max" ->
              target.write(name, Kind.OTHER, argument).oneOf(List.of(value));
          case "bool_and", "bool_or" -> target.write(name, Kind.BOOLEAN, argument);
          case "string_agg" -> joinedText(call, value, scope);
          default -> target.write(name, Kind.FLOAT, argument);
        };
    return (filter == null
            ? result
            : result.named(target.write("filter", Kind.OTHER, result, filter).text()))
        .withNullable(!name.equals("count"));
  }

  private Sql operand(String aggregate, Sql value) {
    return switch (aggregate) {
      case "count", "min", "max", "bool_and", "bool_or" -> value;
      case "string_agg" -> translator.casts.toText(value);
      case "sum" -> translator.arithmetic.number(value);
      default -> {
        Sql number = translator.arithmetic.number(value);
        yield translator.target.write("averaged", Kind.FLOAT, number);
      }
    };
  }

  private Sql joinedText(Expr.Call call, Sql value, Scope scope) {
    Sql separator = translator.expressions.write(call.arguments().get(1), scope);
    if (call.distinct() || call.window() != null || !(separator.constant() instanceof String)) {
      throw Untranslatable.notPortable("STRING_AGG with DISTINCT, OVER or a computed separator");
    }
    String order =
        call.orderBy().isEmpty() ? value.text() : translator.sorting.ofRows(call.orderBy(), scope);
    return translator.target.write("string_agg", Kind.TEXT, value, separator, Sql.word(order));
  }

  private Sql over(Sql call, @Nullable Window window, Scope scope) {
    if (window == null) {
      return call;
    }
    translator.queries.require(SqlFeature.WINDOW_FUNCTIONS, "OVER");
    return call.named(call.text() + " OVER " + window(window, scope));
  }

  /** Writes a window after OVER, or its definition in a WINDOW clause. */
  String window(Window window, Scope scope) {
    Name name = window.name();
    Name base = window.base();
    StringJoiner text = new StringJoiner(" ", "(", ")");
    if (base != null && base.span().equals(window.span())) {
      return windowName(base);
    } else if (base != null) {
      text.add(windowName(base));
    }
    if (!window.partitionBy().isEmpty()) {
      text.add(
          "PARTITION BY " + Sql.join(translator.expressions.writeAll(window.partitionBy(), scope)));
    }
    if (!window.orderBy().isEmpty()) {
      text.add("ORDER BY " + translator.sorting.ofRows(window.orderBy(), scope));
    }
    frame(window).forEach(text::add);
    return (name == null ? "" : windowName(name) + " AS ") + text;
  }

  private String windowName(Name name) {
    return translator.target.local(name.key());
  }

  /** Returns the frame's words, which the tree does not hold. All engines write them alike. */
  private List<String> frame(Window window) {
    window
        .frameBounds()
        .forEach(
            bound -> {
              if (!(bound instanceof Expr.Literal literal
                  && literal.token().kind() == Token.Kind.NUMBER)) {
                throw Untranslatable.notPortable("A frame whose bound is no plain number");
              }
            });
    int start =
        Node.all(window.partitionBy(), window.orderBy()).stream()
            .mapToInt(node -> node.span().end())
            .max()
            .orElse(window.span().start());
    List<String> words = new ArrayList<>();
    for (int i = start; i < window.span().end() - 1; i++) {
      Token token = translator.token(i);
      if (token.is("GROUPS") || (token.is("EXCLUDE") && !words.isEmpty())) {
        throw Untranslatable.notPortable(token.value() + " in a frame");
      } else if (token.isAny(FRAMES) || !words.isEmpty()) {
        words.add(token.value());
      }
    }
    if (words.contains("RANGE") && !window.frameBounds().isEmpty()) {
      throw new Untranslatable(
          "RANGE with a distance is not portable SQL; count ROWS, or use a join.");
    }
    return words;
  }
}
