package dev.nl2sql.assistant.agent;

import static dev.nl2sql.assistant.agent.AgentShop.ANA;
import static dev.nl2sql.assistant.agent.AgentShop.BO;
import static dev.nl2sql.assistant.agent.AgentShop.BY_REGION;
import static dev.nl2sql.assistant.agent.AgentShop.TOTAL;
import static dev.nl2sql.assistant.agent.AgentShop.names;
import static dev.nl2sql.assistant.agent.AgentShop.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyProgress;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.Tool;
import dev.nl2sql.privacy.Privacy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentTest {
  private final ScriptedAgent model = new ScriptedAgent();
  private AgentShop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new AgentShop(folder);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void plansQueriesCalculatesDrawsAndShowsEveryStep() {
    model
        .as("planning")
        .says("{\"search\": \"whale\"}")
        .says(
            "{\"plan\": [\"query: revenue by region\", {\"tool\": \"chart\", \"do\": \"draw it\"}]}");
    model.as("generation").says(BY_REGION);
    model
        .as("agent")
        .calls("query", "{`question`: `How do the takings split up?`}")
        .calls("calculate", "{`expression`: `12345.67 / sum(r1.revenue)`}")
        .calls("chart", "{`data`: `r1`, `type`: `pie`, `title`: `Revenue`}")
        .says("East brings 12,345.67, which is 58.5% of revenue.");
    List<ReplyStep> streamed = new ArrayList<>();

    Question question =
        Question.of("Who leads?")
            .withListener(
                event -> {
                  if (event instanceof ReplyProgress progress) {
                    streamed.add(progress.finished());
                  }
                });

    Reply reply = shop.assistant(model).build().investigate(question, Dialogue.empty());

    assertThat(reply.text()).isEqualTo("East brings 12,345.67, which is 58.5% of revenue.");
    assertThat(names(reply.steps()))
        .containsExactly("search_knowledge", "plan", "query", "calculate", "chart");
    assertThat(streamed).isEqualTo(reply.steps());
    assertThat(reply.steps().get(2).sql()).contains(BY_REGION);
    assertThat(reply.steps().get(2).table().orElseThrow().rows()).hasSize(2);
    assertThat(reply.steps().get(3).figures().get("value").doubleValue()).isBetween(0.584, 0.585);
    assertThat(reply.charts()).extracting(Chart::type).containsExactly(ChartType.PIE);
    assertThat(reply.sources()).extracting(Source::name).contains("whale");
    assertThat(reply.usage().modelCalls()).isEqualTo(7);
    assertThat(ScriptedAgent.text(model.last("planning"))).contains("spent over 9000");
    assertThat(ScriptedAgent.text(model.last("agent")))
        .contains("1. query: revenue by region\n2. chart: draw it");
  }

  @Test
  void callsEveryAlgorithm() {
    model
        .runs("SELECT day, sales, visits, views FROM days")
        .calls("anomalies", "{`data`: `r1`}")
        .calls("forecast", "{`data`: `r1`, `value`: `visits`, `steps`: `3`}")
        .calls("correlate", "{`data`: `r1`, `first`: `visits`, `second`: `views`}")
        .runs("SELECT store, later, earlier FROM stores")
        .calls(
            "drill_down",
            "{`data`: `r5`, `dimensions`: `store`, `actual`: `later`, `expected`: `earlier`}")
        .calls("outliers", "{`data`: `r5`}")
        .runs("SELECT stage, later, earlier FROM stages ORDER BY place")
        .calls("funnel", "{`data`: `r8`, `actual`: `later`, `expected`: `earlier`}")
        .says("Sales spiked to 4,321 on March 2, and store-c fell 75%.");

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).startsWith("Sales spiked");
    assertThat(model.told().get(1)).contains("\"spike\", \"2025-03-02\", \"2025-03-02\", 4321");
    assertThat(model.told().get(2)).contains("3 rows", "2025-03-12", "2025-03-14");
    assertThat(model.told().get(3)).contains("They move together");
    assertThat(model.told().get(5)).contains("\"store=store-c\", 250, 1003, -753");
    assertThat(model.told().get(6)).contains("1 row", "store-c");
    assertThat(model.told().get(8)).contains("[\"cart\", 0.2, 0.4, -100, 1]");
    assertThat(reply.charts()).hasSize(2);
  }

  @Test
  void aLargeResultStaysInTheWorkspaceWithTheStateOfEarlierSteps() {
    List<String> seen = new ArrayList<>();
    AgentTool peek =
        tool(
            "peek",
            false,
            context -> {
              seen.add(context.workspace().read("results/r1.json"));
              seen.add(context.workspace().state("plan").orElseThrow());
              seen.add(context.workspace().table("r1").orElseThrow().toString());
              return ToolResult.of("Seen.");
            });
    model.runs("SELECT day, visits FROM days").calls("peek", "{}").says("There are 70 days.");

    shop.assistant(model).tool(peek).build().investigate("Visits?");

    assertThat(model.everythingSent())
        .contains("2025-01-03", "2025-03-11", "results/r1.json")
        .doesNotContain("2025-02-01");
    assertThat(seen.get(0)).contains("2025-02-01");
    assertThat(seen.subList(1, 3))
        .containsExactly("[\"query: look at the data\"]", "70 rows of [day, visits]");
  }

  @Test
  void anAlgorithmLeavesOutAnUnfinishedPeriodAndRefusesRowsThatWereCutOff() {
    shop.execute("INSERT INTO days VALUES ('2025-03-12', 3, 6, 3)");
    model
        .runs("SELECT day, visits FROM days")
        .calls("anomalies", "{`data`: `r1`}")
        .runs("SELECT a.day, a.visits FROM days a CROSS JOIN days b")
        .calls("forecast", "{`data`: `r3`}")
        .says("Nothing is unusual.");

    shop.investigate(model);

    assertThat(model.told().get(1)).startsWith("Nothing is unusual. The last period is not over");
    assertThat(model.told().get(3)).startsWith("Error: r3 is cut off");
  }

  @Test
  void portableSqlIsTranslated() {
    model.runs("SELECT COUNT(*) AS n FROM days WHERE day >= DATE '2025-03-01'").says("11 days.");
    assertThat(shop.investigate(model).text()).isEqualTo("11 days.");
  }

  @Test
  void mendsAnErrorAndRevisesThePlanAfterTwo() {
    model
        .runs("SELECT SUM(amont) FROM orders")
        .calls("forecast", "{`data`: `r9`}")
        .runs(TOTAL)
        .says("21,110.92.");

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).isEqualTo("21,110.92.");
    assertThat(names(reply.steps())).containsExactly("plan", "query", "forecast", "plan", "query");
    assertThat(model.told().get(0)).startsWith("Error").contains("amount");
    assertThat(ScriptedAgent.text(model.last("planning")))
        .contains("to revise", "amont", "no result r9");
  }

  @Test
  void aSubAgentHasItsOwnContextAndFilesAndReturnsASummaryAndNamedResults() {
    model
        .calls("write", "{`path`: `notes.txt`, `content`: `parent's note`}")
        .calls("delegate", "{`task`: `Split revenue`}")
        .calls("chart", "{`data`: `r1`}")
        .calls("chart", "{`data`: `r2`}")
        .says("West has 8,765.");
    model
        .as("sub-agent")
        .calls("read", "{`path`: `notes.txt`}")
        .runs("SELECT city FROM customers")
        .runs(BY_REGION)
        .says("West has 99,999.")
        .says("West has 8,765.25; see r2.");

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).isEqualTo("West has 8,765.");
    assertThat(ScriptedAgent.text(model.last("sub-agent")))
        .doesNotContain("parent's note", "How is the shop doing");
    assertThat(ScriptedAgent.text(model.last("agent")))
        .contains("see r2", "12345.67")
        .doesNotContain("Tromso", "99,999");
    assertThat(model.told().get(2)).startsWith("Error: There is no result r1");
    assertThat(names(reply.steps().get(2).children()))
        .containsExactly("read", "query", "query", "check");
    assertThat(reply.charts()).hasSize(1);
  }

  @Test
  void aSubAgentHasNoMorePermissionsToolsOrStepsThanItsParent() {
    AgentTool refund =
        tool(
            "refund",
            true,
            context -> {
              throw new AssertionError("not approved");
            });
    model
        .calls("delegate", "{`task`: `x`, `tools`: [`refund`]}")
        .calls("delegate", "{`task`: `x`}")
        .says("East has 12,345.67.");
    model
        .as("sub-agent")
        .calls("refund", "{}")
        .calls("delegate", "{`task`: `y`}")
        .runs(BY_REGION)
        .says("See r1.");

    Reply reply =
        shop.withPolicy(model).tool(refund).maxAgentSteps(6).build().forUser(ANA).investigate("Go");

    assertThat(reply.text()).isEqualTo("East has 12,345.67.");
    assertThat(model.last("sub-agent").tools())
        .extracting(Tool::name)
        .contains("query")
        .doesNotContain("refund", "delegate", "ask_user");
    assertThat(ScriptedAgent.text(model.last("sub-agent")))
        .contains("no such tool", "Call no more tools");
    assertThat(model.everythingSent()).doesNotContain("8765");
  }

  @Test
  void concurrentRequestsShareNothing() throws Exception {
    CyclicBarrier both = new CyclicBarrier(2);
    AgentTool meet =
        tool(
            "meet",
            false,
            context -> {
              try {
                both.await(20, TimeUnit.SECONDS);
              } catch (Exception e) {
                throw new AssertionError(e);
              }
              return ToolResult.of("Met.");
            });
    LanguageModel echo =
        request -> {
          List<Message> messages = request.messages();
          return switch (request.purpose().equals("agent") ? messages.size() / 2 : 0) {
            case 0 -> ModelReply.of("{}");
            case 1 -> ScriptedAgent.call("query", "{`sql`: `" + BY_REGION + "`}");
            case 2 -> ScriptedAgent.call("meet", "{}");
            case 3 -> ScriptedAgent.call("read", "{`path`: `results/r1.json`}");
            default -> ModelReply.of(messages.get(messages.size() - 1).text());
          };
        };
    Assistant assistant = shop.withPolicy(echo).tool(meet).build();

    FutureTask<Reply> east = new FutureTask<>(() -> assistant.forUser(ANA).investigate("Mine?"));
    new Thread(east).start();
    Reply west = assistant.forUser(BO).investigate("Mine?");

    assertThat(east.get().text()).contains("12345.67").doesNotContain("west");
    assertThat(west.text()).contains("8765.25").doesNotContain("east");
  }

  @Test
  void sensitiveValuesReachTheDatabaseAndTheUserButNoModel() {
    model
        .runs("SELECT name, id FROM customers ORDER BY id")
        .calls("read", "{`path`: `results/r1.json`}")
        .runs("SELECT UPPER({r1.name.1}) AS loud FROM orders")
        .runs("SELECT city FROM customers WHERE name = '{r1.name.1}'")
        .runs("SELECT json_extract('{}', name) AS x FROM customers")
        .says("{r1.name.1} lives in Tromso.");

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).isEqualTo("Zelda O'Quill lives in Tromso.");
    assertThat(model.told().get(2)).startsWith("Error");
    assertThat(model.told().get(3)).contains("Tromso");
    assertThat(model.told().get(4)).contains("failed on a row");
    assertThat(model.everythingSent()).doesNotContainIgnoringCase("Quill").doesNotContain("Marrow");
  }

  @Test
  void aFigureComputedFromSensitiveValuesIsKeptFromTheNextMessagesModelToo() {
    ScriptedAgent script =
        new ScriptedAgent()
            .runs("SELECT SUM(LENGTH(name)) * 1013 AS n FROM customers")
            .says("It is {r1.n.1}.")
            .runs(TOTAL)
            .says("Revenue is 21,111.")
            .runs(TOTAL)
            .says("All is well.");
    Assistant assistant = shop.assistant(script).build();

    Reply first = assistant.investigate("How long are the names?");
    Reply second = assistant.investigate(Question.of("And revenue?"), first.dialogue());
    assistant.investigate(Question.of("Is that good?"), second.dialogue());

    assertThat(first.text()).isEqualTo("It is 25325.");
    assertThat(script.everythingSent()).doesNotContain("25325");
    assertThat(ScriptedAgent.text(script.last("planning")))
        .contains("How long are the names?", "Revenue is 21,111.");
  }

  @Test
  void withSchemaOnlyTheModelSeesNoValueAndStillConcludes() {
    model
        .runs("SELECT store, later, earlier FROM stores")
        .calls("drill_down", "{`data`: `r1`, `actual`: `later`, `expected`: `earlier`}")
        .calls("calculate", "{`expression`: `{r2.actual.1} * 2`}")
        .calls("read", "{`path`: `results/r1.json`}")
        .says("{r2.segment.1} changed by {r2.change.1}; twice its sales are {r3.value}.");

    Reply reply =
        shop.assistant(shop.base().model(model).privacy(Privacy.SCHEMA_ONLY))
            .build()
            .investigate("Where?");

    assertThat(reply.text()).isEqualTo("store=store-c changed by -753; twice its sales are 500.");
    assertThat(model.everythingSent()).doesNotContain("store-", "250", "753", "1003", "500");
  }

  @Test
  void withoutAModelItSaysSo() {
    Reply reply = shop.assistant(shop.base()).build().investigate("分析一下销售");

    assertThat(reply.problem().orElseThrow().code()).isEqualTo(ProblemCode.NO_MODEL);
    assertThat(reply.text()).contains("语言模型");
  }

  @Test
  void aToolThatCannotBeOfferedIsRefusedAtBuild() {
    for (String name : List.of("query", "delegate", "two words")) {
      assertThatThrownBy(
              () ->
                  shop.assistant(model)
                      .tool(tool(name, false, context -> ToolResult.of("")))
                      .build())
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining(name);
    }
  }
}
