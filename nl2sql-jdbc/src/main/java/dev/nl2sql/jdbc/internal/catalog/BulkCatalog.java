package dev.nl2sql.jdbc.internal.catalog;

import static dev.nl2sql.jdbc.internal.connection.Session.text;

import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads a catalog of any size in four or five queries, where JDBC's metadata calls need several a
 * table. In all but the first, {@code :schemas} stands for the list of schemas to read.
 *
 * @param schemas gives a name, and whether it is read when no pattern names it
 * @param tables gives schema, table, whether a view, whether under row security, and comment
 * @param columns gives schema, table, column, type, whether nullable, and comment, in column order
 * @param keys gives schema, table, key, column, and the target's schema, table and column (NULL for
 *     a primary key), in key order; is empty if the engine has no keys
 * @param ancestors gives schema, table, the ancestor's schema and table, and whether the table is a
 *     mere partition, nearest ancestor first; is empty if the engine's tables do not inherit
 */
public record BulkCatalog(
    String schemas, String tables, String columns, String keys, String ancestors) {
  BulkCatalog(String schemas, String tables, String columns, String keys) {
    this(schemas, tables, columns, keys, "");
  }

  public CatalogReader reader(List<String> searchPath) {
    return (session, filter) -> read(session, filter, searchPath);
  }

  private Catalog read(Session session, TableFilter filter, List<String> searchPath)
      throws SQLException {
    List<String> wanted = new ArrayList<>();
    session.forEachRow(
        schemas,
        row -> {
          if (filter.reads(text(row, 1), row.getBoolean(2))) {
            wanted.add(text(row, 1));
          }
        });
    CatalogAssembler catalog = new CatalogAssembler(filter);
    if (!wanted.isEmpty()) {
      String marks = String.join(", ", Collections.nCopies(wanted.size(), "?"));
      session.forEachRow(
          tables.replace(":schemas", marks),
          wanted,
          row ->
              catalog.addTable(table(row, 1), row.getBoolean(3), row.getBoolean(4), text(row, 5)));
      if (!ancestors.isEmpty()) {
        session.forEachRow(
            ancestors.replace(":schemas", marks),
            wanted,
            row -> catalog.addAncestor(table(row, 1), table(row, 3), row.getBoolean(5)));
      }
      session.forEachRow(
          columns.replace(":schemas", marks),
          wanted,
          row ->
              catalog.addColumn(
                  table(row, 1), text(row, 3), text(row, 4), row.getBoolean(5), text(row, 6)));
      if (!keys.isEmpty()) {
        session.forEachRow(keys.replace(":schemas", marks), wanted, row -> addKey(row, catalog));
      }
    }
    return catalog.build(searchPath);
  }

  private static void addKey(ResultSet row, CatalogAssembler catalog) throws SQLException {
    if (text(row, 6).isEmpty()) {
      catalog.addPrimaryKey(table(row, 1), text(row, 4));
    } else {
      catalog.addForeignKey(table(row, 1), text(row, 3), text(row, 4), table(row, 5), text(row, 7));
    }
  }

  private static TableName table(ResultSet row, int first) throws SQLException {
    return new TableName(text(row, first), text(row, first + 1));
  }
}
