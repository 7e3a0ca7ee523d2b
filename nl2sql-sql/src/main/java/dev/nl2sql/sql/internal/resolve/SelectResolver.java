package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Token;
import dev.nl2sql.sql.internal.syntax.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves one SELECT, giving each clause the names that the dialect lets it see. */
final class SelectResolver {
  private final Resolver resolver;
  private final Select select;
  private final Scope outer;
  private final List<Field> outputs = new ArrayList<>();

  /** The outputs named with an alias. */
  private final List<Field> aliases = new ArrayList<>();

  /** The outputs that a bare name in ORDER BY means before any table's column. */
  private final List<Field> sortable = new ArrayList<>();

  private boolean broken;

  SelectResolver(Resolver resolver, Select select, Scope outer) {
    this.resolver = resolver;
    this.select = select;
    this.outer = outer;
  }

  QueryResolver.Result resolve(List<Query.SortKey> orderBy) {
    List<Consumer<Scope>> joinConditions = new ArrayList<>();
    From from = resolver.sources.resolve(select.from(), outer, joinConditions);
    Scope plain = outer.inner(from);
    Scope aliased = plain.withOutputs(aliases, false);
    Scope grouped =
        resolver.has(SqlFeature.GROUPING_PREFERS_OUTPUTS)
            ? plain.withOutputs(outputs, true)
            : aliased;

    select.items().forEach(item -> item(item, seesAliases(item) ? aliased : plain));
    Scope filtering = resolver.has(SqlFeature.ALIASES_IN_WHERE) ? aliased : plain;
    joinConditions.forEach(condition -> condition.accept(filtering));
    Expr where = select.where();
    if (where != null) {
      resolver.expressions.resolve(where, filtering);
      new Conditions(resolver.resolution).restrict(where, from.uses(), from.uses());
    }
    groupBy(grouped);
    resolveAll(
        Node.all(select.having()), resolver.has(SqlFeature.ALIASES_IN_HAVING) ? grouped : plain);
    resolveAll(Node.all(select.top(), select.windows(), select.qualify()), aliased);
    select.distinctOn().forEach(key -> sortKey(key, grouped));
    orderBy.forEach(key -> sortKey(key.value(), grouped));
    return new QueryResolver.Result(outputs, broken, List.of(aliased));
  }

  /** This errs toward yes, for the rest of an item that has a window; the engine refuses that. */
  private boolean seesAliases(Select.Item item) {
    if (resolver.has(SqlFeature.ALIASES_IN_SELECT)) {
      return true;
    }
    Deque<Node> pending = new ArrayDeque<>(List.of(item));
    while (resolver.has(SqlFeature.ALIASES_IN_WINDOWS) && !pending.isEmpty()) {
      Node node = pending.pop();
      if (node instanceof Window || node instanceof Expr.Subquery) {
        return true;
      }
      pending.addAll(node.children());
    }
    return false;
  }

  private void resolveAll(List<Node> nodes, Scope scope) {
    nodes.forEach(node -> resolver.expressions.resolve(node, scope));
  }

  private void item(Select.Item item, Scope scope) {
    if (item.value() instanceof Expr.Star star) {
      List<Field> fields = resolver.columns.star(star, scope);
      broken |= fields.isEmpty() || scope.from().isBroken();
      outputs.addAll(fields);
      sortable.addAll(fields);
      return;
    }
    Set<ColumnName> lineage = resolver.expressions.resolve(item.value(), scope);
    Expr value = item.value().bare();
    Field copied = resolver.resolution.bindings.get(value);
    Field field = copied != null ? copied : Field.computed("", "", lineage);
    Name alias = item.alias();
    if (alias != null) {
      field = field.named(alias);
      aliases.add(field);
    } else if (value instanceof Expr.Reference reference) {
      field = field.named(reference.parts().get(reference.parts().size() - 1));
    } else {
      resolver.resolution.unlabelled.add(item.span());
      String label =
          resolver.has(SqlFeature.LABELS_FROM_TEXT)
              ? resolver.resolution.written(item.span())
              : impliedLabel(value);
      field = Field.computed(label, resolver.key(label), lineage);
    }
    outputs.add(field);
    if (alias != null || !resolver.has(SqlFeature.ORDER_BY_EXPLICIT_ALIASES)) {
      sortable.add(field);
    }
  }

  private static String impliedLabel(Expr value) {
    if (value instanceof Expr.Call call) {
      return call.name();
    } else if (value instanceof Expr.Cast cast) {
      String inner = impliedLabel(cast.value().bare());
      return inner.isEmpty() && cast.types().equals(List.of("date")) ? "date" : inner;
    } else if (value instanceof Expr.Reference reference) {
      return reference.parts().get(reference.parts().size() - 1).key();
    }
    return "";
  }

  /** Returns the keys of GROUP BY, in which {@code (a, b)} is two. */
  private List<Expr> groupingKeys() {
    return select.groupBy().stream()
        .flatMap(
            key ->
                key instanceof Expr.Operation row && row.operator().equals("ROW")
                    ? row.operands().stream()
                    : Stream.of(key))
        .toList();
  }

  private void groupBy(Scope scope) {
    for (Expr key : groupingKeys()) {
      Field field = position(key);
      if (field == null
          && key instanceof Expr.Reference reference
          && !resolver.columns.canResolveAll(key, scope)) {
        // Labels that the engine implies, such as date_trunc, can be grouped by too.
        resolver.expressions.resolve(
            reference, scope.withOutputs(outputs, scope.outputsBreakTies()));
      } else {
        resolver.expressions.resolve(key, scope);
      }
      field = field != null ? field : resolver.resolution.bindings.get(key.bare());
      TableUse use = field == null ? null : field.use();
      ColumnName origin = field == null ? null : field.origin();
      if (use != null && origin != null && scope.from().uses().contains(use)) {
        use.groupingKeys.add(origin.column());
        use.lastGroupingKey = select.groupBy().get(select.groupBy().size() - 1).span();
      }
    }
  }

  private @Nullable Field position(Expr key) {
    if (key instanceof Expr.Literal literal
        && literal.token().kind() == Token.Kind.NUMBER
        && literal.token().value().matches("\\d{1,6}")) {
      int position = Integer.parseInt(literal.token().value());
      return position >= 1 && position <= outputs.size() ? outputs.get(position - 1) : null;
    }
    return null;
  }

  private void sortKey(Expr key, Scope scope) {
    Expr value = key.bare();
    if (value instanceof Expr.Operation collate && collate.operator().equals("COLLATE")) {
      value = collate.operands().get(0);
    }
    boolean output =
        value instanceof Expr.Reference name
            && name.parts().size() == 1
            && !resolver.matching(sortable, name.parts().get(0).key()).isEmpty();
    if (!output) {
      resolver.expressions.resolve(key, scope);
    }
  }
}
