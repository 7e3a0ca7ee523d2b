package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body with its WITH clause, order and row limits. */
public record Query(
    Span span,
    boolean recursive,
    List<Cte> with,
    QueryBody body,
    List<SortKey> orderBy,
    @Nullable Expr limit,
    @Nullable Expr offset)
    implements QueryBody {
  @Override
  public List<Node> children() {
    return Node.all(with, body, orderBy, limit, offset);
  }

  /** A common table expression. */
  public record Cte(Span span, Name name, List<Name> columns, Query query) implements Node {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  /** One term of an ORDER BY. */
  public record SortKey(Span span, Expr value, boolean descending) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value);
    }
  }
}
