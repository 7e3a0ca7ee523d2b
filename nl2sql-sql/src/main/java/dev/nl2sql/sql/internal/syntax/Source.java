package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something in a FROM clause. */
public sealed interface Source extends Node {
  /** A source's other name, and any other names for its first columns. */
  record Alias(Name name, List<Name> columns) {}

  /** Which unmatched rows a join keeps. SEMI and ANTI keep only the left side's columns. */
  enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI,
    ASOF
  }

  /** A table, view or common table expression. */
  record Named(Span span, List<Name> parts, @Nullable Alias alias) implements Source {
    /** Returns the name without its schema. */
    public Name name() {
      return parts.get(parts.size() - 1);
    }

    /** Returns the tokens of the name with its schema. */
    public Span nameSpan() {
      return new Span(parts.get(0).token(), name().token() + 1);
    }

    @Override
    public List<Node> children() {
      return List.of();
    }
  }

  /** A subquery. */
  record Derived(Span span, boolean lateral, Query query, @Nullable Alias alias) implements Source {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  /** A function that yields rows. */
  record TableFunction(Span span, Expr.Call call, boolean ordinality, @Nullable Alias alias)
      implements Source {
    @Override
    public List<Node> children() {
      return List.of(call);
    }
  }

  /** Joins in parentheses that have an alias. */
  record Aliased(Span span, Source source, Alias alias) implements Source {
    @Override
    public List<Node> children() {
      return List.of(source);
    }
  }

  /** A join; a cross join is an inner one with no condition. */
  record Join(
      Span span,
      JoinType type,
      boolean natural,
      Source left,
      Source right,
      @Nullable Expr on,
      List<Name> using)
      implements Source {
    @Override
    public List<Node> children() {
      return Node.all(left, right, on);
    }
  }
}
