package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlCommandTest extends CommandTest {
  private static final String ENDLESS =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT COUNT(*) FROM n";

  @Test
  void refusesAWrite() {
    Cli.Result result = sql("DELETE FROM orders", "--format", "json");

    assertThat(result.status()).isOne();
    assertThat(result.json().get("status").asText()).isEqualTo("refused");
    assertThat(result.json().at("/problem/code").asText()).isEqualTo("not_read_only");
    assertThat(sql("SELECT COUNT(*) n FROM orders", "--format", "csv").out()).isEqualTo("n\n4\n");
  }

  @Test
  void checksWithoutRunning() {
    Cli.Result valid = sql(ENDLESS, "--check", "--format", "json");
    Cli.Result refused = sql("SELECT nmae, fone FROM customers", "--check");

    assertThat(valid.status()).isZero();
    assertThat(valid.json().get("status").asText()).isEqualTo("valid");
    assertThat(sql(ENDLESS, "--check").out().lines()).containsExactly("valid");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("nmae", "fone");
  }

  @Test
  void stopsAQueryAtItsTimeout() {
    Cli.Result result = sql(ENDLESS, "--timeout", "0.2", "--format", "json");

    assertThat(result.status()).isOne();
    assertThat(result.json().at("/problem/code").asText()).isEqualTo("query_timeout");
  }

  @Test
  void saysWhenTheResultIsTruncated() {
    Cli.Result result =
        sql("SELECT id FROM orders ORDER BY id", "--max-rows", "2", "--format", "CSV");

    assertThat(result.out()).isEqualTo("id\n10\n11\n");
    assertThat(result.err()).contains("truncated", "--max-rows");
  }

  @Test
  void takesSqlThatOpensWithACommentOrComesFromStandardInput() {
    String text = "-- count = all\nSELECT COUNT(*) n FROM orders";
    cli.input(text);

    assertThat(sql(text, "--format", "csv").out()).isEqualTo("n\n4\n");
    assertThat(sql("-", "--format", "csv").out()).isEqualTo("n\n4\n");
  }

  @Test
  void keepsEveryDigitAndEachReplyOnOneLineInJson() {
    Cli.Result result = sql("SELECT 9007199254740995, 1e21, char(133, 8232)", "--format", "json");

    assertThat(result.out())
        .contains("[[9007199254740995,1000000000000000000000,\"\\u0085\\u2028\"]]")
        .hasLineCount(1);
  }

  @Test
  void opensAFileWhoseNameHasOddCharacters() throws SQLException {
    String file = cli.database("a b?c=1#%20.db", "CREATE TABLE t(a); INSERT INTO t VALUES (7)");

    assertThat(cli.run("sql", "SELECT a FROM t", "--db", file, "--format", "csv").out())
        .isEqualTo("a\n7\n");
  }

  @Test
  void passesAttributesAsTextListsOrNumbers() throws IOException {
    Path policy =
        Files.writeString(
            home.resolve("policy.yaml"),
            """
            version: 1
            roles:
              sales:
                tables:
                  orders: {filter: "status IN (:status) AND amount + 0 > :floor"}
            """);

    Cli.Result result =
        sql(
            "SELECT SUM(amount) s FROM orders",
            "--format=csv",
            "--policy=" + policy,
            "--role=sales",
            "--attr=status=paid",
            "--attr=status=open",
            "--attr=floor:=10");

    assertThat(result.out()).isEqualTo("s\n330\n");
  }

  @Test
  void usesTheSampleShopAndItsPolicyWithoutADatabase() {
    Cli.Result last = cli.run("sql", "SELECT MAX(order_date) d FROM orders", "--format=csv");
    Cli.Result east =
        cli.run(
            "sql",
            "SELECT DISTINCT c.region, c.phone, o.region FROM order_items i"
                + " LEFT JOIN orders o ON o.id = i.order_id LEFT JOIN customers c ON c.id = o.customer_id",
            "--format=csv",
            "--policy=sample/policy.yaml",
            "--role=sales",
            "--attr=region=east");

    assertThat(last.out()).isEqualTo("d\n2025-03-15\n");
    assertThat(east.out()).isEqualTo("region,phone,region\neast,***,east\n");
    assertThat(east.err()).doesNotContain("Generating");
  }

  private Cli.Result sql(String... more) {
    List<String> args = new ArrayList<>(List.of("sql", "--db", shop));
    args.addAll(List.of(more));
    return cli.run(args.toArray(String[]::new));
  }
}
