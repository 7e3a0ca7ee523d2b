package dev.nl2sql.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import java.time.LocalDate;
import java.time.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactTableTest {
  private static final Fixtures SALES =
      Fixtures.of(
          Knowledge.builder()
              .table(
                  TableNotes.builder("revenue_lines")
                      .cost(100)
                      .retention(Period.ofDays(90))
                      .build())
              .table(
                  TableNotes.builder("agg_a")
                      .cost(10)
                      .grain("day and store")
                      .retention(Period.ofYears(2))
                      .build())
              .table(TableNotes.builder("agg_b").cost(1).grain("month").build())
              .table(TableNotes.builder("visits").cost(0.1).build()),
          "revenue_lines: sold_at/TIMESTAMP store_id coupon revenue/DECIMAL",
          "agg_a: d/DATE store_id revenue/DECIMAL",
          "agg_b: m revenue/DECIMAL",
          "visits: d/DATE store_id",
          "stores: store_id city");

  @ParameterizedTest
  @CsvSource({
    "revenue last month, agg_b",
    "revenue yesterday, agg_a",
    "weekly revenue, agg_a",
    "revenue by city, agg_a",
    "revenue by coupon, revenue_lines",
    "revenue per hour, revenue_lines",
    "昨天的revenue, agg_a"
  })
  void theCheapestTableThatCanAnswerComesFirst(String question, String table) {
    assertThat(SALES.tables(question)).filteredOn(name -> !name.equals("stores")).startsWith(table);
  }

  @Test
  void saysThatCostDecided() {
    assertThat(SALES.ranked("revenue").get(0).reason())
        .contains("cheapest table that can answer (cost 1)");
  }

  @Test
  void dropsTablesThatNoLongerKeepThePeriod() {
    assertThat(SALES.tables("revenue by coupon last month")).contains("revenue_lines");
    assertThat(SALES.tables("revenue by coupon last year"))
        .contains("agg_a")
        .doesNotContain("revenue_lines");
    assertThat(SALES.tables("2019年的revenue")).containsExactly("agg_b");
  }

  @Test
  void theRequestsDateWinsOverTheQuestions() {
    var request =
        Fixtures.request(SALES.view, "revenue yesterday")
            .earliestDate(LocalDate.of(2020, 1, 1))
            .build();

    assertThat(Fixtures.names(SALES.index.tables().retrieve(request))).containsExactly("agg_b");
  }

  @Test
  void heedsWhenToUseATableAndWhenNot() {
    Fixtures twins =
        Fixtures.of(
            Knowledge.builder()
                .table(TableNotes.builder("revenue").avoidWhen("audits").build())
                .table(TableNotes.builder("ledger").useWhen("tax filings").build()),
            "revenue: amount",
            "ledger: revenue amount");

    assertThat(twins.tables("revenue amount")).startsWith("revenue");
    assertThat(twins.tables("revenue amount for the audit")).startsWith("ledger");
    assertThat(twins.tables("revenue amount for the tax filing")).startsWith("ledger");
  }
}
