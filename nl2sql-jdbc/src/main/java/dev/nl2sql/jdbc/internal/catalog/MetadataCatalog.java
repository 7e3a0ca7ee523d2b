package dev.nl2sql.jdbc.internal.catalog;

import static dev.nl2sql.jdbc.internal.connection.Session.text;

import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.TableName;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a catalog through {@link DatabaseMetaData}: two calls a schema, and two a table for keys.
 */
public final class MetadataCatalog implements CatalogReader {
  private static final Set<String> TABLE_TYPES =
      Set.of("TABLE", "BASE TABLE", "VIEW", "MATERIALIZED VIEW", "EXTERNAL TABLE", "FOREIGN TABLE");
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "sys", "syscat", "sysibm", "sysstat");

  private final String home;
  private final Predicate<String> readByDefault;
  private final boolean hasKeys;

  /**
   * @param home the schema of unqualified names
   * @param readByDefault the schemas that are read when no pattern names them
   * @param hasKeys whether it is worth asking for keys
   */
  public MetadataCatalog(String home, Predicate<String> readByDefault, boolean hasKeys) {
    this.home = home;
    this.readByDefault = readByDefault;
    this.hasKeys = hasKeys;
  }

  @Override
  public Catalog read(Session session, TableFilter filter) throws SQLException {
    Source source =
        new Source(session.connection().getMetaData(), session.connection().getCatalog());
    CatalogAssembler catalog = new CatalogAssembler(filter);
    for (String schema : source.schemas()) {
      if (!SYSTEM_SCHEMAS.contains(schema.toLowerCase(Locale.ROOT))
          && filter.reads(schema, readByDefault.test(schema))) {
        List<TableName> tables = source.readTables(schema, catalog);
        source.readColumns(schema, catalog);
        if (hasKeys) {
          source.readKeys(tables, catalog);
        }
      }
    }
    return catalog.build(List.of(home));
  }

  // Columns are read by position and in order, which is all that some drivers allow.
  private record Source(DatabaseMetaData server, @Nullable String database) {
    List<String> schemas() throws SQLException {
      List<String> schemas = new ArrayList<>();
      try (ResultSet rows = server.getSchemas(database, null)) {
        while (rows.next()) {
          schemas.add(text(rows, 1));
        }
      } catch (SQLFeatureNotSupportedException e) {
        return List.of("");
      }
      return schemas.isEmpty() ? List.of("") : schemas;
    }

    /** Returns those that can have keys. */
    List<TableName> readTables(String schema, CatalogAssembler catalog) throws SQLException {
      List<TableName> tables = new ArrayList<>();
      try (ResultSet rows = server.getTables(database, pattern(schema), "%", null)) {
        while (rows.next()) {
          TableName name = new TableName(text(rows, 2), text(rows, 3));
          String type = text(rows, 4).toUpperCase(Locale.ROOT);
          boolean view = type.endsWith("VIEW");
          if (TABLE_TYPES.contains(type)
              && catalog.addTable(name, view, false, text(rows, 5))
              && !view) {
            tables.add(name);
          }
        }
      }
      return tables;
    }

    void readColumns(String schema, CatalogAssembler catalog) throws SQLException {
      try (ResultSet rows = server.getColumns(database, pattern(schema), "%", "%")) {
        while (rows.next()) {
          catalog.addColumn(
              new TableName(text(rows, 2), text(rows, 3)),
              text(rows, 4),
              type(rows.getInt(5), text(rows, 6), rows.getInt(7), rows.getInt(9)),
              rows.getInt(11) != DatabaseMetaData.columnNoNulls,
              text(rows, 12));
        }
      }
    }

    void readKeys(List<TableName> tables, CatalogAssembler catalog) throws SQLException {
      try {
        for (TableName table : tables) {
          readPrimaryKey(table, catalog);
          readForeignKeys(table, catalog);
        }
      } catch (SQLFeatureNotSupportedException e) {
        // A warehouse without keys is still worth querying.
      }
    }

    private void readPrimaryKey(TableName table, CatalogAssembler catalog) throws SQLException {
      Map<Integer, String> columns = new TreeMap<>();
      try (ResultSet rows = server.getPrimaryKeys(database, schemaOf(table), table.name())) {
        while (rows.next()) {
          String column = text(rows, 4);
          columns.put(rows.getInt(5), column);
        }
      }
      columns.values().forEach(column -> catalog.addPrimaryKey(table, column));
    }

    private void readForeignKeys(TableName table, CatalogAssembler catalog) throws SQLException {
      try (ResultSet rows = server.getImportedKeys(database, schemaOf(table), table.name())) {
        while (rows.next()) {
          TableName target = new TableName(text(rows, 2), text(rows, 3));
          String targetColumn = text(rows, 4);
          String column = text(rows, 8);
          catalog.addForeignKey(table, target + text(rows, 12), column, target, targetColumn);
        }
      }
    }

    private @Nullable String pattern(String schema) throws SQLException {
      String escape = server.getSearchStringEscape();
      return schema.isEmpty()
          ? null
          : schema
              .replace(escape, escape + escape)
              .replace("_", escape + "_")
              .replace("%", escape + "%");
    }

    private static @Nullable String schemaOf(TableName table) {
      return table.schema().isEmpty() ? null : table.schema();
    }

    private static String type(int jdbcType, String name, int size, int scale) {
      boolean decimal = jdbcType == Types.DECIMAL || jdbcType == Types.NUMERIC;
      return decimal && scale > 0 && !name.contains("(")
          ? name + "(" + size + "," + scale + ")"
          : name;
    }
  }
}
