package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the queries that test suspicions, in SQL that every engine reads alike. */
final class Experiments {
  /** How many rows of a join are searched for one that repeats. */
  private static final int SAMPLE = 10_000;

  private static final int GROUPS = 200;

  private final Outline outline;
  private final Dialect dialect;

  Experiments(Outline outline) {
    this.outline = outline;
    this.dialect = outline.dialect;
  }

  String table(ColumnName column) {
    return dialect.tableName(column.table(), outline.catalog);
  }

  String name(ColumnName column) {
    return dialect.quote(column.column());
  }

  /** Returns a column as its block can name it. */
  String name(Ref ref) {
    Name qualifier = ref.input().name;
    return (qualifier == null ? "" : outline.text(qualifier.span()) + ".")
        + dialect.quote(ref.column());
  }

  /** Whether any row of the column's table meets a condition. */
  Experiment tableHas(ColumnName column, String condition) {
    return Experiment.findsRow(
        dialect.limit("SELECT 1 FROM " + table(column) + " WHERE " + condition, 1), false);
  }

  /** Whether two columns have a value in common. */
  Experiment overlap(ColumnName one, ColumnName other) {
    String select =
        "SELECT 1 FROM %s a JOIN %s b ON a.%s = b.%s"
            .formatted(table(one), table(other), name(one), name(other));
    return Experiment.findsRow(dialect.limit(select, 1), false);
  }

  /** Whether one column has a value that the other lacks. */
  Experiment strays(ColumnName one, ColumnName other) {
    String select =
        "SELECT 1 FROM %1$s a LEFT JOIN %2$s b ON a.%3$s = b.%4$s WHERE a.%3$s IS NOT NULL AND b.%4$s IS NULL"
            .formatted(table(one), table(other), name(one), name(other));
    return Experiment.findsRow(dialect.limit(select, 1), false);
  }

  /** Judges the first values of a column that are neither NULL nor blank. */
  Experiment values(ColumnName column, int count, Predicate<List<String>> confirms) {
    String select =
        "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL".formatted(name(column), table(column));
    return texts(dialect.limit(select, count), count, false, confirms);
  }

  /** Judges the same in the first rows that pass the block's FROM and WHERE. */
  Experiment values(Block block, Expr column, int count, Predicate<List<String>> confirms) {
    String name = outline.text(column);
    String select = "SELECT " + name + rows(block, name + " IS NOT NULL");
    return texts(with(block) + dialect.limit(select, count), count, true, confirms);
  }

  private static Experiment texts(
      String sql, int count, boolean runsPartOfQuery, Predicate<List<String>> confirms) {
    return new Experiment(
        sql,
        count,
        runsPartOfQuery,
        rows ->
            confirms.test(
                rows.stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .filter(text -> !text.isBlank())
                    .toList()));
  }

  /** Whether any row that passes the block's FROM and WHERE meets a condition. */
  Experiment blockHas(Block block, String condition) {
    boolean plain =
        block.filters.isEmpty() && block.inputs.size() == 1 && block.inputs.get(0).table != null;
    return Experiment.findsRow(
        with(block) + dialect.limit("SELECT 1" + rows(block, condition), 1), !plain);
  }

  /** Whether the block has a row once a conjunct of its WHERE is replaced by a condition. */
  Experiment blockHasInstead(Block block, Expr conjunct, String condition) {
    String where =
        Trees.split(block.select.where(), "AND").stream()
            .map(part -> part.span().equals(conjunct.span()) ? condition : outline.text(part))
            .collect(Collectors.joining(") AND (", " WHERE (", ")"));
    return Experiment.findsRow(
        with(block) + dialect.limit("SELECT 1" + from(block) + where, 1), true);
  }

  /** Whether two of the block's rows agree in these expressions. */
  Experiment repeats(Block block, List<String> expressions, String condition) {
    return Experiment.findsRow(with(block) + repeats(expressions, rows(block, condition)), true);
  }

  /** Whether two rows of a table agree in these columns. */
  Experiment repeats(Table table, List<String> columns) {
    String from = " FROM " + dialect.tableName(table.name(), outline.catalog);
    return Experiment.findsRow(repeats(columns.stream().map(dialect::quote).toList(), from), false);
  }

  private String repeats(List<String> expressions, String rows) {
    List<String> names = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (String expression : expressions) {
      String name = "probe_" + names.size();
      names.add(name);
      items.add(expression + " AS " + name);
    }
    String sample = dialect.limit("SELECT " + String.join(", ", items) + rows, SAMPLE);
    return dialect.limit(
        "SELECT 1 FROM (%s) s GROUP BY %s HAVING COUNT(*) > 1"
            .formatted(sample, String.join(", ", names)),
        1);
  }

  /** Whether a number, selected beside the block's own columns, exceeds a bound in any row. */
  Experiment exceeds(Block block, String number, int bound) {
    return beside(
        block,
        number,
        values ->
            values.stream().anyMatch(value -> value.compareTo(BigDecimal.valueOf(bound)) > 0));
  }

  /** Judges a number that is selected beside the block's own columns, in its first rows. */
  Experiment beside(Block block, String number, Predicate<List<BigDecimal>> confirms) {
    List<Select.Item> items = block.select.items();
    Span span = block.span();
    int cut = Math.max(span.start(), items.get(items.size() - 1).span().end());
    String select =
        outline.text(new Span(span.start(), cut))
            + ", "
            + number
            + " "
            + outline.text(new Span(cut, span.end()));
    return new Experiment(
        with(block) + select,
        GROUPS,
        true,
        rows ->
            confirms.test(
                rows.stream()
                    .flatMap(row -> Texts.number(row.get(row.size() - 1)).stream())
                    .toList()));
  }

  /** Whether the block gives this many rows. */
  Experiment fills(Block block, int count) {
    return new Experiment(
        with(block) + outline.text(block.span()), count, true, rows -> rows.size() == count);
  }

  /** Whether the block's rows are not all alike. */
  Experiment varies(Block block) {
    return new Experiment(
        with(block) + outline.text(block.span()),
        GROUPS,
        true,
        rows -> rows.stream().distinct().count() > 1);
  }

  private String rows(Block block, String condition) {
    List<String> conditions = new ArrayList<>();
    if (block.select.where() != null) {
      conditions.add("(" + outline.text(block.select.where()) + ")");
    }
    if (!condition.isEmpty()) {
      conditions.add(condition);
    }
    return from(block) + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }

  private String from(Block block) {
    return block.select.from().stream()
        .map(outline::text)
        .collect(Collectors.joining(", ", " FROM ", ""));
  }

  private String with(Block block) {
    return block.with.tables().isEmpty()
        ? ""
        : block.with.tables().stream()
            .map(outline::text)
            .collect(
                Collectors.joining(
                    ", ", block.with.recursive() ? "WITH RECURSIVE " : "WITH ", " "));
  }
}
