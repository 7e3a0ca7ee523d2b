package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses queries and their clauses, but for FROM. */
final class QueryParser {
  private static final Set<String> SET_OPERATORS = Cursor.words("UNION INTERSECT EXCEPT");
  private static final Set<String> QUANTIFIERS = Cursor.words("ALL DISTINCT");
  private static final Set<String> ROWS = Cursor.words("ROW ROWS");
  private static final Set<String> FIRST = Cursor.words("FIRST NEXT");
  private static final Set<String> GROUPINGS = Cursor.words("ROLLUP CUBE");
  private static final Set<String> AFTER_ALL =
      Cursor.words(
          ") HAVING WINDOW QUALIFY ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT ASC DESC NULLS");

  private final Parser parser;

  QueryParser(Parser parser) {
    this.parser = parser;
  }

  Query query() {
    return parser.in.nested(this::clauses);
  }

  Query subquery() {
    return parser.in.inParentheses(this::query);
  }

  private Query clauses() {
    Cursor in = parser.in;
    int start = in.index();
    boolean recursive = false;
    List<Query.Cte> with = List.of();
    if (in.at("WITH")) {
      in.require(SqlFeature.COMMON_TABLE_EXPRESSIONS, "WITH");
      in.next();
      recursive = in.accept("RECURSIVE");
      with = in.commaSeparated(this::cte);
    }
    QueryBody body = body();
    List<Query.SortKey> orderBy = orderBy();
    Expr offset = offset();
    Expr limit = limit();
    if (offset == null && limit != null && in.accept(",")) {
      offset = limit;
      limit = parser.expression();
    } else if (offset == null) {
      offset = offset();
    }
    if (in.at("FOR") || in.at("LOCK")) {
      throw in.notReadOnly("a " + in.peek().value() + " clause");
    }
    return new Query(in.since(start), recursive, with, body, orderBy, limit, offset);
  }

  private Query.Cte cte() {
    Cursor in = parser.in;
    int start = in.index();
    Name name = in.name("a name for the WITH query");
    List<Name> columns = in.at("(") ? in.nameList() : List.of();
    in.expect("AS");
    if (!in.accept("MATERIALIZED")) {
      in.accept("NOT", "MATERIALIZED");
    }
    Query query = subquery();
    return new Query.Cte(in.since(start), name, columns, query);
  }

  private QueryBody body() {
    Cursor in = parser.in;
    int start = in.index();
    List<QueryBody> arms = new ArrayList<>(List.of(arm()));
    List<String> operators = new ArrayList<>();
    while (in.peek().isAny(SET_OPERATORS)) {
      String operator = in.next().value();
      operator += in.peek().isAny(QUANTIFIERS) ? " " + in.next().value() : "";
      operators.add(in.accept("BY", "NAME") ? operator + " BY NAME" : operator);
      arms.add(arm());
    }
    return operators.isEmpty()
        ? arms.get(0)
        : new QueryBody.SetOperation(in.since(start), List.copyOf(arms), List.copyOf(operators));
  }

  private QueryBody arm() {
    Cursor in = parser.in;
    int start = in.index();
    if (in.at("SELECT") || (in.at("FROM") && in.has(SqlFeature.FROM_FIRST))) {
      return select();
    } else if (in.at("(")) {
      return subquery();
    } else if (in.accept("VALUES")) {
      List<Expr> rows = parser.expressionList();
      return new QueryBody.Values(in.since(start), rows);
    } else if (in.at("TABLE")) {
      throw in.refuse(Violation.Kind.UNSUPPORTED_SQL, "Write SELECT * FROM in place of TABLE.");
    }
    throw in.expectedQuery();
  }

  private Select select() {
    Cursor in = parser.in;
    int start = in.index();
    List<Source> from = from();
    boolean distinct = false;
    List<Expr> distinctOn = List.of();
    Expr top = null;
    List<Select.Item> items;
    if (in.accept("SELECT")) {
      top = top();
      distinct = !in.accept("ALL") && in.accept("DISTINCT");
      if (distinct && in.accept("ON")) {
        distinctOn = in.inParentheses(parser::expressionList);
      }
      top = top == null ? top() : top;
      items = in.commaSeparated(this::item);
    } else {
      Span none = new Span(start, start);
      items =
          List.of(
              new Select.Item(none, new Expr.Star(none, List.of(), List.of(), List.of()), null));
    }
    from = from.isEmpty() ? from() : from;
    Expr where = in.accept("WHERE") ? parser.expression() : null;
    List<Expr> groupBy = in.accept("GROUP", "BY") ? groupBy() : List.of();
    Expr having = in.accept("HAVING") ? parser.expression() : null;
    List<Window> windows =
        in.accept("WINDOW") ? in.commaSeparated(parser.calls::namedWindow) : List.of();
    Expr qualify = in.accept("QUALIFY") ? parser.expression() : null;
    return new Select(
        in.since(start),
        distinct,
        distinctOn,
        top,
        items,
        from,
        where,
        groupBy,
        having,
        windows,
        qualify);
  }

  private List<Source> from() {
    return parser.in.accept("FROM") ? parser.sources.list() : List.of();
  }

  private @Nullable Expr top() {
    Cursor in = parser.in;
    if (!in.at("TOP") || in.peek(1).kind() != Token.Kind.NUMBER) {
      return null;
    }
    in.require(SqlFeature.TOP_CLAUSE, "TOP");
    in.next();
    return parser.operands.operand();
  }

  Select.Item item() {
    Cursor in = parser.in;
    int start = in.index();
    Expr value = in.at("*") ? parser.operands.star(start, List.of()) : parser.expression();
    Name alias = value instanceof Expr.Star ? null : in.alias();
    return new Select.Item(in.since(start), value, alias);
  }

  private List<Expr> groupBy() {
    Cursor in = parser.in;
    if (atAll()) {
      return List.of(parser.operands.keyword());
    }
    in.acceptAny(QUANTIFIERS);
    int start = in.index();
    List<Expr> keys = in.commaSeparated(this::groupingKey);
    return in.accept("WITH", "ROLLUP")
        ? List.of(new Expr.Operation(in.since(start), "ROLLUP", keys))
        : keys;
  }

  private boolean atAll() {
    Token next = parser.in.peek(1);
    return parser.in.at("ALL") && (next.kind() == Token.Kind.END || next.isAny(AFTER_ALL));
  }

  private Expr groupingKey() {
    Cursor in = parser.in;
    int start = in.index();
    if (in.accept("(", ")")) {
      return new Expr.Operation(in.since(start), "ROW", List.of());
    }
    boolean sets = in.accept("GROUPING", "SETS");
    if (!sets && !(in.peek().isAny(GROUPINGS) && in.peek(1).is("("))) {
      return parser.expression();
    }
    String operator = sets ? "GROUPING SETS" : in.next().value();
    List<Expr> keys = in.inParentheses(() -> in.commaSeparated(this::groupingKey));
    return new Expr.Operation(in.since(start), operator, keys);
  }

  List<Query.SortKey> orderBy() {
    return parser.in.accept("ORDER", "BY") ? parser.in.commaSeparated(this::sortKey) : List.of();
  }

  private Query.SortKey sortKey() {
    Cursor in = parser.in;
    int start = in.index();
    Expr value = atAll() ? parser.operands.keyword() : parser.expression();
    boolean descending = !in.accept("ASC") && in.accept("DESC");
    if (in.accept("NULLS") && !in.accept("FIRST")) {
      in.expect("LAST");
    }
    return new Query.SortKey(in.since(start), value, descending);
  }

  private @Nullable Expr offset() {
    if (!parser.in.accept("OFFSET")) {
      return null;
    }
    Expr offset = parser.expression();
    parser.in.acceptAny(ROWS);
    return offset;
  }

  private @Nullable Expr limit() {
    Cursor in = parser.in;
    if (in.accept("LIMIT")) {
      return in.at("ALL") ? parser.operands.keyword() : parser.expression();
    } else if (!in.accept("FETCH")) {
      return null;
    } else if (!in.acceptAny(FIRST)) {
      throw in.expected("FIRST");
    }
    Expr limit = in.peek().isAny(ROWS) ? parser.operands.keyword() : parser.expression();
    in.accept("PERCENT");
    in.acceptAny(ROWS);
    if (!in.accept("WITH", "TIES")) {
      in.expect("ONLY");
    }
    return limit;
  }
}
