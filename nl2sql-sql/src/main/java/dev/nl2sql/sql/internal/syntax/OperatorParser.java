package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses operators by precedence. */
final class OperatorParser {
  private static final int OR = 1;
  private static final int XOR = 2;
  private static final int AND = 3;
  private static final int NOT = 4;
  private static final int COMPARISON = 5;
  private static final int OTHER = 6;
  private static final int SUM = 7;
  private static final int PRODUCT = 8;
  private static final int POWER = 9;
  private static final int SIGN = 10;

  private static final Set<String> COMPARISONS = Cursor.words("= == <> != < <= > >= <=>");
  private static final Set<String> PATTERNS = Cursor.words("LIKE ILIKE GLOB REGEXP RLIKE SIMILAR");
  private static final Set<String> QUANTIFIERS = Cursor.words("ANY SOME ALL");
  private static final Set<String> TRUTHS = Cursor.words("NULL TRUE FALSE UNKNOWN");
  private static final Set<String> SIGNS = Cursor.words("- + ~");

  private final Parser parser;

  OperatorParser(Parser parser) {
    this.parser = parser;
  }

  Expr expression() {
    return parser.in.nested(() -> from(OR));
  }

  /** Parses an expression that stops before any comparison, as in {@code POSITION(a IN b)}. */
  Expr value() {
    return parser.in.nested(() -> from(OTHER));
  }

  private Expr from(int lowest) {
    Cursor in = parser.in;
    int start = in.index();
    Expr left = prefixed();
    for (int level = level(); level >= lowest; level = level()) {
      if (level == COMPARISON) {
        left = comparison(start, left);
        continue;
      }
      if (in.at("||") && in.has(SqlFeature.LOGICAL_SYMBOLS)) {
        throw in.refuse(
            Violation.Kind.UNSUPPORTED_SQL,
            "What || means depends on the server's mode; write CONCAT(a, b) or OR.");
      }
      // A run of one operator is one node, so that long lists of ORs do not make a deep tree.
      String operator = in.peek().value();
      List<Expr> operands = new ArrayList<>(List.of(left));
      while (in.accept(operator)) {
        operands.add(from(level + 1));
      }
      left =
          new Expr.Operation(
              in.since(start), level == AND ? "AND" : operator, List.copyOf(operands));
    }
    return left;
  }

  /** Returns the precedence of the operator at the cursor, or 0 if there is none. */
  private int level() {
    Cursor in = parser.in;
    Token token = in.peek();
    if (token.kind() != Token.Kind.WORD && token.kind() != Token.Kind.SYMBOL) {
      return 0;
    }
    boolean logical = in.has(SqlFeature.LOGICAL_SYMBOLS);
    boolean extended = in.has(SqlFeature.EXTENDED_OPERATORS);
    return switch (token.value()) {
      case "OR" -> OR;
      case "XOR" -> logical ? XOR : 0;
      case "AND" -> AND;
      case "&&" -> logical ? AND : extended ? OTHER : 0;
      case "IS", "IN", "BETWEEN", "NOT", "OVERLAPS" -> COMPARISON;
      case "MEMBER" -> logical && in.peek(1).is("OF") ? COMPARISON : 0;
      case "ISNULL", "NOTNULL" -> in.dialect().isReserved(token.value()) ? COMPARISON : 0;
      case "||", "|", "&", "<<", ">>" -> OTHER;
      case "->", "->>" -> in.has(SqlFeature.JSON_ARROWS) ? OTHER : 0;
      case "~",
          "~*",
          "!~",
          "!~*",
          "~~",
          "~~*",
          "!~~",
          "!~~*",
          "#",
          "#-",
          "-|-",
          "?",
          "?|",
          "?&",
          "@?",
          "#>",
          "#>>",
          "@>",
          "<@",
          "@@",
          "^@",
          "<->" ->
          extended ? OTHER : 0;
      case "+", "-" -> SUM;
      case "*", "/", "%", "//" -> PRODUCT;
      case "DIV", "MOD" -> logical ? PRODUCT : 0;
      case "^", "**" -> POWER;
      default -> token.isAny(COMPARISONS) || token.isAny(PATTERNS) ? COMPARISON : 0;
    };
  }

  private Expr comparison(int start, Expr left) {
    Cursor in = parser.in;
    List<Expr> operands = new ArrayList<>(List.of(left));
    String operator;
    if (in.accept("IS")) {
      operator = in.accept("NOT") ? "IS NOT" : "IS";
      if (in.peek().isAny(TRUTHS)) {
        operator += " " + in.next().value();
      } else {
        operator += in.accept("DISTINCT", "FROM") ? " DISTINCT FROM" : "";
        operands.add(from(OTHER));
      }
    } else if (in.accept("MEMBER", "OF")) {
      operator = "MEMBER OF";
      operands.add(parser.operands.operand());
    } else if (in.accept("ISNULL")) {
      operator = "IS NULL";
    } else if (in.accept("NOTNULL") || in.accept("NOT", "NULL")) {
      operator = "IS NOT NULL";
    } else if (in.peek().isAny(COMPARISONS) || in.at("OVERLAPS")) {
      String symbol = in.next().value();
      operator = symbol.equals("==") ? "=" : symbol.equals("!=") ? "<>" : symbol;
      operands.add(from(OTHER));
    } else {
      operator = (in.accept("NOT") ? "NOT " : "") + negatable(operands);
    }
    return new Expr.Operation(in.since(start), operator, List.copyOf(operands));
  }

  private String negatable(List<Expr> operands) {
    Cursor in = parser.in;
    if (in.accept("IN")) {
      if (in.atSubquery()
          || in.at(Token.Kind.PARAMETER)
          || (in.at("[") && in.has(SqlFeature.COLLECTION_LITERALS))) {
        operands.add(parser.operands.operand());
      } else if (!in.accept("(", ")")) {
        operands.addAll(in.inParentheses(parser::expressionList));
      }
      return "IN";
    } else if (in.accept("BETWEEN")) {
      String operator =
          in.dialect().isReserved("SYMMETRIC") && in.accept("SYMMETRIC")
              ? "BETWEEN SYMMETRIC"
              : "BETWEEN";
      operands.add(from(OTHER));
      in.expect("AND");
      operands.add(from(OTHER));
      return operator;
    } else if (!in.peek().isAny(PATTERNS)) {
      throw in.expected("IN, BETWEEN or LIKE");
    }
    String operator = in.next().value();
    if (operator.equals("SIMILAR")) {
      in.expect("TO");
    }
    operands.add(from(OTHER));
    if (in.accept("ESCAPE")) {
      operands.add(from(OTHER));
    }
    return operator;
  }

  private Expr prefixed() {
    Cursor in = parser.in;
    int start = in.index();
    String operator = in.peek().value();
    Expr operand;
    if (in.accept("NOT")) {
      operand = in.nested(() -> from(NOT));
    } else if (in.acceptAny(SIGNS)
        || (in.has(SqlFeature.LOGICAL_SYMBOLS) && (in.accept("!") || in.accept("BINARY")))) {
      operand = in.nested(() -> from(SIGN));
    } else if (atQuantifier()) {
      in.next();
      operand = parser.operands.operand();
    } else {
      return suffixed(start, parser.operands.operand());
    }
    return new Expr.Operation(in.since(start), operator, List.of(operand));
  }

  /** Where ANY and SOME are not reserved, only a subquery tells them from a function. */
  private boolean atQuantifier() {
    Cursor in = parser.in;
    return in.peek().isAny(QUANTIFIERS)
        && in.peek(1).is("(")
        && (in.dialect().isReserved(in.peek().value())
            || in.peek(2).is("SELECT")
            || in.peek(2).is("VALUES")
            || in.peek(2).is("WITH"));
  }

  private Expr suffixed(int start, Expr operand) {
    Cursor in = parser.in;
    Expr value = operand;
    while (true) {
      List<Expr> operands = new ArrayList<>(List.of(value));
      String operator;
      if (in.at("::")) {
        in.require(SqlFeature.CAST_OPERATOR, "The operator ::");
        in.next();
        List<String> types = TypeParser.type(in, false);
        value = new Expr.Cast(in.since(start), value, types);
        continue;
      } else if (in.has(SqlFeature.ARRAYS) && in.accept("[")) {
        operator = "[]";
        do {
          if (!in.at(":") && !in.at("]")) {
            operands.add(expression());
          }
        } while (in.accept(":"));
        in.expect("]");
      } else if (in.at(".") && !(value instanceof Expr.Literal)) {
        // PostgreSQL would read (x).f as the call f(x).
        in.require(SqlFeature.FIELD_ACCESS, "A field of a value");
        in.next();
        operator = "." + in.anyName("a field").key();
      } else if (in.accept("COLLATE")) {
        operator = "COLLATE";
        in.anyName("a collation");
      } else if (in.accept("AT", "TIME", "ZONE")) {
        operator = "AT TIME ZONE";
        operands.add(in.nested(parser.operands::operand));
      } else {
        return value;
      }
      value = new Expr.Operation(in.since(start), operator, List.copyOf(operands));
    }
  }
}
