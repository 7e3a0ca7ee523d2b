package dev.nl2sql.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The catalog that the tests share. */
final class Fixtures {
  static final List<Dialect> DIALECTS =
      List.of(
          Dialect.sqlite(),
          Dialect.h2(),
          Dialect.duckdb(),
          Dialect.postgresql(),
          Dialect.mysql(),
          Dialect.mariadb(),
          Dialect.trino(),
          Dialect.ansi());
  static final TableName ORDERS = new TableName("public", "orders");
  static final TableName CUSTOMERS = new TableName("public", "customers");

  private Fixtures() {}

  static Catalog catalog(Dialect dialect) {
    UnaryOperator<String> stored =
        name -> dialect.nameCase() == Dialect.NameCase.UPPER ? name.toUpperCase(Locale.ROOT) : name;
    List<Table> tables = new ArrayList<>();
    for (String line :
        List.of(
            "public customers id:int name:text region:text phone:text",
            "public orders id:int customer_id:int region:text status:text amount:decimal(12,2) day:date",
            "public events id:int body:jsonb feeling:mood day:date",
            "public odd uuid long output sample script statement settings final map number comment use geo.lat 7day",
            "public 库存 品名 数量",
            "public ShopItem unitPrice",
            "live item id price",
            "old item id note")) {
      List<String> words = List.of(stored.apply(line).split(" ", -1));
      Table.Builder table = Table.builder(new TableName(words.get(0), words.get(1)));
      words.stream()
          .skip(2)
          .forEach(
              column ->
                  table.column(column.replaceFirst(":.*", ""), column.replaceFirst("[^:]*:?", "")));
      if (words.get(1).equals("orders")) {
        table
            .primaryKey(List.of("id"))
            .foreignKey(new ForeignKey(List.of("customer_id"), CUSTOMERS, List.of("id")));
      }
      tables.add(table.build());
    }
    return Catalog.of(tables, List.of(stored.apply("public")));
  }

  static SqlGuard guard(Dialect dialect) {
    return SqlGuard.builder(dialect, catalog(dialect)).build();
  }

  static ResolvedQuery resolve(SqlGuard guard, String sql) {
    CheckResult result = guard.check(sql);
    return result.query().orElseThrow(() -> new AssertionError(result));
  }

  static String executed(SqlGuard guard, String sql) {
    return guard.protect(resolve(guard, sql)).sql();
  }
}
