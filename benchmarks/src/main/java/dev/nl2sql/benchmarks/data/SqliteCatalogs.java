package dev.nl2sql.benchmarks.data;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the catalog of an open SQLite database, which may exist only in memory. */
final class SqliteCatalogs {
  private SqliteCatalogs() {}

  static Catalog read(Connection connection) throws SQLException {
    List<Table> tables = new ArrayList<>();
    for (List<String> row :
        texts(
            connection,
            "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'")) {
      Table.Builder table = Table.builder(TableName.of(row.get(0))).view(row.get(1).equals("view"));
      String info = "pragma_table_info(" + Dialect.sqlite().literal(row.get(0)) + ")";
      texts(connection, "SELECT name, type FROM " + info)
          .forEach(column -> table.column(column.get(0), column.get(1)));
      table.primaryKey(
          texts(connection, "SELECT name FROM " + info + " WHERE pk > 0 ORDER BY pk").stream()
              .map(key -> key.get(0))
              .toList());
      tables.add(table.build());
    }
    Catalog withoutKeys = Catalog.of(tables);
    List<Table> complete = new ArrayList<>();
    for (Table table : tables) {
      complete.add(
          table.toBuilder().foreignKeys(foreignKeys(connection, table, withoutKeys)).build());
    }
    return Catalog.of(complete);
  }

  /** Public schemas have keys that name missing tables and columns; those are left out. */
  private static List<ForeignKey> foreignKeys(Connection connection, Table table, Catalog catalog)
      throws SQLException {
    Map<String, List<List<String>>> byId = new LinkedHashMap<>();
    texts(
            connection,
            "SELECT id, \"table\", \"from\", \"to\" FROM pragma_foreign_key_list("
                + Dialect.sqlite().literal(table.name().name())
                + ") ORDER BY id, seq")
        .forEach(row -> byId.computeIfAbsent(row.get(0), id -> new ArrayList<>()).add(row));
    List<ForeignKey> keys = new ArrayList<>();
    for (List<List<String>> parts : byId.values()) {
      for (Table target : catalog.named(parts.get(0).get(1))) {
        List<String> from = stored(table, parts, 2);
        List<String> to =
            parts.get(0).get(3).isEmpty() ? target.primaryKey() : stored(target, parts, 3);
        if (from.size() == parts.size() && to.size() == parts.size()) {
          keys.add(new ForeignKey(from, target.name(), to));
        }
      }
    }
    return keys;
  }

  private static List<String> stored(Table table, List<List<String>> parts, int field) {
    return parts.stream()
        .flatMap(part -> table.column(part.get(field)).stream())
        .map(Column::name)
        .toList();
  }

  private static List<List<String>> texts(Connection connection, String sql) throws SQLException {
    return Rows.of(connection, sql).stream()
        .map(row -> row.stream().map(cell -> Objects.toString(cell, "")).toList())
        .toList();
  }
}
