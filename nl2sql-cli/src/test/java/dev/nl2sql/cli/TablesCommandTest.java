package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class TablesCommandTest extends CommandTest {
  @Test
  void ranksTablesWithoutCallingTheModel() {
    JsonNode tables =
        cli.run("tables", "customer phone", "--db", shop, "--top", "1", "--format", "json")
            .json()
            .get("tables");

    assertThat(tables).hasSize(1);
    assertThat(tables.get(0).get("schema").asText()).isEmpty();
    assertThat(tables.get(0).get("name").asText()).isEqualTo("customers");
    assertThat(tables.get(0).get("score").doubleValue()).isPositive();
    assertThat(model.calls()).isZero();
  }

  @Test
  void listsThemBestFirstForAPerson() {
    Cli.Result result = cli.run("tables", "order amount by status", "--db", shop);

    assertThat(result.status()).isZero();
    assertThat(result.out().lines()).element(2).asString().startsWith("orders");
  }

  @Test
  void givesABadLineOfABatchNoTablesAndAProblem() {
    cli.input("{\"question\": \" \"}\n{\"question\": \"orders\"}\n");

    var replies = cli.run("tables", "--db", shop, "--batch", "-").jsonLines();

    assertThat(replies.get(0).get("tables")).hasToString("[]");
    assertThat(replies.get(0).at("/problem/code").asText()).isEqualTo("invalid_question");
    assertThat(replies.get(1).at("/tables/0/name").asText()).isEqualTo("orders");
  }
}
