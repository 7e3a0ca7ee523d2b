package dev.nl2sql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private final Catalog catalog = Fixtures.catalog(Dialect.postgresql());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ORDERS | [public.orders]",
        "\"Live\".[item] | [live.item]",
        "shopitem | [public.ShopItem]",
        "item | [live.item, old.item]",
        "old.orders | []"
      })
  void findsTablesAsPeopleWriteThem(String written, String found) {
    assertThat(catalog.find(written).stream().map(Table::name).toList()).hasToString(found);
  }

  @Test
  void dialectsQuoteOnlyWhatTheyMust() {
    Dialect postgres = Dialect.postgresql();
    assertThat(
            Stream.of("id", "unitPrice", "group", "7day", "geo.lat", "a\"b")
                .map(postgres::identifier))
        .containsExactly(
            "id", "\"unitPrice\"", "\"group\"", "\"7day\"", "\"geo.lat\"", "\"a\"\"b\"");
    assertThat(Dialect.mysql().identifier("rank")).isEqualTo("`rank`");
    assertThat(Dialect.h2().identifier("id")).isEqualTo("\"id\"");
    assertThat(postgres.tableName(Fixtures.ORDERS, catalog)).isEqualTo("orders");
    assertThat(postgres.tableName(new TableName("old", "item"), catalog)).isEqualTo("old.item");
  }

  @ParameterizedTest
  @CsvSource({
    "character varying(9), TEXT",
    "INT UNSIGNED, INTEGER",
    "interval, OTHER",
    "point, OTHER",
    "integer[], OTHER",
    "timestamp with time zone, TIMESTAMP"
  })
  void columnsKnowTheirKind(String type, Column.Kind kind) {
    assertThat(Column.of("c", type).kind()).isEqualTo(kind);
  }
}
