package dev.nl2sql.jdbc.internal.catalog;

import static dev.nl2sql.jdbc.internal.connection.Session.text;

import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/**
 * Reads SQLite's catalog a table at a time. That costs no round trips, and one broken view, which
 * would fail a query over all tables, loses only itself.
 */
public final class SqliteCatalog implements CatalogReader {
  private static final int SQLITE_ERROR = 1;

  @Override
  public Catalog read(Session session, TableFilter filter) throws SQLException {
    CatalogAssembler catalog = new CatalogAssembler(filter);
    Map<String, TableName> tables = new HashMap<>();
    session.forEachRow(
        """
        SELECT name, type = 'view' FROM pragma_table_list
        WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite!_%' ESCAPE '!'
        """,
        row -> {
          TableName name = TableName.of(text(row, 1));
          if (catalog.addTable(name, row.getBoolean(2), false, "")) {
            tables.put(key(name.name()), name);
          }
        });
    for (TableName table : tables.values()) {
      try {
        readColumns(session, table, catalog);
        readForeignKeys(session, table, tables, catalog);
      } catch (SQLException e) {
        if (e.getErrorCode() != SQLITE_ERROR) {
          throw e;
        }
        LoggerFactory.getLogger(SqliteCatalog.class)
            .warn("{} is left out, as SQLite cannot read it: {}", table, e.getMessage());
      }
    }
    return catalog.build(List.of(""));
  }

  private static void readColumns(Session session, TableName table, CatalogAssembler catalog)
      throws SQLException {
    Map<Integer, String> primaryKey = new TreeMap<>();
    session.forEachRow(
        "SELECT name, type, `notnull`, pk FROM pragma_table_xinfo(?, 'main') WHERE hidden <> 1",
        List.of(table.name()),
        row -> {
          catalog.addColumn(table, text(row, 1), text(row, 2), !row.getBoolean(3), "");
          if (row.getInt(4) > 0) {
            primaryKey.put(row.getInt(4), text(row, 1));
          }
        });
    primaryKey.values().forEach(column -> catalog.addPrimaryKey(table, column));
  }

  private static void readForeignKeys(
      Session session, TableName table, Map<String, TableName> tables, CatalogAssembler catalog)
      throws SQLException {
    session.forEachRow(
        """
        SELECT id, `from`, `table`, `to` FROM pragma_foreign_key_list(?, 'main')
        ORDER BY id DESC, seq
        """,
        List.of(table.name()),
        row -> {
          TableName target = tables.get(key(text(row, 3)));
          if (target != null) {
            catalog.addForeignKey(table, text(row, 1), text(row, 2), target, text(row, 4));
          }
        });
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
