package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AskCommandTest extends CommandTest {
  private static final String COUNT = "SELECT COUNT(*) AS n FROM orders";

  @Test
  void putsRowsOnStandardOutputAndItsWorkOnStandardError() {
    model.reply(COUNT);

    Cli.Result result = ask("How many orders?");

    assertThat(result.status()).isZero();
    assertThat(result.out().lines()).containsExactly("n", "-", "4");
    assertThat(result.err())
        .containsSubsequence(
            "Writing SQL", COUNT, "Table orders", "1 row, 1 model call, 412 tokens in, 18 out")
        .containsOnlyOnce("Writing SQL");
  }

  @Test
  void stopsAtTheDeadlineAndAtTheBudget() {
    model.reply("SELECT nothing FROM orders");
    model.stall();

    JsonNode spent = ask("How many orders?", "--max-model-calls", "1", "--format", "json").json();
    JsonNode late = ask("How many orders?", "--deadline", "0.3", "--format", "json").json();
    Cli.Result wrong = ask("How many orders?", "--max-tokens", "0");

    assertThat(spent.at("/problem/code").asText()).isEqualTo("budget_exceeded");
    assertThat(late.at("/problem/code").asText()).isEqualTo("deadline_exceeded");
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.err()).contains("--max-tokens is 0");
  }

  @Test
  void theEnvironmentNamesStandbysAndTheModelsOfStages() throws InterruptedException {
    cli.environment(Map.of("NL2SQL_MODEL_INTENT", "small", "NL2SQL_STANDBY_MODELS", "spare, last"));
    model.reply("{\"status\": \"clear\"}");
    model.respond(429, "{\"error\": {\"code\": \"insufficient_quota\"}}");
    model.reply(COUNT, "{\"verdict\": \"ok\"}");

    assertThat(cli.run("ask", "How many orders?", "--db", shop).status()).isZero();

    for (String name : List.of("small", "mock", "spare", "spare")) {
      assertThat(model.nextRequest()).contains("\"model\":\"" + name + "\"");
    }
  }

  @Test
  void writesTheDocumentedJson() {
    model.reply("{\"sql\": \"" + COUNT + "\"}");

    JsonNode json = ask("How many orders?", "--format", "json").json();

    assertThat(json.get("status").asText()).isEqualTo("answered");
    assertThat(json.get("sql").asText()).isEqualTo(COUNT);
    assertThat(json.at("/columns/0/name").asText()).isEqualTo("n");
    assertThat(json.get("rows")).hasToString("[[4]]");
    assertThat(json.get("truncated")).hasToString("false");
    assertThat(json.get("warnings")).hasToString("[]");
    assertThat(json.get("problem").isNull()).isTrue();
    assertThat(json.at("/usage/inputTokens").asInt()).isEqualTo(412);
  }

  @Test
  void makesThreeCallsByDefaultAndWarnsOfGarbledOnes() {
    model.reply("no idea", COUNT, "hmm");

    Cli.Result result = cli.run("ask", "How many orders?", "--db", shop);

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("Warning: ", "3 model calls");
  }

  @Test
  void stopsAfterTheAttemptsAllowed() {
    model.reply("SELECT amont FROM orders", "SELECT amout FROM orders", COUNT);

    Cli.Result result = ask("Amounts?", "--max-attempts", "2");

    assertThat(result.status()).isOne();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("SELECT amout", "amount", "2 attempts");
    assertThat(model.calls()).isEqualTo(2);
  }

  @Test
  void showsPortableSqlBesideItsTranslation() {
    String portable = "SELECT 7 / 2 AS half FETCH FIRST 1 ROW ONLY";
    model.reply(portable);

    Cli.Result result = ask("Half of seven?", "--portable-sql");

    assertThat(result.status()).isZero();
    assertThat(result.out()).contains("3.5");
    assertThat(result.err()).containsSubsequence(portable, "For this database", "LIMIT 1");
  }

  @Test
  void showsAQuestionBackWithItsOptions() {
    model.reply(CLARIFICATION);

    Cli.Result result = ask("Who is the best customer?");

    assertThat(result.status()).isOne();
    assertThat(result.err()).containsSubsequence("Best by what?", "1. By amount", "2. By number");
  }

  @Test
  void showsPromptsButNeverTheKey() {
    model.reply(COUNT);

    Cli.Result result = ask("有多少订单？", "--show-prompts", "--format", "csv");

    assertThat(result.out()).isEqualTo("n\n4\n");
    assertThat(result.err())
        .containsSubsequence(
            "generation: system", "generation: user", "有多少订单？", "generation: reply")
        .doesNotContain(MockModel.KEY);
  }

  @Test
  void sendsStoredValuesUnlessToldNotTo() throws InterruptedException {
    model.reply(COUNT, COUNT);

    ask("Which orders were settled?");
    ask("Which orders were settled?", "--privacy", "schema-only");

    assertThat(model.nextRequest()).contains("'paid'");
    assertThat(model.nextRequest()).doesNotContain("'paid'");
  }

  @Test
  void givesTheModelTheKnowledgeNamed() throws Exception {
    Path folder = Files.createDirectory(home.resolve("knowledge"));
    Files.writeString(folder.resolve("whales.md"), "# Whales\n\nA whale is an order above 150.\n");
    model.reply(COUNT);

    ask("How many whales?", "--knowledge", folder.toString());

    assertThat(model.nextRequest()).contains("above 150");
  }

  @Test
  void keepsTheModelsEscapeSequencesFromTheTerminal() {
    model.reply("SELECT '\033]0;x\007\233' AS t FROM orders LIMIT 1");

    Cli.Result result = ask("Anything", "--show-prompts");

    assertThat(result.out()).contains("\\u001b]0;x");
    assertThat(result.out() + result.err()).doesNotContain("\033", "\007", "\233");
  }

  private Cli.Result ask(String... more) {
    List<String> args = new ArrayList<>(List.of("ask", "--db", shop, "--effort", "fast"));
    args.addAll(List.of(more));
    return cli.run(args.toArray(String[]::new));
  }

  @Test
  void anOutageOfTheModelIsAFailureAndNotAFaultOfTheSetUp() {
    for (int i = 0; i < 3; i++) {
      model.respond(500, "{\"error\": {\"message\": \"Overloaded\"}}");
    }

    Cli.Result result = ask("How many orders?");

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("Overloaded");
  }
}
