package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Parses function calls, with the keywords that some take between arguments, and windows. */
final class CallParser {
  private static final Set<String> TRIM_SIDES = Cursor.words("BOTH LEADING TRAILING");
  private static final Set<String> NULL_TREATMENTS = Cursor.words("IGNORE RESPECT");
  private static final Set<String> FRAME_UNITS = Cursor.words("ROWS RANGE GROUPS");
  private static final Set<String> DIRECTIONS = Cursor.words("PRECEDING FOLLOWING");
  private static final Set<String> SHORT_UNITS =
      Cursor.words("YY YYYY QQ MM WK WW DD HH MI SS MS ISO_YEAR ISO_WEEK_YEAR DAY_OF_YEAR");
  private static final Set<String> COMMA = Set.of(",");

  private final Parser parser;

  CallParser(Parser parser) {
    this.parser = parser;
  }

  /** Returns whether a name, qualified or not, and a parenthesis come next. */
  boolean atCall() {
    int ahead = 1;
    while (parser.in.peek(ahead).is(".") && isName(parser.in.peek(ahead + 1))) {
      ahead += 2;
    }
    return parser.in.atName() && parser.in.peek(ahead).is("(");
  }

  private static boolean isName(Token token) {
    return token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME;
  }

  Expr call() {
    Cursor in = parser.in;
    int start = in.index();
    StringJoiner parts = new StringJoiner(".");
    do {
      // Quotes stay in the name: "count" may well be another function than count.
      Token part = in.next();
      parts.add(part.kind() == Token.Kind.WORD ? Names.lower(part.text()) : part.text());
    } while (in.accept("."));
    String name = parts.toString();
    in.joinToPrevious();
    in.expect("(");
    if (name.equals("cast") || name.equals("try_cast") || name.equals("convert")) {
      return cast(start, name);
    }
    boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
    List<Expr> arguments = new ArrayList<>();
    if (!in.at(")") && !in.at("ORDER")) {
      arguments(name, arguments);
    }
    nullTreatment();
    List<Query.SortKey> orderBy = new ArrayList<>(parser.queries.orderBy());
    trailingOptions(name, arguments);
    in.expect(")");
    if (name.equals("match")) {
      against(arguments);
    }
    if (in.accept("WITHIN", "GROUP")) {
      orderBy.addAll(in.inParentheses(parser.queries::orderBy));
    }
    Expr filter = null;
    if (in.accept("FILTER", "(")) {
      in.accept("WHERE");
      filter = parser.expression();
      in.expect(")");
    }
    nullTreatment();
    Window window = over();
    return new Expr.Call(
        in.since(start),
        name,
        distinct,
        List.copyOf(arguments),
        List.copyOf(orderBy),
        filter,
        window);
  }

  private Expr cast(int start, String name) {
    Cursor in = parser.in;
    Expr value = parser.expression();
    List<String> types = List.of("char");
    if (name.equals("convert") && in.accept("USING")) {
      in.expect(Token.Kind.WORD, "a character set");
    } else {
      in.expect(name.equals("convert") ? "," : "AS");
      types = TypeParser.type(in, true);
    }
    in.expect(")");
    Expr cast = new Expr.Cast(in.since(start), value, types);
    // Where CONVERT is no cast it is some other function, so it must be on the list.
    return name.equals("convert")
        ? new Expr.Call(cast.span(), name, false, List.of(cast), List.of(), null, null)
        : cast;
  }

  private void arguments(String name, List<Expr> arguments) {
    Cursor in = parser.in;
    if (name.equals("trim")) {
      if (in.peek().isAny(TRIM_SIDES) && !in.peek(1).is(")") && !in.peek(1).is(",")) {
        arguments.add(parser.operands.keyword());
      }
      in.accept("FROM");
    }
    if (takesUnit(name)) {
      arguments.add(parser.operands.keyword());
    } else {
      arguments.add(name.equals("position") ? parser.expressions.value() : argument(name));
    }
    Set<String> separators = separators(name);
    while (in.acceptAny(separators)) {
      arguments.add(argument(name));
    }
  }

  private boolean takesUnit(String name) {
    Cursor in = parser.in;
    return in.at(Token.Kind.WORD)
        && switch (name) {
          case "extract" -> in.peek(1).is("FROM");
          case "timestampadd", "timestampdiff" -> in.peek().isAny(OperandParser.UNITS);
          case "dateadd", "datediff", "date_trunc" ->
              in.has(SqlFeature.DATE_PART_ARGUMENTS)
                  && (in.peek().isAny(OperandParser.UNITS) || in.peek().isAny(SHORT_UNITS));
          default -> false;
        };
  }

  private static Set<String> separators(String name) {
    return switch (name) {
      case "extract", "trim" -> Set.of(",", "FROM");
      case "substring", "substr" -> Set.of(",", "FROM", "FOR");
      case "overlay" -> Set.of(",", "PLACING", "FROM", "FOR");
      case "position" -> Set.of(",", "IN");
      case "json_object", "json_objectagg" -> Set.of(",", "VALUE", ":");
      default -> COMMA;
    };
  }

  private Expr argument(String function) {
    Cursor in = parser.in;
    int start = in.index();
    if (in.accept("*")) {
      return new Expr.Keyword(in.since(start), "*");
    } else if (in.at("SELECT") || (in.at("WITH") && in.peek(1).kind() != Token.Kind.SYMBOL)) {
      throw in.refuse(
          Violation.Kind.SYNTAX_ERROR, "A subquery as an argument needs parentheses of its own.");
    } else if (function.startsWith("json_object")
        && in.at("KEY")
        && in.peek(1).kind() == Token.Kind.STRING) {
      in.next();
    } else if (in.has(SqlFeature.EXTENDED_OPERATORS)
        && (in.peek(1).is("=>") || in.peek(1).is(":="))) {
      in.name("a parameter's name");
      in.next();
    } else if (in.has(SqlFeature.LAMBDAS) && atLambda()) {
      boolean keyword = in.dialect().isReserved("LAMBDA") && in.accept("LAMBDA");
      List<Name> parameters =
          in.at("(") ? in.nameList() : in.commaSeparated(() -> in.name("a parameter"));
      in.expect(keyword ? ":" : "->");
      Expr body = parser.expression();
      return new Expr.Lambda(in.since(start), parameters, body);
    }
    return parser.expression();
  }

  private boolean atLambda() {
    Cursor in = parser.in;
    if (in.at("(")) {
      return in.afterParentheses().is("->") && (in.peek(2).is(",") || in.peek(2).is(")"));
    }
    Token.Kind operand = in.peek(2).kind();
    boolean readsJson =
        in.has(SqlFeature.JSON_ARROWS)
            && (operand == Token.Kind.STRING
                || (operand == Token.Kind.NUMBER && !in.peek(3).is("*") && !in.peek(3).is("+")))
            && !in.peek(3).is("||");
    return (in.at("LAMBDA") && in.dialect().isReserved("LAMBDA"))
        || (in.atName() && in.peek(1).is("->") && !readsJson);
  }

  private void trailingOptions(String name, List<Expr> arguments) {
    Cursor in = parser.in;
    if (name.equals("group_concat")) {
      if (in.accept("SEPARATOR")) {
        arguments.add(parser.operands.operand());
      }
      if (in.accept("LIMIT")) {
        in.expect(Token.Kind.NUMBER, "a number");
      }
    } else if (name.equals("char") && in.accept("USING")) {
      in.expect(Token.Kind.WORD, "a character set");
    } else if (name.startsWith("json_")) {
      JsonOptions.read(parser, arguments);
    } else if (name.equals("listagg") && in.accept("ON", "OVERFLOW") && !in.accept("ERROR")) {
      in.expect("TRUNCATE");
      if (in.at(Token.Kind.STRING)) {
        in.next();
      }
      if (!in.accept("WITH", "COUNT")) {
        in.accept("WITHOUT", "COUNT");
      }
    }
    nullTreatment();
  }

  private void against(List<Expr> arguments) {
    Cursor in = parser.in;
    in.expect("AGAINST", "(");
    arguments.add(parser.expressions.value());
    if (!in.accept("IN", "BOOLEAN", "MODE")) {
      in.accept("IN", "NATURAL", "LANGUAGE", "MODE");
    }
    in.expect(")");
  }

  private void nullTreatment() {
    Cursor in = parser.in;
    if (in.peek(1).is("NULLS") && in.acceptAny(NULL_TREATMENTS)) {
      in.next();
    }
  }

  private @Nullable Window over() {
    Cursor in = parser.in;
    if (!in.at("OVER") || !(in.peek(1).is("(") || isName(in.peek(1)))) {
      return null;
    }
    in.require(SqlFeature.WINDOW_FUNCTIONS, "OVER");
    in.next();
    if (in.at("(")) {
      return window(null);
    }
    Name base = in.name("a window");
    return new Window(base.span(), null, base, List.of(), List.of(), List.of());
  }

  Window namedWindow() {
    Name name = parser.in.name("a name for the window");
    parser.in.expect("AS");
    return window(name);
  }

  private Window window(@Nullable Name name) {
    Cursor in = parser.in;
    int start = in.index();
    in.expect("(");
    Name base =
        in.atName() && !in.at("PARTITION") && !in.peek().isAny(FRAME_UNITS)
            ? in.name("a window")
            : null;
    List<Expr> partitionBy = in.accept("PARTITION", "BY") ? parser.expressionList() : List.of();
    List<Query.SortKey> orderBy = parser.queries.orderBy();
    List<Expr> bounds = new ArrayList<>();
    if (in.acceptAny(FRAME_UNITS)) {
      if (in.accept("BETWEEN")) {
        bound(bounds);
        in.expect("AND");
      }
      bound(bounds);
      if (in.accept("EXCLUDE")
          && !in.accept("CURRENT", "ROW")
          && !in.accept("GROUP")
          && !in.accept("TIES")) {
        in.expect("NO", "OTHERS");
      }
    }
    in.expect(")");
    return new Window(in.since(start), name, base, partitionBy, orderBy, List.copyOf(bounds));
  }

  private void bound(List<Expr> bounds) {
    Cursor in = parser.in;
    if (in.accept("CURRENT", "ROW")) {
      return;
    }
    if (!in.accept("UNBOUNDED")) {
      bounds.add(parser.expressions.value());
    }
    if (!in.acceptAny(DIRECTIONS)) {
      throw in.expected("PRECEDING or FOLLOWING");
    }
  }
}
