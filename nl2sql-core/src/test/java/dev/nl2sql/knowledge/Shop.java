package dev.nl2sql.knowledge;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The catalog and knowledge that these tests share. */
final class Shop {
  static final TableName ORDERS = TableName.of("orders");
  static final TableName CUSTOMERS = TableName.of("customers");
  static final SqlGuard GUARD =
      guard(
          table(ORDERS, "id", "customer_id", "amount", "status"),
          table(CUSTOMERS, "id", "name", "phone", "credit_limit", "身份证号", "Risk Score (1-5)"),
          table(TableName.of("suppliers"), "id", "phone"),
          table(TableName.of("payroll"), "id", "salary", "tax_code"));

  private Shop() {}

  static Table table(TableName name, String... columns) {
    Table.Builder table = Table.builder(name);
    List.of(columns).forEach(column -> table.column(column, "TEXT"));
    return table.build();
  }

  static SqlGuard guard(Table... tables) {
    return SqlGuard.builder(Dialect.sqlite(), Catalog.of(List.of(tables))).build();
  }

  static SqlGuard seeing(TableRule... rules) {
    return GUARD.restrictedTo(Permissions.builder().role("test", List.of(rules)).build());
  }

  static Path file() {
    return Path.of(URI.create(Shop.class.getResource("shop.yaml").toString()));
  }

  static BoundKnowledge bound(Path path) {
    return BoundKnowledge.bind(Knowledge.load(path), GUARD);
  }

  static ColumnNotes column(BoundKnowledge knowledge, TableName table, String column) {
    return knowledge.column(new ColumnName(table, column)).orElseThrow();
  }

  static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
