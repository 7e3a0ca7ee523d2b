package dev.nl2sql.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest extends CommandTest {
  private static final String COUNT = "{\"sql\": \"SELECT COUNT(*) FROM orders\"}\n";

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16LE,false",
    "UTF-16BE,true",
    "UTF-16BE,false"
  })
  void readsAFileAsPeopleSaveIt(Charset encoding, boolean mark) throws IOException {
    String text =
        "{\"sql\": \"SELECT '茶'\"}\r\n\r\n  \n{\"sql\": \"SELECT 2\"}\r{\"sql\": \"SELECT 3\"}";
    Path file =
        Files.writeString(home.resolve("in.jsonl"), (mark ? "\uFEFF" : "") + text, encoding);

    List<JsonNode> replies = cli.run("sql", "--db", shop, "--batch", file.toString()).jsonLines();

    assertThat(replies).extracting(r -> r.at("/rows/0/0").asText()).containsExactly("茶", "2", "3");
    assertThat(replies).extracting(r -> r.get("line").asInt()).containsExactly(1, 4, 5);
  }

  @Test
  void failsABadLineAlone() {
    String lines =
        """
        {"sql": "SELECT 1", "db": "jdbc:x?password=hunter2"
        [1, 2]
        {"question": "Wrong command"}
        {"sql": "SELECT 1", "db": 7}
        {"sql": "SELECT 'café in Latin-1'"}
        {"sql": "SELECT 1", "db": "missing.db"}
        {"sql": "DROP TABLE orders"}
        """;
    cli.input((lines + "x".repeat(Lines.MAX_LENGTH + 1) + "\n" + COUNT).getBytes(ISO_8859_1));

    Cli.Result result = cli.run("sql", "--db", shop, "--batch", "-");

    assertThat(result.status()).isZero();
    assertThat(result.jsonLines())
        .extracting(reply -> reply.at("/problem/code").asText())
        .containsExactly(
            "invalid_line",
            "invalid_line",
            "invalid_line",
            "invalid_line",
            "invalid_line",
            "configuration",
            "not_read_only",
            "invalid_line",
            "");
    assertThat(result.out()).contains("Line 5 is neither UTF-8").doesNotContain("hunter2");
    assertThat(result.err()).contains("1 of 9 succeeded");
  }

  @Test
  void servesMoreDatabasesThanItKeepsOpen() throws SQLException {
    StringBuilder lines = new StringBuilder();
    List<Integer> numbers = IntStream.rangeClosed(0, Sessions.MAX_OPEN).boxed().toList();
    for (int n : numbers) {
      String db = cli.database(n + ".db", "CREATE TABLE t AS SELECT " + n + " AS n");
      lines.append("{\"sql\": \"SELECT n FROM t\", \"db\": \"").append(db).append("\"}\n");
    }

    Cli.Result result = cli.input(lines.toString().repeat(2)).run("sql", "--batch", "-");

    assertThat(result.jsonLines())
        .extracting(reply -> reply.at("/rows/0/0").asInt(-1))
        .hasSize(2 * numbers.size())
        .startsWith(numbers.toArray(Integer[]::new))
        .endsWith(numbers.toArray(Integer[]::new));
    assertThat(home.resolve(".cache")).as("the sample is not needed").doesNotExist();
  }

  @Test
  void asksEachQuestionAfresh() throws InterruptedException {
    model.reply("SELECT COUNT(*) FROM orders", "SELECT COUNT(*) FROM customers");
    cli.input(
        "{\"question\": \"Tally the orders\"}\n{\"question\": \"\"}\n{\"question\": \"Customers?\"}\n");

    Cli.Result result = cli.run("ask", "--db", shop, "--effort", "fast", "--batch", "-");

    assertThat(result.status()).isZero();
    assertThat(result.jsonLines())
        .extracting(r -> r.get("rows").toString())
        .containsExactly("[[4]]", "[]", "[[3]]");
    assertThat(model.nextRequest()).contains("Tally the orders");
    assertThat(model.nextRequest()).doesNotContain("Tally the orders");
  }

  @Test
  void isProcessedEvenIfTheRulesAbstainOnEveryLine() {
    Cli.Result result =
        new Cli(home)
            .input("{\"question\": \"Who will leave us?\"}\n")
            .run("ask", "--db", shop, "--batch", "-");

    assertThat(result.status()).isZero();
    assertThat(result.json().at("/problem/code").asText()).isEqualTo("no_model");
    assertThat(result.json().at("/problem/message").asText()).contains("NL2SQL_MODEL");
  }
}
