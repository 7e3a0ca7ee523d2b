package dev.nl2sql.assistant.agent;

import static dev.nl2sql.assistant.agent.AgentShop.BY_REGION;
import static dev.nl2sql.assistant.agent.AgentShop.TOTAL;
import static dev.nl2sql.assistant.agent.AgentShop.tool;
import static dev.nl2sql.assistant.agent.AgentShop.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Budget;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnrulyModelTest {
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
  void aLoopIsCutShortWithWhatWasFound() {
    for (int i = 0; i < 5; i++) {
      model.runs(BY_REGION);
    }

    Reply reply = shop.investigate(model);

    assertThat(reply.status()).isEqualTo(Reply.Status.ANSWERED);
    assertThat(reply.text()).contains("not finished", "east, 12345.67");
    assertThat(warnings(reply)).containsExactly(ProblemCode.CUT_SHORT);
    assertThat(reply.steps()).filteredOn(step -> step.table().isPresent()).hasSize(1);
  }

  @Test
  void atTheLastStepTheModelConcludesFromWhatThereIs() {
    model.runs(TOTAL).runs(BY_REGION).says("East has 12,346. North has 777.");

    Reply reply = shop.assistant(model).maxAgentSteps(2).build().investigate("Go on and on");

    assertThat(reply.text()).isEqualTo("East has 12,346.");
    assertThat(warnings(reply))
        .containsExactlyInAnyOrder(ProblemCode.CUT_SHORT, ProblemCode.UNSUPPORTED_FIGURES);
  }

  @Test
  void theBudgetOfTokensHoldsInASubAgentToo() {
    model.calls("delegate", "{`task`: `Add up`}");
    model
        .as("sub-agent")
        .then(
            request ->
                ScriptedAgent.call("query", "{`sql`: `" + TOTAL + "`}").withTokens(900, 49_000));

    Reply reply =
        shop.assistant(model)
            .budget(Budget.defaults().withMaxTokens(50_000))
            .build()
            .investigate("Go");

    assertThat(reply.text()).contains("not finished", "21110.92");
    assertThat(reply.warnings().get(0).detail()).contains("budget_exceeded");
  }

  @Test
  void theDeadlineStopsASlowToolAndGivesWhatWasFound() {
    model.runs(TOTAL).says("Warm.").runs(TOTAL).calls("slow", "{}");
    AgentTool slow =
        tool(
            "slow",
            false,
            context -> {
              try {
                throw new ToolException(
                    "Stopped: " + context.cancellation().await(Duration.ofSeconds(30)));
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
            });
    Assistant assistant = shop.assistant(model).tool(slow).build();
    assistant.investigate("Load the classes");

    Reply reply =
        assistant.investigate(
            Question.of("Go").withBudget(Budget.defaults().withDeadline(Duration.ofSeconds(2))),
            Dialogue.empty());

    assertThat(reply.text()).contains("21110.92");
    assertThat(reply.warnings().get(0).detail()).contains("deadline_exceeded");
  }

  @Test
  void aPromptThatOverflowsIsSentAgainWithShorterOutputs() {
    model
        .runs("SELECT * FROM days")
        .runs(TOTAL)
        .then(
            request -> {
              throw new ModelException(ModelException.Kind.CONTEXT_OVERFLOW, "Too long.");
            })
        .says("21,111 in all.");

    assertThat(shop.investigate(model).text()).isEqualTo("21,111 in all.");
    assertThat(model.told().get(0)).startsWith("r1: 70 rows").hasSizeLessThanOrEqualTo(120);
  }

  @Test
  void inventedToolsAndMalformedArgumentsAreExplained() {
    model
        .calls("drop tables!", "{}")
        .calls("query", "{`sql`: ")
        .calls("query", "{`statement`: `x`}")
        .runs(TOTAL)
        .calls("forecast", "{`data`: `r1`, `steps`: 1e9}")
        .calls("chart", "{`data`: `r1`, `type`: `3d`}")
        .runs("DELETE FROM orders")
        .says("Revenue is 21,110.92.");

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).isEqualTo("Revenue is 21,110.92.");
    assertThat(model.told().get(0)).contains("no such tool", "query");
    assertThat(model.told().get(1)).contains("one JSON object");
    assertThat(model.told().get(2)).contains("no parameter statement", "question, sql");
    assertThat(model.told().get(4)).contains("at most 400");
    assertThat(model.told().get(5)).contains("must be one of");
    assertThat(reply.steps().get(reply.steps().size() - 1).problem().orElseThrow().code())
        .isEqualTo(ProblemCode.NOT_READ_ONLY);
    assertThat(
            model.last("agent").messages().stream()
                .flatMap(message -> message.toolCalls().stream())
                .limit(2))
        .containsExactly(
            new ToolCall("call", "unknown", "{}"), new ToolCall("call", "query", "{}"));
  }

  @Test
  void anErrorThatTheModelCannotMendGoesToTheUser() {
    AgentTool broken =
        tool(
            "broken",
            false,
            context -> {
              throw new IllegalStateException("password=hunter2");
            });
    for (int order = 0; order < 4; order++) {
      model.calls("broken", "{`order`: " + order + "}");
    }
    Assistant assistant = shop.assistant(model).tool(broken).build();

    Reply reply = assistant.investigate("Go");

    assertThat(reply.clarification().orElseThrow().options()).containsExactly("Try again", "Stop");
    assertThat(model.everythingSent() + reply.toJson()).doesNotContain("hunter2");
    Reply stopped = assistant.reply("2", reply.dialogue());
    assertThat(stopped.text()).isEqualTo("The analysis was stopped.");
    assertThat(stopped.dialogue().isPaused()).isFalse();
  }

  @Test
  void filesOutsideTheWorkspaceCannotBeReached() throws IOException {
    Path secret = Files.writeString(shop.workspaces.resolveSibling("secret.txt"), "open sesame");
    model
        .calls("write", "{`path`: `a.txt`, `content`: `x`}")
        .calls("read", "{`path`: `../../secret.txt`}")
        .calls("read", "{`path`: `" + secret + "`}")
        .calls("write", "{`path`: `../../secret.txt`, `content`: `gone`}")
        .says("I could not.");

    shop.investigate(model);

    assertThat(model.told().subList(1, 4)).allMatch(told -> told.startsWith("Error"));
    assertThat(model.everythingSent()).doesNotContain("open sesame");
    assertThat(secret).hasContent("open sesame");
  }

  @Test
  void theWorkspaceGoesEvenIfAToolThrowsAnError() {
    AgentTool fatal =
        tool(
            "fatal",
            false,
            context -> {
              assertThat(shop.workspaces).isNotEmptyDirectory();
              throw new LinkageError("fatal");
            });
    model.runs(TOTAL).calls("fatal", "{}");

    assertThatThrownBy(() -> shop.assistant(model).tool(fatal).build().investigate("Go"))
        .isInstanceOf(LinkageError.class);
    assertThat(shop.workspaces).isEmptyDirectory();
  }

  @Test
  void anInventedFigureIsSentBack() {
    model.runs(TOTAL).says("Revenue is 21,111, up 30%.").says("Revenue is 21,111.");

    Reply reply = shop.assistant(model).build().investigate("Why is revenue up 30%?");

    assertThat(reply.text()).isEqualTo("Revenue is 21,111.");
    assertThat(reply.warnings()).isEmpty();
    assertThat(ScriptedAgent.text(model.last("agent")))
        .contains("No tool returned these figures: 30%.");
  }

  @Test
  void aFigureDoesNotBecomeTrueByPassingThroughATool() {
    model
        .runs(TOTAL)
        .runs("SELECT 5551 AS a")
        .runs("SELECT 5552 AS b FROM orders")
        .calls("write", "{`path`: `n.txt`, `content`: `5553`}")
        .calls("read", "{`path`: `n.txt`}")
        .calls("calculate", "{`expression`: `5554 * 1`}")
        .calls("chart", "{`data`: `r1`, `title`: `Up 55.5%`}");
    for (int i = 0; i < 3; i++) {
      model.says("A is 5551. B is 5552. Revenue is 21.1k. C is 5553. D is 5554.");
    }

    Reply reply = shop.investigate(model);

    assertThat(reply.text()).isEqualTo("Revenue is 21.1k.");
    assertThat(warnings(reply)).contains(ProblemCode.UNSUPPORTED_FIGURES);
    assertThat(reply.charts().get(0).title()).isEmpty();
  }

  @Test
  void aModelThatNeverLooksGivesNoAnswer() {
    model
        .says("Revenue is 5 million.")
        .says("<tool_call>{\"name\": \"query\"}</tool_call>")
        .says("All is well. It is 5 million.");

    Reply reply = shop.investigate(model);

    assertThat(reply.status()).isEqualTo(Reply.Status.FAILED);
    assertThat(reply.text()).doesNotContain("million", "All is well");
  }
}
