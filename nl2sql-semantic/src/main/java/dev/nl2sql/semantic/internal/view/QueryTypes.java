package dev.nl2sql.semantic.internal.view;

import dev.nl2sql.QueryType;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Tag;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.query.Statement;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Select;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a query's type from its semantic SQL, or else from the columns that it uses. */
final class QueryTypes {
  private final List<Dataset> datasets;
  private final SqlGuard guard;

  QueryTypes(List<Dataset> datasets, SqlGuard guard) {
    this.datasets = datasets;
    this.guard = guard;
  }

  QueryType of(String draftSql, ResolvedQuery query) {
    Optional<Statement> semantic = semantic(draftSql);
    List<DatasetSelect> selects = semantic.map(Statement::selects).orElse(List.of());
    if (selects.isEmpty()
        ? picksByKey(query)
        : selects.stream().anyMatch(QueryTypes::picksEntity)) {
      return QueryType.ID;
    }
    Query root =
        semantic
            .map(Statement::root)
            .orElseGet(() -> Parser.accepted(query.sql(), query.dialect()).root());
    if (selected(root).stream()
        .anyMatch(node -> Syntax.aggregates(node) || isMetric(node, selects))) {
      return QueryType.METRIC;
    }
    boolean tagged =
        selects.isEmpty()
            ? columnsOf(Tag.class).anyMatch(query.columns()::contains)
            : selects.stream().anyMatch(select -> names(select, select.nodes(), Tag.class));
    return tagged ? QueryType.TAG : QueryType.DETAIL;
  }

  private Optional<Statement> semantic(String sql) {
    try {
      return datasets.isEmpty()
          ? Optional.empty()
          : Optional.of(new Statement(sql, datasets, guard.catalog()))
              .filter(statement -> !statement.selects().isEmpty());
    } catch (Refusal | Fault e) {
      return Optional.empty();
    }
  }

  private static boolean isMetric(Node node, List<DatasetSelect> selects) {
    return selects.stream()
        .anyMatch(
            select -> names(select, List.of(node), Metric.class) && select.nodes().contains(node));
  }

  private static boolean names(
      DatasetSelect select, List<Node> nodes, Class<? extends Field> kind) {
    return nodes.stream()
        .anyMatch(
            node ->
                node instanceof Expr.Reference name
                    && select.field(name).filter(kind::isInstance).isPresent());
  }

  private static boolean picksEntity(DatasetSelect select) {
    Expr where = select.select().where();
    return where != null
        && Syntax.walk(
                where,
                node ->
                    node instanceof Expr.Operation operation
                        && Set.of("AND", "OR", "()").contains(operation.operator()))
            .stream()
            .anyMatch(
                node ->
                    node instanceof Expr.Operation test
                        && Set.of("=", "IN").contains(test.operator())
                        && test.operands().stream().filter(Expr.Literal.class::isInstance).count()
                            == test.operands().size() - 1
                        && names(select, test.children(), Entity.class));
  }

  private boolean picksByKey(ResolvedQuery query) {
    return query.comparisons().stream()
        .filter(
            test ->
                test.operator() == ColumnPredicate.Operator.EQUAL
                    || test.operator() == ColumnPredicate.Operator.IN)
        .filter(test -> !test.values().isEmpty() && test.function().isEmpty())
        .anyMatch(test -> isId(test.column()));
  }

  /** A declared entity's column, a table's own key, or a reference to another's. */
  private boolean isId(ColumnName column) {
    List<String> alone = List.of(column.column());
    return columnsOf(Entity.class).anyMatch(column::equals)
        || guard
            .catalog()
            .table(column.table())
            .filter(
                table ->
                    table.primaryKey().equals(alone)
                        || table.foreignKeys().stream()
                            .anyMatch(key -> key.columns().equals(alone)))
            .isPresent();
  }

  private Stream<ColumnName> columnsOf(Class<? extends Field> kind) {
    return datasets.stream()
        .flatMap(dataset -> dataset.fields(kind).stream())
        .flatMap(field -> field.columns().stream());
  }

  /** The nodes of the select lists that feed the result; those in conditions do not. */
  private static List<Node> selected(Query query) {
    return Syntax.walk(query, node -> !(node instanceof Expr)).stream()
        .filter(Select.Item.class::isInstance)
        .flatMap(item -> Syntax.walk(item, node -> true).stream())
        .toList();
  }
}
