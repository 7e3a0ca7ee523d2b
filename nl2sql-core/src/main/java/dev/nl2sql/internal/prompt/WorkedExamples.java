package dev.nl2sql.internal.prompt;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Shows the common shapes of a query on the prompt's own tables. Small models need to see the
 * shapes, and copy the names from examples about other tables.
 */
final class WorkedExamples {
  private final UserView view;
  private final Dialect dialect;
  private final boolean hasLimit;
  private final List<Table> tables;

  /** A table that has notes is left out, since an example would not heed them. */
  WorkedExamples(UserView view, Dialect dialect, boolean hasLimit, List<Table> offered) {
    this.view = view;
    this.dialect = dialect;
    this.hasLimit = hasLimit;
    this.tables =
        offered.stream().filter(table -> view.knowledge().table(table.name()).isEmpty()).toList();
  }

  /** Each has a {@code question} and its {@code sql}. */
  List<Map<String, String>> all() {
    List<Map<String, String>> examples = new ArrayList<>();
    tables.stream().flatMap(table -> ofOneTable(table).stream()).limit(2).forEach(examples::add);
    tables.stream()
        .flatMap(child -> child.foreignKeys().stream().flatMap(key -> ofJoin(child, key).stream()))
        .limit(hasLimit ? 2 : 1)
        .forEach(examples::add);
    return examples;
  }

  private List<Map<String, String>> ofOneTable(Table table) {
    List<String> texts = plainColumns(table, Column.Kind.TEXT);
    List<String> numbers =
        plainColumns(table, Column.Kind.INTEGER, Column.Kind.DECIMAL, Column.Kind.FLOAT);
    if (texts.isEmpty() || numbers.isEmpty()) {
      return List.of();
    }
    String name = name(table);
    String label = texts.get(0);
    String group = texts.get(texts.size() - 1);
    String number = numbers.get(0);
    return List.of(
        example(
            "List the %s of each %s, highest %s first.".formatted(label, name, number),
            "SELECT %s FROM %s ORDER BY %s DESC".formatted(label, name, number)),
        example(
            "Which %s is shared by more than two of %s?".formatted(group, name),
            "SELECT %s FROM %s GROUP BY %s HAVING COUNT(*) > 2".formatted(group, name, group)));
  }

  private List<Map<String, String>> ofJoin(Table child, ForeignKey key) {
    Optional<Table> target =
        tables.stream()
            .filter(
                table -> table.name().equals(key.target()) && !table.name().equals(child.name()))
            .filter(table -> !plainColumns(table, Column.Kind.TEXT).isEmpty())
            .findFirst();
    if (target.isEmpty() || key.columns().size() > 1) {
      return List.of();
    }
    String one = name(target.get());
    String many = name(child);
    String id = one + "." + dialect.identifier(key.targetColumns().get(0));
    String on = many + "." + dialect.identifier(key.columns().get(0)) + " = " + id;
    String label = one + "." + plainColumns(target.get(), Column.Kind.TEXT).get(0);
    Map<String, String> without =
        example(
            "How many of %s have no %s?".formatted(one, many),
            "SELECT COUNT(*) FROM %s WHERE NOT EXISTS (SELECT 1 FROM %s WHERE %s)"
                .formatted(one, many, on));
    Map<String, String> most =
        example(
            "Which %s has the most %s?".formatted(one, many),
            "SELECT %s FROM %s JOIN %s ON %s GROUP BY %s, %s ORDER BY COUNT(*) DESC LIMIT 1"
                .formatted(label, one, many, on, id, label));
    return List.of(without, most);
  }

  private List<String> plainColumns(Table table, Column.Kind... kinds) {
    return table.columns().stream()
        .filter(column -> List.of(kinds).contains(column.kind()))
        .map(Column::name)
        .filter(name -> !table.primaryKey().contains(name))
        .filter(name -> table.foreignKeys().stream().noneMatch(key -> key.columns().contains(name)))
        .filter(name -> !view.isMasked(new ColumnName(table.name(), name)))
        .map(dialect::identifier)
        .toList();
  }

  private String name(Table table) {
    return dialect.tableName(table.name(), view.catalog());
  }

  private static Map<String, String> example(String question, String sql) {
    return Map.of("question", question, "sql", sql);
  }
}
