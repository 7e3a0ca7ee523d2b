package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.SqlFeature;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses a FROM clause. */
final class FromParser {
  private static final Set<String> OUTER_JOINS = Cursor.words("LEFT RIGHT FULL");
  private static final Set<String> FILTERING_JOINS = Cursor.words("SEMI ANTI");
  private static final Set<String> SAMPLING_METHODS = Cursor.words("SYSTEM BERNOULLI");

  private final Parser parser;

  FromParser(Parser parser) {
    this.parser = parser;
  }

  List<Source> list() {
    return parser.in.commaSeparated(this::joined);
  }

  private Source joined() {
    Cursor in = parser.in;
    int start = in.index();
    Source left = single();
    // The joins that a later condition may still belong to, innermost first.
    Deque<Source.Join> unconditioned = new ArrayDeque<>();
    while (true) {
      boolean natural = in.accept("NATURAL");
      boolean cross = in.at("CROSS");
      Source.JoinType type = joinType();
      if (type == null) {
        if (natural) {
          throw in.expected("JOIN");
        }
        return left;
      }
      Source right = single();
      boolean flat = in.has(SqlFeature.FLAT_JOINS);
      Expr on =
          (flat || !(natural || cross) || in.has(SqlFeature.LOGICAL_SYMBOLS)) && in.accept("ON")
              ? parser.expression()
              : null;
      List<Name> using = on == null && in.accept("USING") ? in.nameList() : List.of();
      left = new Source.Join(in.since(start), type, natural, left, right, on, using);
      if (!flat && !natural && !cross && on == null && using.isEmpty()) {
        unconditioned.push((Source.Join) left);
      }
      while (!unconditioned.isEmpty() && (in.at("ON") || in.at("USING"))) {
        left = nest(unconditioned.pop(), left);
      }
    }
  }

  /** Reads the last condition of {@code a JOIN b JOIN c ON x ON y}, which joins a to the rest. */
  private Source nest(Source.Join outer, Source chain) {
    Cursor in = parser.in;
    Expr on = in.accept("ON") ? parser.expression() : null;
    List<Name> using = on == null && in.accept("USING") ? in.nameList() : List.of();
    return new Source.Join(
        in.since(outer.span().start()),
        outer.type(),
        false,
        outer.left(),
        after(outer, (Source.Join) chain),
        on,
        using);
  }

  /** Returns a chain of joins from the right side of one of them onward. */
  private static Source after(Source.Join first, Source.Join chain) {
    if (chain.span().equals(first.span())) {
      return first.right();
    }
    return new Source.Join(
        new Span(first.right().span().start(), chain.span().end()),
        chain.type(),
        chain.natural(),
        after(first, (Source.Join) chain.left()),
        chain.right(),
        chain.on(),
        chain.using());
  }

  private Source.@Nullable JoinType joinType() {
    Cursor in = parser.in;
    if (in.accept("JOIN")
        || in.accept("INNER", "JOIN")
        || in.accept("CROSS", "JOIN")
        || (in.dialect().isReserved("STRAIGHT_JOIN") && in.accept("STRAIGHT_JOIN"))
        || (in.has(SqlFeature.FLAT_JOINS) && in.accept(","))) {
      return Source.JoinType.INNER;
    } else if (in.accept("ASOF", "JOIN") || in.accept("ASOF", "LEFT", "JOIN")) {
      return Source.JoinType.ASOF;
    } else if (!in.peek().isAny(OUTER_JOINS) && !in.peek().isAny(FILTERING_JOINS)) {
      return null;
    }
    Source.JoinType type = Source.JoinType.valueOf(in.next().value());
    in.accept("OUTER");
    in.expect("JOIN");
    return type;
  }

  private Source single() {
    Cursor in = parser.in;
    int start = in.index();
    boolean lateral =
        in.at("LATERAL") && (in.peek(1).is("(") || in.peek(2).is("(")) && in.accept("LATERAL");
    if (in.atSubquery()) {
      Query query = parser.queries.subquery();
      Source.Alias alias = alias();
      return new Source.Derived(in.since(start), lateral, query, alias);
    } else if (in.at("(")) {
      Source inner = in.nested(() -> in.inParentheses(this::joined));
      Source.Alias alias = alias();
      return alias == null ? inner : new Source.Aliased(in.since(start), inner, alias);
    } else if (parser.calls.atCall()) {
      return new TableFunctionParser(parser).parse();
    } else if (in.has(SqlFeature.DUAL_TABLE) && in.accept("DUAL")) {
      Span span = in.since(start);
      Query oneRow =
          new Query(
              span, false, List.of(), new QueryBody.Values(span, List.of()), List.of(), null, null);
      return new Source.Derived(span, false, oneRow, null);
    }
    boolean quotedAsText = in.at(Token.Kind.STRING) && in.has(SqlFeature.STRING_ALIASES);
    List<Name> parts = quotedAsText ? List.of(in.anyName("a table")) : in.dottedName("a table");
    Source.Alias alias = alias();
    sample();
    return new Source.Named(in.since(start), parts, alias);
  }

  private Source.@Nullable Alias alias() {
    Name name = parser.in.alias();
    return name == null
        ? null
        : new Source.Alias(name, parser.in.at("(") ? parser.in.nameList() : List.of());
  }

  private void sample() {
    Cursor in = parser.in;
    if (!in.accept("TABLESAMPLE")) {
      return;
    }
    if (!in.acceptAny(SAMPLING_METHODS)) {
      throw in.expected("SYSTEM or BERNOULLI");
    }
    in.expect("(");
    in.expect(Token.Kind.NUMBER, "a percentage");
    in.accept("PERCENT");
    in.expect(")");
    if (in.accept("REPEATABLE")) {
      in.inParentheses(() -> in.expect(Token.Kind.NUMBER, "a seed"));
    }
  }
}
