package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.cli.answer.ChartOptions;
import dev.nl2sql.cli.chat.Chat;
import dev.nl2sql.cli.chat.ChatFeedback;
import dev.nl2sql.cli.chat.ChatInput;
import dev.nl2sql.cli.chat.ChatOutput;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChatCommandTest extends CommandTest {
  private static final String ALL = "SELECT COUNT(*) AS n FROM orders";
  private static final String PAID = ALL + " WHERE status = 'paid'";

  @Test
  void keepsTheConversationUntilToldToForgetIt() throws InterruptedException {
    model.reply(ALL, PAID, ALL);
    cli.input(
        "Tally the orders\r\n\r\nOnly the paid\r\n/new\r\nOrders again\r\n/quit\r\nNever asked\r\n");

    Cli.Result result = cli.run("chat", "--db", shop, "--effort", "fast", "--format", "csv");

    assertThat(result.status()).isZero();
    assertThat(result.out()).isEqualTo("n\n4\nn\n2\nn\n4\n");
    assertThat(model.nextRequest()).contains("Tally the orders");
    assertThat(model.nextRequest()).contains("Tally the orders", ALL, "Only the paid");
    assertThat(model.nextRequest()).doesNotContain("Tally the orders");
  }

  @Test
  void drawsTheChartThatAFollowUpAsksFor(@TempDir Path pages) throws IOException {
    model.reply("SELECT status, COUNT(*) AS n FROM orders GROUP BY status");
    Path page = pages.resolve("page.html");
    cli.input("Tally the orders by status\nas a pie chart\n");

    cli.run("chat", "--db", shop, "--effort", "fast", "--html", page.toString());

    assertThat(Files.readString(page))
        .contains("<h1>Tally the orders by status", "value=\"PIE\" aria-pressed=\"true\"");
  }

  @Test
  void recommendsTheSamplesDashboardsOrYourOwn(@TempDir Path exports) throws IOException {
    cli.input("哪个看板可以看华东的销售额\n");
    assertThat(cli.run("chat").out()).contains("Sales overview", "/d/sales?var-region=east");

    Files.writeString(
        exports.resolve("a.json"), "{\"uid\":\"u\",\"title\":\"Tills\",\"panels\":[]}");
    String folder = exports.toString();
    assertThat(cli.run("chat", "--db", shop, "--dashboards", folder).err())
        .contains("--grafana-url");
    cli.input("Open the till dashboard\n");
    assertThat(
            cli.run(
                    "chat",
                    "--db",
                    shop,
                    "--dashboards",
                    folder,
                    "--grafana-url",
                    "http://localhost:3000")
                .out())
        .contains("Tills: http://localhost:3000/d/u");
  }

  @Test
  void namesTheSamplesPlantedCause() {
    cli.input("Why did revenue drop last week?\n");

    Cli.Result result = cli.run("chat", "--format", "json");

    assertThat(result.json().get("route").asText()).isEqualTo("analysis");
    assertThat(result.json().get("text").asText())
        .startsWith(
            "The drop in revenue comes from channel \"app\", where fewer checkouts became purchases.")
        .contains("began on Wednesday 5 Mar");
    assertThat(result.json().at("/usage/modelCalls").asInt(-1)).isZero();
  }

  @Test
  void checksAndRunsYourWorkflows(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("count.yaml");
    String workflow =
        """
        version: 1
        workflows:
          count:
            parameters: {state: open}
            steps:
              - name: tally
                query: SELECT COUNT(*) AS n FROM orders WHERE status = {state}
                say: "{tally.n} are {state}."
        """;
    String[] command = {"chat", "--db", shop, "--workflows", file.toString()};
    cli.input("run workflow count state=paid\n");

    Files.writeString(file, workflow);
    assertThat(cli.run(command).out()).contains("2 are paid.");

    Files.writeString(file, workflow.replace("orders", "odrers"));
    Cli.Result refused = cli.run(command);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("count.yaml", "odrers");
  }

  @Test
  void checksSkillsBeforeTheFirstMessage(@TempDir Path skills) throws IOException {
    Path file = Files.createDirectory(skills.resolve("churn")).resolve("SKILL.md");
    String[] command = {"chat", "--db", shop, "--skills", skills.toString()};
    cli.input("/quit\n");

    Files.writeString(file, "---\nname: churn\n---\nCount who left.");
    Cli.Result refused = cli.run(command);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("SKILL.md", "needs 'description'");

    Files.writeString(file, "---\nname: churn\ndescription: Churn.\n---\nCount who left.");
    assertThat(cli.run(command).status()).isZero();
  }

  @Test
  void takesAnOptionsNumberAndRepliesWithALineOfJsonEach() {
    model.reply(CLARIFICATION, ALL);
    cli.input("Who is the best customer?\n" + "x".repeat(5000) + "\n/help\n2\n");

    Cli.Result result =
        cli.run("chat", "--db", shop, "--effort", "fast", "--format", "json", "--show-prompts");

    assertThat(result.jsonLines())
        .extracting(reply -> reply.get("status").asText().replace("refused", "failed"))
        .containsExactly("needs_clarification", "failed", "command", "answered");
    assertThat(result.err().substring(result.err().lastIndexOf("generation: user")))
        .contains("By number of orders");
  }

  @Test
  void givesEachReplyARouteAndATextBesideTheFieldsOfAQuery() {
    model.reply(ALL);
    cli.input("Tally the orders\nIs there a dashboard of orders?\nWhat does region mean?\n");

    List<JsonNode> replies =
        cli.run("chat", "--db", shop, "--effort", "fast", "--format", "json").jsonLines();

    assertThat(replies)
        .extracting(reply -> reply.get("route").asText())
        .containsExactly("query", "dashboard", "knowledge");
    assertThat(replies).allMatch(reply -> !reply.get("text").asText().isBlank());
    assertThat(replies.get(0).get("rows")).hasToString("[[4]]");
    assertThat(replies.get(0).get("sql").asText()).isEqualTo(ALL);
  }

  @Test
  void drawsAChartAndSavesAPageButNeverOverOtherFiles() throws IOException {
    model.reply("SELECT region, SUM(amount) AS sold FROM orders GROUP BY region");
    Path page = home.resolve("Sold Here.html");
    cli.input("/save early.html\nSold per region\n/save " + shop + "\n/save \"" + page + "\"\n");

    Cli.Result result = cli.run("chat", "--db", shop, "--effort", "fast", "--chart", "bar");

    assertThat(result.err())
        .contains("Ask a question first.", "█", "Nothing was saved.", "Wrote " + page);
    assertThat(Files.readString(page)).contains("Sold per region", "GROUP BY region");
  }

  @Test
  void goesOnAfterAQuestionIsInterrupted() throws IOException {
    model.stall();
    model.reply(ALL);
    Queue<String> messages = new ArrayDeque<>(List.of("Slow", "How many orders?"));
    ChatInput keyboard =
        new ChatInput() {
          @Override
          public Lines.Line next() {
            return messages.isEmpty() ? null : new Lines.Line(1, messages.remove(), "");
          }

          @Override
          public void onInterrupt(Runnable action) {
            if (!messages.isEmpty()) {
              try {
                model.nextRequest();
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
              action.run();
            }
          }
        };
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console = cli.console(out, err);

    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + shop)
            .environment(model.environment())
            .effort(Effort.FAST)
            .build()) {
      new Chat(
              Assistant.builder(nl2sql).build(),
              new ChatFeedback(Optional.empty(), nl2sql),
              Question::of,
              keyboard,
              new ChatOutput(Format.CSV, new ChartOptions(), nl2sql, console),
              new Progress(console, false))
          .run();
    }

    assertThat(err.toString()).startsWith("Cancelled.");
    assertThat(out).hasToString("n\n4\n");
  }
}
