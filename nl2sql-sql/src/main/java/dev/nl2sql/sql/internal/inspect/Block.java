package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One SELECT, with its FROM clause flattened and its conditions split at AND. */
final class Block {
  /**
   * One conjunct of WHERE or ON.
   *
   * @param restricts the inputs whose rows must meet it
   */
  record Filter(Expr condition, List<Input> restricts) {}

  /**
   * Two inputs' columns that the block equates.
   *
   * @param origins the stored columns that they are copies of, if both are
   */
  record Link(Ref left, Ref right, List<ColumnName> origins) {
    boolean joins(Input one, Input other) {
      return (left.input() == one && right.input() == other)
          || (left.input() == other && right.input() == one);
    }

    boolean equates(Ref one, Ref other) {
      return (left.equals(one) && right.equals(other)) || (left.equals(other) && right.equals(one));
    }
  }

  /**
   * The common table expressions that a block can name.
   *
   * @param recursive whether any of their clauses said RECURSIVE
   */
  record With(List<Query.Cte> tables, boolean recursive) {}

  final Select select;

  /** The query that orders and limits it, if it is one's whole body. */
  final @Nullable Query query;

  final @Nullable Block outer;
  final With with;

  /** Every node of its clauses, short of subqueries. */
  final List<Node> nodes;

  final List<Expr.Call> aggregates = new ArrayList<>();
  final List<Input> inputs = new ArrayList<>();
  final List<Filter> filters = new ArrayList<>();
  final List<Link> links = new ArrayList<>();

  /** Groups of inputs that are combined on purpose, or in a way that no filter shows. */
  final List<List<Input>> combined = new ArrayList<>();

  /** Whether its FROM clause is beyond what the checks of joins and groups understand. */
  boolean opaque;

  Block(Select select, @Nullable Query query, @Nullable Block outer, With with) {
    this.select = select;
    this.query = query;
    this.outer = outer;
    this.with = with;
    this.nodes = Trees.within(select);
    orderBy().forEach(key -> nodes.addAll(Trees.within(key)));
    for (Node node : nodes) {
      if (node instanceof Expr.Call call && Trees.isAggregate(call)) {
        aggregates.add(call);
      }
    }
  }

  List<Query.SortKey> orderBy() {
    return query == null ? List.of() : query.orderBy();
  }

  @Nullable Expr limit() {
    return query == null || query.limit() == null ? select.top() : query.limit();
  }

  /** Returns n if it keeps just its first n rows. */
  Optional<Integer> firstRows() {
    return limit() instanceof Expr.Literal rows
            && rows.token().value().matches("\\d{1,9}")
            && (query == null || query.offset() == null)
        ? Optional.of(Integer.parseInt(rows.token().value()))
        : Optional.empty();
  }

  boolean isGrouped() {
    return !aggregates.isEmpty() || !select.groupBy().isEmpty();
  }

  /** Whether it has no ROLLUP, CUBE, GROUPING SETS or GROUP BY ALL. */
  boolean groupsPlainly() {
    return select.groupBy().stream()
        .noneMatch(
            key ->
                key instanceof Expr.Keyword
                    || (key instanceof Expr.Operation operation
                        && Set.of("ROLLUP", "CUBE", "GROUPING SETS", "ROW")
                            .contains(operation.operator())));
  }

  /** Whether its form alone keeps it to one row. */
  boolean yieldsOneRow() {
    return (select.groupBy().isEmpty() && (!aggregates.isEmpty() || inputs.isEmpty()))
        || (limit() instanceof Expr.Literal rows && rows.token().value().equals("1"));
  }

  /** Whether no row comes out of the FROM clause without meeting the filter. */
  boolean requires(Filter filter) {
    return filter.restricts().stream().anyMatch(input -> !input.optional)
        || (select.where() != null
            && Trees.contains(select.where().span(), filter.condition().span()));
  }

  /** Returns its tokens with those of its ORDER BY and limit. */
  Span span() {
    return query == null ? select.span() : new Span(select.span().start(), query.span().end());
  }
}
