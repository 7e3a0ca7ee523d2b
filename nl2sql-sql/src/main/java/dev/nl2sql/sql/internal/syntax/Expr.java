package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr extends Node {
  @Override
  default List<Node> children() {
    return List.of();
  }

  /** Returns this expression without the parentheses around it. */
  default Expr bare() {
    Expr inner = this;
    while (inner instanceof Operation operation && operation.operator().equals("()")) {
      inner = operation.operands().get(0);
    }
    return inner;
  }

  /** A string, number or binary literal, TRUE, FALSE or NULL. */
  record Literal(Span span, Token token) implements Expr {}

  /** A bare word that is no name, such as the unit in {@code EXTRACT(YEAR FROM d)}. */
  record Keyword(Span span, String word) implements Expr {}

  /** A user's attribute in a rule. */
  record Parameter(Span span, String name) implements Expr {}

  /** A name with any qualifiers before it and any fields after it. */
  record Reference(Span span, List<Name> parts) implements Expr {}

  /** {@code *} or {@code t.*}, less the excluded columns and with some replaced. */
  record Star(Span span, List<Name> qualifier, List<Name> excluded, List<Select.Item> replaced)
      implements Expr {
    @Override
    public List<Node> children() {
      return Node.all(replaced);
    }
  }

  /**
   * An operator and its operands in source order. Operators are upper case: {@code AND} and {@code
   * OR} with any number of operands, {@code NOT IN}, {@code IS NULL}, {@code ROW}, {@code []} and
   * so on.
   */
  record Operation(Span span, String operator, List<Expr> operands) implements Expr {
    @Override
    public List<Node> children() {
      return Node.all(operands);
    }
  }

  /** A function call; the name is in lower case, with its schema if one was written. */
  record Call(
      Span span,
      String name,
      boolean distinct,
      List<Expr> arguments,
      List<Query.SortKey> orderBy,
      @Nullable Expr filter,
      @Nullable Window window)
      implements Expr {
    @Override
    public List<Node> children() {
      return Node.all(arguments, orderBy, filter, window);
    }
  }

  /**
   * A cast or typed literal; {@code types} are the lower-case names in the type, outermost first.
   */
  record Cast(Span span, Expr value, List<String> types) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(value);
    }
  }

  /** CASE, with one result for each test. */
  record Case(
      Span span,
      @Nullable Expr subject,
      List<Expr> tests,
      List<Expr> results,
      @Nullable Expr otherwise)
      implements Expr {
    @Override
    public List<Node> children() {
      return Node.all(subject, tests, results, otherwise);
    }
  }

  /** A query in parentheses. */
  record Subquery(Span span, Query query) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  /** A function as an argument. */
  record Lambda(Span span, List<Name> parameters, Expr body) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(body);
    }
  }
}
