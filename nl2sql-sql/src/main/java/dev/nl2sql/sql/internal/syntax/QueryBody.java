package dev.nl2sql.sql.internal.syntax;

import java.util.List;

/** Something that yields rows. */
public sealed interface QueryBody extends Node
    permits Query, Select, QueryBody.SetOperation, QueryBody.Values {
  /**
   * Two or more arms in source order, with an operator such as {@code UNION ALL} between each two.
   */
  record SetOperation(Span span, List<QueryBody> arms, List<String> operators)
      implements QueryBody {
    @Override
    public List<Node> children() {
      return Node.all(arms);
    }
  }

  /** VALUES; a row of several columns is a {@code ROW} operation. */
  record Values(Span span, List<Expr> rows) implements QueryBody {
    @Override
    public List<Node> children() {
      return Node.all(rows);
    }
  }
}
