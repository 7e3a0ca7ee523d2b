package dev.nl2sql.it.guard;

import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A small shop in a real engine, with its catalog. Rows of the west hold text that is no number.
 */
final class Shop implements AutoCloseable {
  static final String SECRET = "4242";

  /** A result's labels, and its rows as sorted text. */
  record Result(List<String> labels, List<String> rows) {}

  private final TestDatabase database;
  private final Connection connection;
  private final List<Table> tables = new ArrayList<>();

  private Shop(TestEngine engine) throws SQLException {
    database = engine.create();
    connection = database.connect();
  }

  /** Opens the shop with everything in it. */
  static Shop whole(TestEngine engine) throws SQLException {
    Shop shop = new Shop(engine);
    shop.table(
        "customers",
        "id INTEGER, name VARCHAR(20), notes VARCHAR(20), region VARCHAR(20), phone VARCHAR(20)",
        "(1, 'Ann', 'n1', 'east', '555-0101'), (2, 'Bo', 'n2', 'west', '555-0102'), (3, 'Cy', NULL, 'east', NULL), "
            + "(4, 'Di', 'n4', 'north', '555-0104'), (5, 'Ed', 'n5', NULL, '555-0105'), (12, 'Flo', 'n6', 'east', '555-0106')");
    shop.orders(
        ", (2, 2, 'west', 'paid', 200, '2025-02-11', 'west-only'), (13, 1, 'west', 'open', 5, '2025-03-02', 'west-only')");
    shop.table(
        "members",
        "id INTEGER, login VARCHAR(20), region VARCHAR(20)",
        "(1, 'ana', 'east'), (2, 'bob', 'west'), (3, 'ana', 'north')");
    shop.table("secret", "id INTEGER, x INTEGER", "(1, " + SECRET + ")");
    return shop;
  }

  /** Opens a shop that holds only what {@link #permissions()} show. */
  static Shop permittedPart(TestEngine engine) throws SQLException {
    Shop shop = new Shop(engine);
    shop.table(
        "customers",
        "id INTEGER, name VARCHAR(20), region VARCHAR(20), phone VARCHAR(20)",
        "(1, 'Ann', 'east', '555-0101'), (3, 'Cy', 'east', NULL), (4, 'Di', 'north', '***'), (12, 'Flo', 'east', '555-0106')");
    shop.orders("");
    return shop;
  }

  /** Two roles with different rows and masks, and a required filter that reads a denied table. */
  static Permissions permissions() {
    return Permissions.builder()
        .role(
            "sales",
            List.of(
                TableRule.allow("orders"),
                TableRule.allow("customers").withFilter("region = :region").hiding("notes")))
        .role(
            "support",
            List.of(
                TableRule.allow("customers")
                    .withFilter("customers.region IN (:regions)")
                    .hiding("notes")
                    .masking("phone", "'***'")))
        .require(
            RequiredFilter.on(
                List.of("orders"), "region IN (SELECT region FROM members WHERE login = :login)"))
        .attributes(Map.of("region", "east", "regions", List.of("east", "north"), "login", "ana"))
        .build();
  }

  private void orders(String more) throws SQLException {
    String rows =
        "(1, 1, 'east', 'paid', 100, '2025-02-10', '1'), (12, 1, 'east', 'open', 30, '2025-03-01', '2'), "
            + "(14, 2, 'north', 'paid', 7, '2025-02-12', '3'), (15, 4, 'north', NULL, NULL, '2025-02-10', NULL), (16, NULL, 'east', 'open', 100, '2025-04-01', '1')"
            + more;
    table(
        "orders",
        "id INTEGER, customer_id INTEGER, region VARCHAR(20), status VARCHAR(20), amount DECIMAL(12,2), placed DATE, note VARCHAR(20)",
        dialect().has(SqlFeature.TYPED_LITERALS) ? rows.replace("'2025", "DATE '2025") : rows);
  }

  /** Creates a table whose first column is its key. */
  void table(String name, String columns, String rows) throws SQLException {
    execute(
        "CREATE TABLE "
            + name
            + " ("
            + columns
            + (database.engine() == TestEngine.TRINO ? ")" : ", PRIMARY KEY (id))"));
    execute("INSERT INTO " + name + " VALUES " + rows);
    Table.Builder table =
        Table.builder(new TableName(database.schema(), stored(name)))
            .primaryKey(List.of(stored("id")));
    for (String column : columns.split(", ", -1)) {
      table.column(
          stored(column.substring(0, column.indexOf(' '))),
          column.substring(column.indexOf(' ') + 1));
    }
    tables.add(table.build());
  }

  /** Creates a view of each order's id and region, and of a whole number n. */
  void view(String name, String n) throws SQLException {
    execute("CREATE VIEW " + name + " AS SELECT id, region, " + n + " AS n FROM orders");
    tables.add(
        Table.builder(new TableName(database.schema(), stored(name)))
            .view(true)
            .column(stored("id"), "INTEGER")
            .column(stored("region"), "VARCHAR(20)")
            .column(stored("n"), "INTEGER")
            .build());
  }

  String stored(String name) {
    return dialect().nameCase() == Dialect.NameCase.UPPER ? name.toUpperCase(Locale.ROOT) : name;
  }

  String schema() {
    return database.schema();
  }

  Dialect dialect() {
    return switch (database.engine()) {
      case SQLITE -> Dialect.sqlite();
      case H2 -> Dialect.h2();
      case DUCKDB -> Dialect.duckdb();
      case POSTGRESQL -> Dialect.postgresql();
      case MARIADB -> Dialect.mariadb();
      case TRINO -> Dialect.trino();
    };
  }

  SqlGuard guard(Permissions permissions) {
    return guard(dialect(), permissions);
  }

  SqlGuard guard(Dialect dialect, Permissions permissions) {
    return SqlGuard.builder(dialect, Catalog.of(tables)).build().restrictedTo(permissions);
  }

  static String protect(SqlGuard guard, String sql) {
    CheckResult result = guard.check(sql);
    return guard
        .protect(
            result.query().orElseThrow(() -> new AssertionError(sql + " was refused: " + result)))
        .sql();
  }

  Result run(SqlGuard guard, String sql) throws SQLException {
    return run(protect(guard, sql));
  }

  Result run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> labels = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        labels.add(result.getMetaData().getColumnLabel(i));
      }
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= labels.size(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      Collections.sort(rows);
      return new Result(labels, rows);
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + "\nin " + sql, e);
    }
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    database.close();
  }
}
