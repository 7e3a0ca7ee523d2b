package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Resolves WITH clauses, set operations and VALUES. */
final class QueryResolver {
  /**
   * The columns of a query.
   *
   * @param fields the columns
   * @param broken whether some may be missing because of a fault already reported
   * @param scopes the scope of each SELECT that yields them
   */
  record Result(List<Field> fields, boolean broken, List<Scope> scopes) {}

  private final Resolver resolver;

  QueryResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  Result query(Query query, Scope outer) {
    return query(query, outer, anchor -> {});
  }

  private Result query(Query query, Scope outer, Consumer<Result> afterAnchor) {
    resolver.enter(query);
    Scope scope = outer;
    for (Query.Cte cte : query.with()) {
      scope = define(cte, query.recursive() || resolver.has(SqlFeature.IMPLICIT_RECURSION), scope);
    }
    Result result;
    if (query.body() instanceof Select select) {
      result = new SelectResolver(resolver, select, scope).resolve(query.orderBy());
    } else {
      result = body(query.body(), scope, afterAnchor);
      for (Query.SortKey key : query.orderBy()) {
        sortCompound(key.value(), result, scope);
      }
    }
    for (Node limit : Node.all(query.limit(), query.offset())) {
      resolver.expressions.resolve(limit, scope);
    }
    resolver.leave();
    return result;
  }

  /**
   * Every common table expression gets a new name. Engines disagree on where such a name is visible
   * and on whether it hides a table; once it is unique, no table can be read in its place.
   */
  private Scope define(Query.Cte cte, boolean recursive, Scope outer) {
    CommonTable table = new CommonTable(cte.name(), resolver.newCteName());
    resolver.resolution.text.replace(cte.name().span(), table.generatedName);
    Scope scope = outer.defining(table);
    Source.Alias alias = new Source.Alias(cte.name(), cte.columns());
    Consumer<Result> publish =
        rows -> table.relation = resolver.sources.derived(rows.fields(), rows.broken(), alias);
    List<Field> anchor = new ArrayList<>();
    Consumer<Result> afterAnchor = publish.andThen(first -> anchor.addAll(first.fields()));
    Result result = query(cte.query(), scope, recursive ? afterAnchor : first -> {});
    publish.accept(table.read ? afterAllRounds(anchor, result) : result);
    return scope;
  }

  /** What one round of a recursion brings into a column, the next may pass on to any other. */
  private Result afterAllRounds(List<Field> anchor, Result round) {
    Set<ColumnName> brought = new LinkedHashSet<>();
    for (int i = 0; i < round.fields().size(); i++) {
      Set<ColumnName> before = i < anchor.size() ? anchor.get(i).lineage() : Set.of();
      round.fields().get(i).lineage().stream()
          .filter(column -> !before.contains(column))
          .forEach(brought::add);
    }
    if (brought.isEmpty()) {
      return round;
    }
    resolver.spend((long) brought.size() * round.fields().size());
    Field any = Field.computed("", "", brought);
    return new Result(
        round.fields().stream().map(field -> field.mergedWith(any)).toList(),
        round.broken(),
        round.scopes());
  }

  private Result body(QueryBody body, Scope scope, Consumer<Result> afterAnchor) {
    if (body instanceof Select select) {
      return new SelectResolver(resolver, select, scope).resolve(List.of());
    } else if (body instanceof Query query) {
      return query(query, scope, afterAnchor);
    } else if (body instanceof QueryBody.Values values) {
      return values(values, scope);
    }
    return setOperation((QueryBody.SetOperation) body, scope, afterAnchor);
  }

  private Result setOperation(
      QueryBody.SetOperation operation, Scope scope, Consumer<Result> afterAnchor) {
    Result first = body(operation.arms().get(0), scope, anchor -> {});
    afterAnchor.accept(first);
    List<Field> fields = new ArrayList<>(first.fields());
    List<Scope> scopes = new ArrayList<>(first.scopes());
    boolean broken = first.broken();
    for (int i = 1; i < operation.arms().size(); i++) {
      QueryBody node = operation.arms().get(i);
      String operator = operation.operators().get(i - 1);
      Result arm = body(node, scope, anchor -> {});
      scopes.addAll(arm.scopes());
      broken |= arm.broken();
      if (operator.endsWith("BY NAME")) {
        arm.fields().forEach(field -> mergeByName(fields, field));
      } else if (arm.fields().size() == fields.size()) {
        for (int column = 0; column < fields.size(); column++) {
          resolver.spend(20L + fields.get(column).lineage().size());
          fields.set(column, fields.get(column).mergedWith(arm.fields().get(column)));
        }
      } else if (!broken) {
        resolver.report(
            Violation.Kind.SYNTAX_ERROR,
            node.span(),
            () ->
                "The two sides of "
                    + operator
                    + " select "
                    + fields.size()
                    + " and "
                    + arm.fields().size()
                    + " columns; they must select equally many.");
      }
    }
    return new Result(fields, broken, scopes);
  }

  private void mergeByName(List<Field> fields, Field added) {
    List<Field> same = resolver.matching(fields, added.key());
    if (same.isEmpty()) {
      fields.add(added);
    } else {
      fields.set(fields.indexOf(same.get(0)), same.get(0).mergedWith(added));
    }
  }

  private Result values(QueryBody.Values values, Scope scope) {
    int tablesBefore = resolver.resolution.uses.size();
    List<Set<ColumnName>> lineages = new ArrayList<>();
    for (Expr row : values.rows()) {
      List<Expr> cells =
          row instanceof Expr.Operation tuple && tuple.operator().equals("ROW")
              ? tuple.operands()
              : List.of(row);
      for (int i = 0; i < cells.size(); i++) {
        if (i == lineages.size()) {
          lineages.add(new LinkedHashSet<>());
        }
        lineages.get(i).addAll(resolver.expressions.resolve(cells.get(i), scope));
      }
    }
    if (resolver.has(SqlFeature.VALUES_LABELS_FROM_TEXT)
        && resolver.resolution.uses.size() > tablesBefore) {
      // The label would show the rules that are written in for the table.
      resolver.report(
          Violation.Kind.UNSUPPORTED_SQL,
          values.span(),
          () -> "A subquery cannot stand in VALUES; write SELECT instead.");
    }
    List<Field> fields = new ArrayList<>();
    for (Set<ColumnName> lineage : lineages) {
      String label = "column" + (fields.size() + 1);
      fields.add(Field.computed(label, label, lineage));
    }
    return new Result(fields, false, List.of());
  }

  /** Engines also let the order of a set operation repeat an expression of one of its arms. */
  private void sortCompound(Expr key, Result result, Scope outer) {
    boolean output =
        key instanceof Expr.Reference name
            && name.parts().size() == 1
            && !resolver.matching(result.fields(), name.parts().get(0).key()).isEmpty();
    if (output) {
      return;
    }
    Scope scope =
        result.scopes().stream()
            .filter(arm -> resolver.columns.canResolveAll(key, arm))
            .findFirst()
            .orElseGet(
                () ->
                    outer.inner(
                        From.of(new Relation(null, result.fields(), null, result.broken()))));
    resolver.expressions.resolve(key, scope);
  }
}
