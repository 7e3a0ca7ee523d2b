package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT block. The entries of {@code from} were separated by commas. */
public record Select(
    Span span,
    boolean distinct,
    List<Expr> distinctOn,
    @Nullable Expr top,
    List<Item> items,
    List<Source> from,
    @Nullable Expr where,
    List<Expr> groupBy,
    @Nullable Expr having,
    List<Window> windows,
    @Nullable Expr qualify)
    implements QueryBody {
  @Override
  public List<Node> children() {
    return Node.all(distinctOn, top, items, from, where, groupBy, having, windows, qualify);
  }

  /** One entry of the select list. */
  public record Item(Span span, Expr value, @Nullable Name alias) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value);
    }
  }
}
