package dev.nl2sql.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FormatsTest {
  private static TestDatabase database() {
    return TestEngine.SQLITE
        .create()
        .execute(
            "CREATE TABLE people(id INT, name TEXT, region TEXT, tier TEXT)",
            "CREATE TABLE orders(id INT PRIMARY KEY, buyer_id INT, status TEXT, ordered_on DATE, amount INT)",
            "CREATE TABLE refunds(id INT PRIMARY KEY, order_id INT, refunded_on DATE, amount INT)",
            "CREATE TABLE monthly(month_start DATE, total INT)",
            "INSERT INTO people VALUES (1, 'ann', 'east', 'gold'), (2, 'bob', 'west', 'basic')",
            """
            INSERT INTO orders VALUES (1, 1, 'paid', '2025-03-04', 30), (2, 1, 'open', '2025-03-05', 10),
              (3, 1, 'cancelled', '2025-03-06', 99), (4, 1, 'paid', '2020-01-01', 99), (5, 2, 'paid', '2025-03-07', 7)
            """,
            "INSERT INTO refunds VALUES (1, 1, '2025-04-01', 5)",
            "INSERT INTO monthly VALUES ('2025-03-01', 47)");
  }

  private static String firstRow(Answer answer) {
    assertThat(answer.problem()).isEmpty();
    return answer.toJson().replaceFirst("(?s).*\"rows\":\\[(\\[.*?])].*", "$1");
  }

  @Test
  void theSampleOfVersion1KeepsItsMeaning() {
    try (TestDatabase database = database();
        Nl2Sql nl2sql =
            Shop.builder(database)
                .knowledge(Path.of("src/test/resources/formats/v1/datasets.yaml"))
                .build()) {
      Answer summarized =
          nl2sql.run(
              "SELECT revenue FROM sales WHERE booked >= DATE '2025-03-01' AND booked < DATE '2025-04-01'");

      assertThat(
              firstRow(
                  nl2sql.run(
                      "SELECT tier, turnover, placed, paid FROM \"销售\" WHERE region = '华东' GROUP BY tier")))
          .isEqualTo("[\"gold\",40,2,1]");
      assertThat(
              firstRow(nl2sql.run("SELECT refunded FROM sales WHERE booked >= DATE '2025-04-01'")))
          .isEqualTo("[5]");
      assertThat(firstRow(summarized)).isEqualTo("[47]");
      assertThat(summarized.sql().orElseThrow()).contains("monthly");
      assertThat(
              nl2sql
                  .run("SELECT region, refunded FROM sales GROUP BY region")
                  .problem()
                  .orElseThrow()
                  .detail())
          .contains("refunded", "region");
      assertThat(
              nl2sql
                  .run("SELECT DATE_TRUNC('week', booked), revenue FROM sales GROUP BY 1")
                  .problem()
                  .orElseThrow()
                  .detail())
          .contains("month");
    }
  }
}
