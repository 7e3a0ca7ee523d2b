package dev.nl2sql.sql.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the immutable syntax tree. */
public sealed interface Node
    permits Expr, QueryBody, Source, Query.Cte, Query.SortKey, Select.Item, Window {
  /** Returns the tokens that the node was read from. */
  Span span();

  /** Returns every node directly beneath this one, so that a walker cannot miss a subquery. */
  List<Node> children();

  /** Flattens nodes, lists of nodes and nulls into a list of children. */
  static List<Node> all(@Nullable Object... parts) {
    List<Node> nodes = new ArrayList<>();
    for (Object part : parts) {
      if (part instanceof List<?> list) {
        list.forEach(node -> nodes.add((Node) node));
      } else if (part != null) {
        nodes.add((Node) part);
      }
    }
    return nodes;
  }
}
