package dev.nl2sql.assistant.agent;

import static dev.nl2sql.assistant.agent.AgentShop.ANA;
import static dev.nl2sql.assistant.agent.AgentShop.GUEST;
import static dev.nl2sql.assistant.agent.AgentShop.TOTAL;
import static dev.nl2sql.assistant.agent.AgentShop.names;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Workflow;
import dev.nl2sql.assistant.WorkflowStep;
import dev.nl2sql.model.Tool;
import dev.nl2sql.privacy.Privacy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentWorkflowsTest {
  private static final Workflow TAKINGS =
      Workflow.named("takings")
          .description("Adds up the orders of a region.")
          .parameter("name")
          .steps(
              WorkflowStep.query(TOTAL + " WHERE region = {name}")
                  .named("sum")
                  .say("It took {sum.revenue}."));
  private static final Workflow INITIALS =
      Workflow.named("initials")
          .steps(
              WorkflowStep.query("SELECT SUBSTR(name, 1, 5) AS start FROM customers WHERE id = 1")
                  .named("first")
                  .say("The best is {first.start}."));

  private final ScriptedAgent model = new ScriptedAgent();
  private AgentShop shop;
  private Path metrics;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new AgentShop(folder);
    metrics =
        Files.writeString(
            folder.resolve("metrics.yaml"),
            """
            version: 1
            datasets:
              traffic:
                tables: [days]
                time_dimensions: {day: days.day}
                metrics:
                  visits: SUM(days.visits)
            """);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void thePlannerSeesWorkflowsAndTheExecutorRunsOneWithTheApplicationsForecaster() {
    List<String> forecast = new ArrayList<>();
    model
        .calls("workflow", "{`name`: `forecast`, `metric`: `vists`}")
        .calls("workflow", "{`name`: `forecast`, `metric`: `visits`, `period`: `next week`}")
        .says("Visits will hold.");

    Reply reply =
        shop.assistant(shop.base().knowledge(metrics).model(model))
            .forecaster(
                request -> {
                  forecast.add(request.metric().orElse(""));
                  return Forecaster.standard().forecast(request);
                })
            .build()
            .investigate("Shall we hire?");

    assertThat(ScriptedAgent.text(model.last("planning")))
        .contains("why: Finds why a metric changed", "baseline > drill_down");
    assertThat(model.told().get(0)).contains("no metric 'vists'", "visits");
    assertThat(model.told().get(1)).contains("17 Mar", "3,620");
    assertThat(names(reply.steps())).containsExactly("plan", "workflow", "workflow");
    assertThat(names(reply.steps().get(2).children())).contains("forecast");
    assertThat(reply.charts()).hasSize(1);
    assertThat(forecast).contains("visits");
  }

  @Test
  void withNoDatedMetricTheBuiltInOnesAreNotOffered() {
    shop.investigate(model.runs(TOTAL).says("All is well."));

    assertThat(model.last("agent").tools()).extracting(Tool::name).doesNotContain("workflow");
    assertThat(model.everythingSent()).doesNotContain("Workflows.");
  }

  @Test
  void itsFiguresMayBeQuotedAndItRunsAgainAsWhoeverResumes() {
    model
        .calls("workflow", "{`name`: `takings`, `name_parameter`: `west`}")
        .calls("ask_user", "{`question`: `West took 8,765. Go on?`}")
        .says("West took 8,765.")
        .says("Nothing is known of it.");
    Assistant assistant = shop.withPolicy(model).workflow(TAKINGS).build();

    Reply paused = assistant.forUser(AgentShop.BO).investigate("How is it going?");
    Reply resumed =
        assistant.forUser(ANA).reply("Yes", Dialogue.fromJson(paused.dialogue().toJson()));

    assertThat(paused.text()).isEqualTo("West took 8,765. Go on?");
    assertThat(names(resumed.steps())).startsWith("workflow").contains("check");
    assertThat(resumed.text()).isEqualTo("Nothing is known of it.");
  }

  @Test
  void oneThatNamesAHiddenTableDoesNotExist() {
    model
        .calls("workflow", "{`name`: `takings`, `name_parameter`: `west`}")
        .runs("SELECT COUNT(*) FROM stages")
        .says("All is well.");

    shop.withPolicy(model).workflow(TAKINGS).build().forUser(GUEST).investigate("How is it going?");

    assertThat(model.told().get(0)).startsWith("Error: There is no such tool");
    assertThat(model.everythingSent()).doesNotContain("Adds up");
  }

  @Test
  void aConclusionThatReadASensitiveColumnReachesTheUserButNoModelThenOrLater() {
    model.calls("workflow", "{`name`: `initials`}").says("{r1.conclusion.1}");
    model.as("routing").says("{\"route\": \"query\"}").says("{\"route\": \"query\"}");
    Assistant assistant = shop.assistant(model).workflow(INITIALS).build();

    Reply reply = assistant.investigate("Who is the best?");
    assistant.route("Thoughts on the latest batch", Dialogue.fromJson(reply.dialogue().toJson()));
    Reply recap = assistant.reply("Summarize our conversation", reply.dialogue());
    assistant.route("Thoughts on the latest batch", recap.dialogue());

    assertThat(reply.text()).isEqualTo("The best is Zelda.");
    assertThat(recap.text()).contains("Zelda");
    assertThat(model.requests("routing")).hasSize(2);
    assertThat(model.everythingSent()).doesNotContain("Zelda");
  }

  @Test
  void withSchemaOnlyNoConclusionReachesTheModel() {
    model
        .calls("workflow", "{`name`: `takings`, `name_parameter`: `west`}")
        .says("{r1.conclusion.1}");

    Reply reply =
        shop.assistant(shop.base().privacy(Privacy.SCHEMA_ONLY).model(model))
            .workflow(TAKINGS)
            .build()
            .investigate("How is it going?");

    assertThat(reply.text()).contains("8,765");
    assertThat(model.everythingSent()).doesNotContain("765");
  }
}
