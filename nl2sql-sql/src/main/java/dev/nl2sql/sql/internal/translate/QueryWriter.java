package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import dev.nl2sql.sql.internal.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes WITH clauses, set operations, VALUES and row limits. */
final class QueryWriter {
  private final Translator translator;

  QueryWriter(Translator translator) {
    this.translator = translator;
  }

  Rows query(Query query, Scope scope, Layout layout) {
    return query(query, scope, layout, List.of());
  }

  /**
   * Writes a query whose first columns get these names: not all engines take them after an alias.
   */
  Rows query(Query query, Scope outer, Layout layout, List<Name> names) {
    return translator.at(query, () -> clauses(query, outer, layout, names));
  }

  private Rows clauses(Query query, Scope outer, Layout layout, List<Name> names) {
    StringJoiner text = new StringJoiner(layout.separator);
    Scope scope = outer;
    if (!query.with().isEmpty()) {
      require(SqlFeature.COMMON_TABLE_EXPRESSIONS, "WITH");
      List<String> definitions = new ArrayList<>();
      for (Query.Cte cte : query.with()) {
        scope = define(cte, query.recursive(), scope, definitions);
      }
      text.add(
          (query.recursive() ? "WITH RECURSIVE " : "WITH ")
              + String.join("," + layout.separator, definitions));
    }
    Rows rows;
    if (query.body() instanceof Select select) {
      rows = new SelectWriter(translator, select, scope).write(query.orderBy(), layout, names);
      text.add(rows.text());
    } else {
      rows = body(query.body(), scope, layout, names);
      text.add(rows.text());
      if (!query.orderBy().isEmpty()) {
        text.add(translator.sorting.ofSetOperation(query.orderBy(), rows.columns()));
      }
    }
    limit(query).ifPresent(text::add);
    return new Rows(translator.target.bounded(Sql.word(text.toString())).text(), rows.columns());
  }

  void require(SqlFeature feature, String what) {
    if (!translator.target.dialect().has(feature)) {
      throw translator.target.lacks(what);
    }
  }

  private Scope define(Query.Cte cte, boolean recursive, Scope outer, List<String> definitions) {
    // H2 reads a table in place of a WITH query of its name, and SQLite would see recursion.
    boolean namesake = !translator.catalog.named(cte.name().text()).isEmpty();
    String name = namesake ? translator.freshAlias() : translator.target.local(cte.name().text());
    Scope inner = outer;
    if (recursive
        && cte.query().body() instanceof QueryBody.SetOperation union
        && cte.query().with().isEmpty()) {
      List<Output> anchor =
          renamed(
              arm(union.arms().get(0), outer, Layout.INLINE, List.of()).columns(), cte.columns());
      inner =
          outer.defining(
              new Scope.Relation(
                  cte.name().key(),
                  name,
                  anchor.stream()
                      .map(column -> column.withValue(column.value().withNullable(true)))
                      .toList()));
    }
    Rows rows = query(cte.query(), inner, Layout.INLINE);
    List<Output> columns = renamed(rows.columns(), cte.columns());
    // H2 and Trino need the list of columns throughout a recursive WITH.
    String list = recursive || !cte.columns().isEmpty() ? columnList(columns) : "";
    definitions.add(name + list + " AS (" + rows.text() + ")");
    return outer.defining(new Scope.Relation(cte.name().key(), name, columns));
  }

  private String columnList(List<Output> columns) {
    return columns.stream()
        .map(column -> column.key().isEmpty() ? translator.freshAlias() : column.name())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  List<Output> renamed(List<Output> columns, List<Name> names) {
    List<Output> renamed = new ArrayList<>(columns);
    for (int i = 0; i < Math.min(names.size(), columns.size()); i++) {
      renamed.set(
          i,
          new Output(
              names.get(i).key(),
              translator.target.column(names.get(i).text()),
              columns.get(i).value()));
    }
    return renamed;
  }

  private Rows body(QueryBody body, Scope scope, Layout layout, List<Name> names) {
    if (body instanceof QueryBody.SetOperation operation) {
      return setOperation(operation, scope, layout, names);
    }
    return body instanceof QueryBody.Values values
        ? values(values, scope, names)
        : arm(body, scope, layout, names);
  }

  /** SQLite takes no parentheses around an arm, so one that needs them becomes a subquery. */
  private Rows arm(QueryBody body, Scope scope, Layout layout, List<Name> names) {
    if (body instanceof Select select) {
      return new SelectWriter(translator, select, scope).write(List.of(), layout, names);
    } else if (body instanceof Query query) {
      Rows rows = query(query, scope, Layout.INLINE, names);
      return query.body() instanceof Select && query.children().size() == 1 ? rows : enclosed(rows);
    }
    return enclosed(body(body, scope, Layout.INLINE, names));
  }

  Rows enclosed(Rows rows) {
    return new Rows(
        "SELECT * FROM (" + rows.text() + ") " + translator.freshAlias(), rows.columns());
  }

  /** SQLite applies set operators from left to right, so a later INTERSECT is enclosed. */
  private Rows setOperation(
      QueryBody.SetOperation operation, Scope scope, Layout layout, List<Name> names) {
    List<String> operators = operation.operators();
    Rows result = arm(operation.arms().get(0), scope, layout, names);
    for (int i = 0; i < operators.size(); ) {
      String operator = operators.get(i++);
      Rows right = arm(operation.arms().get(i), scope, layout, List.of());
      int first = i;
      while (!operator.startsWith("INTERSECT")
          && i < operators.size()
          && operators.get(i).startsWith("INTERSECT")) {
        right =
            combine(
                right,
                operators.get(i),
                arm(operation.arms().get(i + 1), scope, layout, List.of()),
                layout);
        i++;
      }
      result = combine(result, operator, i > first ? enclosed(right) : right, layout);
    }
    return result;
  }

  private Rows combine(Rows left, String operator, Rows right, Layout layout) {
    if (operator.endsWith("BY NAME")) {
      throw Untranslatable.notPortable(operator);
    }
    String plain = operator.replace(" DISTINCT", "");
    String written = translator.target.clause(Names.lower(plain).replace(' ', '_'), plain);
    if (left.columns().size() != right.columns().size()) {
      throw new Untranslatable("All rows must have equally many columns.");
    }
    List<Output> columns = new ArrayList<>();
    for (int i = 0; i < left.columns().size(); i++) {
      Output column = left.columns().get(i);
      columns.add(
          column.withValue(
              column
                  .value()
                  .named(column.name())
                  .oneOf(List.of(column.value(), right.columns().get(i).value()))));
    }
    return new Rows(String.join(layout.separator, left.text(), written, right.text()), columns);
  }

  /** No one form of VALUES suits all engines, but UNION ALL does. */
  private Rows values(QueryBody.Values values, Scope scope, List<Name> names) {
    Rows result = row(values.rows().get(0), scope, names, true);
    for (Expr row : values.rows().subList(1, values.rows().size())) {
      result = combine(result, "UNION ALL", row(row, scope, names, false), Layout.INLINE);
    }
    return result;
  }

  private Rows row(Expr row, Scope scope, List<Name> names, boolean labelled) {
    List<Expr> cells =
        row instanceof Expr.Operation tuple && tuple.operator().equals("ROW")
            ? tuple.operands()
            : List.of(row.bare());
    List<Output> columns = new ArrayList<>();
    for (Sql cell :
        translator.expressions.writeAll(cells, scope.inner(List.of(), List.of(), Set.of()))) {
      String name = "column" + (columns.size() + 1);
      columns.add(new Output(name, translator.target.column(name), cell));
    }
    List<Output> named = renamed(columns, names);
    return new Rows(
        named.stream()
            .map(column -> column.value().text() + (labelled ? " AS " + column.name() : ""))
            .collect(Collectors.joining(", ", "SELECT ", "")),
        named);
  }

  private Optional<String> limit(Query query) {
    Expr limit = query.limit();
    Expr offset = query.offset();
    Target target = translator.target;
    if (limit == null || (limit instanceof Expr.Keyword keyword && keyword.word().equals("ALL"))) {
      return Optional.ofNullable(offset)
          .map(skipped -> target.clause("offset", "OFFSET", count(skipped)));
    }
    Sql rows = limit instanceof Expr.Keyword ? Sql.integer(1) : count(limit);
    return Optional.of(
        offset == null
            ? target.clause("limit", "A row limit", rows)
            : target.clause("limit", "OFFSET", rows, count(offset)));
  }

  private Sql count(Expr rows) {
    long count = translator.expressions.write(rows, Scope.EMPTY).wholeNumber("A number of rows");
    if (count < 0) {
      throw new Untranslatable("A number of rows must not be negative.");
    }
    return Sql.integer(count);
  }
}
