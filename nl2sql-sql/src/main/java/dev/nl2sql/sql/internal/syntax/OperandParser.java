package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses what stands between operators: literals, names, CASE, subqueries and constructors. */
final class OperandParser {
  static final Set<String> UNITS =
      Cursor.words(
          "YEAR YEARS QUARTER QUARTERS MONTH MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS "
              + "MILLISECOND MILLISECONDS MICROSECOND MICROSECONDS NANOSECOND DECADE CENTURY ISO_WEEK YEAR_MONTH DAY_HOUR "
              + "DAY_MINUTE DAY_SECOND DAY_MICROSECOND HOUR_MINUTE HOUR_SECOND MINUTE_SECOND SECOND_MICROSECOND");

  private static final Set<String> CONSTANTS = Cursor.words("NULL TRUE FALSE");
  private static final Set<String> LITERAL_TYPES =
      Cursor.words(
          "DATE TIME TIMESTAMP TIMESTAMPTZ DECIMAL NUMERIC REAL DOUBLE FLOAT BIGINT INTEGER INT SMALLINT TINYINT "
              + "BOOLEAN JSON JSONB UUID TEXT VARCHAR CHAR");
  private static final Set<String> CALLS_WITHOUT_PARENTHESES =
      Cursor.words(
          "CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP UTC_DATE UTC_TIME UTC_TIMESTAMP "
              + "CURRENT_USER SESSION_USER SYSTEM_USER CURRENT_ROLE CURRENT_SCHEMA CURRENT_CATALOG CURRENT_PATH");

  private final Parser parser;

  OperandParser(Parser parser) {
    this.parser = parser;
  }

  Expr operand() {
    Cursor in = parser.in;
    int start = in.index();
    return switch (in.peek().kind()) {
      case STRING ->
          in.peek(1).is(".") && in.has(SqlFeature.STRING_ALIASES)
              ? qualifiedByString(start)
              : literal();
      case NUMBER, BINARY -> literal();
      case PARAMETER -> new Expr.Parameter(new Span(start, start + 1), in.next().value());
      case WORD -> word(start);
      case QUOTED_NAME -> named(start);
      case SYMBOL, END -> bracketed(start);
    };
  }

  Expr keyword() {
    int start = parser.in.index();
    return new Expr.Keyword(
        new Span(start, start + 1), parser.in.expect(Token.Kind.WORD, "a keyword").value());
  }

  private Expr literal() {
    int start = parser.in.index();
    return new Expr.Literal(new Span(start, start + 1), parser.in.next());
  }

  private Expr word(int start) {
    Cursor in = parser.in;
    Token word = in.peek();
    Token next = in.peek(1);
    if (word.isAny(CONSTANTS)) {
      return literal();
    } else if (in.accept("CASE")) {
      return caseExpression(start);
    } else if (in.accept("EXISTS")) {
      return operation(start, "EXISTS", List.of(subquery()));
    } else if (word.is("ROW") && next.is("(") && in.accept("ROW")) {
      return operation(start, "ROW", in.inParentheses(parser::expressionList));
    } else if (word.is("ARRAY") && in.has(SqlFeature.ARRAYS) && (next.is("[") || next.is("("))) {
      in.next();
      return operation(start, "ARRAY", next.is("(") ? List.of(subquery()) : elements());
    } else if (word.is("NEXT") && next.is("VALUE") && in.peek(2).is("FOR")) {
      throw in.notReadOnly("NEXT VALUE FOR");
    } else if (word.is("INTERVAL") && startsInterval(next)) {
      return interval(start);
    } else if (word.isAny(LITERAL_TYPES)
        && (next.kind() == Token.Kind.STRING || next.is("PRECISION") || startsZone())) {
      in.require(SqlFeature.TYPED_LITERALS, "A literal such as " + word.value() + " '...'");
      List<String> types = TypeParser.type(in, false);
      if (!in.at(Token.Kind.STRING)) {
        throw in.expected("a string");
      }
      Expr text = literal();
      return new Expr.Cast(in.since(start), text, types);
    } else if (word.isAny(CALLS_WITHOUT_PARENTHESES) && !next.is("(") && !next.is(".")) {
      String name = Names.lower(word.value());
      if (in.dialect().isReserved(name) || in.dialect().functions().contains(name)) {
        in.next();
        return new Expr.Call(in.since(start), name, false, List.of(), List.of(), null, null);
      }
    }
    return named(start);
  }

  private boolean startsZone() {
    Cursor in = parser.in;
    return (in.peek(1).is("WITH") || in.peek(1).is("WITHOUT")) && in.peek(2).is("TIME");
  }

  private Expr named(int start) {
    Cursor in = parser.in;
    if (parser.calls.atCall()) {
      return parser.calls.call();
    }
    List<Name> parts = in.dottedName("an expression");
    return in.accept(".") ? star(start, parts) : new Expr.Reference(in.since(start), parts);
  }

  private Expr qualifiedByString(int start) {
    Cursor in = parser.in;
    Name table = in.anyName("a table");
    in.expect(".");
    Name column = in.anyName("a column");
    return new Expr.Reference(in.since(start), List.of(table, column));
  }

  Expr star(int start, List<Name> qualifier) {
    Cursor in = parser.in;
    in.expect("*");
    List<Name> excluded = List.of();
    if (in.accept("EXCLUDE")) {
      excluded = in.at("(") ? in.nameList() : List.of(in.name("a column's name"));
    } else if (in.at("EXCEPT")
        && in.peek(1).is("(")
        && (in.peek(3).is(",") || in.peek(3).is(")"))
        && in.accept("EXCEPT")) {
      excluded = in.nameList();
    }
    List<Select.Item> replaced =
        in.accept("REPLACE")
            ? in.inParentheses(() -> in.commaSeparated(parser.queries::item))
            : List.of();
    return new Expr.Star(in.since(start), qualifier, excluded, replaced);
  }

  private Expr bracketed(int start) {
    Cursor in = parser.in;
    if (in.atSubquery()) {
      return subquery();
    } else if (in.at("(")) {
      List<Expr> values = in.inParentheses(parser::expressionList);
      if (values.size() == 1 && values.get(0) instanceof Expr.Star) {
        // PostgreSQL would expand it and drop its alias, leaving other columns than were checked.
        throw in.refuse(Violation.Kind.UNSUPPORTED_SQL, "Write the star without parentheses.");
      }
      return operation(start, values.size() == 1 ? "()" : "ROW", values);
    } else if (in.at("[") && in.has(SqlFeature.COLLECTION_LITERALS)) {
      return list(start);
    } else if (in.has(SqlFeature.COLLECTION_LITERALS) && in.accept("{")) {
      List<Expr> values =
          in.commaSeparated(
              () -> {
                in.anyName("a field's name");
                in.expect(":");
                return parser.expression();
              });
      in.expect("}");
      return operation(start, "STRUCT", values);
    }
    throw in.expected("an expression");
  }

  private Expr subquery() {
    int start = parser.in.index();
    Query query = parser.queries.subquery();
    return new Expr.Subquery(parser.in.since(start), query);
  }

  /** Reads {@code [1, 2]}, or {@code [x * 2 FOR x IN list IF x > 1]} as a list and its lambdas. */
  private Expr list(int start) {
    Cursor in = parser.in;
    in.expect("[");
    List<Expr> elements = in.at("]") ? List.of() : parser.expressionList();
    if (elements.size() != 1 || !in.accept("FOR")) {
      in.expect("]");
      return operation(start, "ARRAY", elements);
    }
    List<Name> names = in.commaSeparated(() -> in.name("a variable"));
    in.expect("IN");
    List<Expr> parts = new ArrayList<>();
    parts.add(new Expr.Lambda(elements.get(0).span(), names, elements.get(0)));
    parts.add(parser.expression());
    if (in.accept("IF")) {
      Expr test = parser.expression();
      parts.add(new Expr.Lambda(test.span(), names, test));
    }
    in.expect("]");
    return operation(start, "FOR", List.copyOf(parts));
  }

  private List<Expr> elements() {
    Cursor in = parser.in;
    in.expect("[");
    List<Expr> elements = in.at("]") ? List.of() : in.commaSeparated(this::element);
    in.expect("]");
    return elements;
  }

  private Expr element() {
    Cursor in = parser.in;
    int start = in.index();
    return in.at("[") && !in.has(SqlFeature.COLLECTION_LITERALS)
        ? operation(start, "ARRAY", in.nested(this::elements))
        : parser.expression();
  }

  private Expr caseExpression(int start) {
    Cursor in = parser.in;
    Expr subject = in.at("WHEN") ? null : parser.expression();
    List<Expr> tests = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    in.expect("WHEN");
    do {
      tests.add(parser.expression());
      in.expect("THEN");
      results.add(parser.expression());
    } while (in.accept("WHEN"));
    Expr otherwise = in.accept("ELSE") ? parser.expression() : null;
    in.expect("END");
    return new Expr.Case(
        in.since(start), subject, List.copyOf(tests), List.copyOf(results), otherwise);
  }

  /** Where INTERVAL is not reserved it may be a column. */
  private boolean startsInterval(Token next) {
    Cursor in = parser.in;
    return in.dialect().isReserved("INTERVAL")
        || next.kind() == Token.Kind.STRING
        || next.kind() == Token.Kind.NUMBER
        || next.kind() == Token.Kind.PARAMETER
        || next.is("(")
        || (next.is("-") && in.peek(3).isAny(UNITS));
  }

  private Expr interval(int start) {
    Cursor in = parser.in;
    in.require(SqlFeature.TYPED_LITERALS, "INTERVAL");
    in.next();
    List<Expr> parts = new ArrayList<>();
    parts.add(in.at(Token.Kind.STRING) ? literal() : parser.expressions.value());
    if (in.peek().isAny(UNITS)) {
      parts.add(keyword());
      if (in.at("TO") && in.peek(1).isAny(UNITS) && in.accept("TO")) {
        parts.add(keyword());
      }
    }
    return operation(start, "INTERVAL", List.copyOf(parts));
  }

  private Expr operation(int start, String operator, List<Expr> operands) {
    return new Expr.Operation(parser.in.since(start), operator, operands);
  }
}
