package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window: its own name if a WINDOW clause defines it, the one that it extends, and its clauses.
 */
public record Window(
    Span span,
    @Nullable Name name,
    @Nullable Name base,
    List<Expr> partitionBy,
    List<Query.SortKey> orderBy,
    List<Expr> frameBounds)
    implements Node {
  @Override
  public List<Node> children() {
    return Node.all(partitionBy, orderBy, frameBounds);
  }
}
