package dev.nl2sql.assistant.agent;

import static dev.nl2sql.assistant.agent.AgentShop.ANA;
import static dev.nl2sql.assistant.agent.AgentShop.BO;
import static dev.nl2sql.assistant.agent.AgentShop.BY_REGION;
import static dev.nl2sql.assistant.agent.AgentShop.GUEST;
import static dev.nl2sql.assistant.agent.AgentShop.TOTAL;
import static dev.nl2sql.assistant.agent.AgentShop.tool;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PauseAndResumeTest {
  private final ScriptedAgent model = new ScriptedAgent();
  private final List<String> made = new ArrayList<>();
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
  void resumesThroughJsonInANewInstanceWithFreshData() {
    model
        .runs(BY_REGION)
        .calls("ask_user", "{`question`: `Which region?`, `options`: [`The first`, `The second`]}");
    Reply paused = shop.investigate(model);
    String json = paused.dialogue().toJson();
    assertThat(paused.status()).isEqualTo(Reply.Status.NEEDS_CLARIFICATION);
    assertThat(json).doesNotContain("12345", "8765", "west");
    assertThat(shop.workspaces).isEmptyDirectory();

    shop.execute("UPDATE orders SET amount = 4444 WHERE region = 'west'");
    ScriptedAgent later =
        new ScriptedAgent()
            .calls("chart", "{`data`: `r1`}")
            .says("West has 8,765.25.")
            .says("West has 4,444.");
    Reply reply = shop.assistant(later).build().reply("2", Dialogue.fromJson(json));

    assertThat(reply.text()).isEqualTo("West has 4,444.");
    assertThat(reply.charts()).hasSize(1);
    assertThat(reply.dialogue().isPaused()).isFalse();
    assertThat(ScriptedAgent.text(later.last("planning")))
        .contains("How is the shop doing?", "The user said \"The second\"", "4444");
    for (String purpose : List.of("planning", "agent")) {
      assertThat(later.last(purpose).messages().get(0))
          .isEqualTo(model.last(purpose).messages().get(0));
    }
  }

  @Test
  void thePlannerCanAskAndAQuestionIsNotGeneratedAgain() {
    model.as("planning").says("{\"ask\": \"Which year?\", \"options\": [\"2024\"]}");
    model.as("generation").says(TOTAL);
    model
        .as("agent")
        .calls("query", "{`question`: `What were the takings?`}")
        .calls("ask_user", "{`question`: `More?`}")
        .says("21,111 in 2019.");
    Assistant assistant = shop.assistant(model).build();

    Reply first = assistant.investigate("Takings?");
    Reply second = assistant.reply("2019", first.dialogue());
    Reply third = assistant.reply("no", second.dialogue());

    assertThat(List.of(first.text(), second.text(), third.text()))
        .containsExactly("Which year?", "More?", "21,111 in 2019.");
    assertThat(model.requests("generation")).hasSize(1);
  }

  @Test
  void aQuestionStatesNoInventedFigureAndOutlastsAnOutage() {
    model
        .runs(TOTAL)
        .calls("ask_user", "{`question`: `Revenue fell 37%. Look at the last 30 days?`}")
        .then(
            request -> {
              throw new ModelException(ModelException.Kind.UNAVAILABLE, "Down.");
            });
    Assistant assistant = shop.assistant(model).build();

    Reply paused = assistant.investigate("Revenue?");
    Reply failed = assistant.reply("yes", paused.dialogue());

    assertThat(paused.text()).isEqualTo("Look at the last 30 days?");
    assertThat(failed.status()).isEqualTo(Reply.Status.FAILED);
    assertThat(failed.dialogue()).isEqualTo(paused.dialogue());
  }

  @Test
  void anotherUserGetsOnlyTheirOwnData() {
    model.runs(BY_REGION).calls("ask_user", "{`question`: `Go on?`}");
    Dialogue paused =
        shop.withPolicy(model).build().forUser(ANA).investigate("Revenue?").dialogue();

    ScriptedAgent forBo = new ScriptedAgent().says("8,765.25.");
    Reply bo = shop.withPolicy(forBo).build().forUser(BO).reply("yes", paused);
    ScriptedAgent forGuest = new ScriptedAgent().says("No data.").says("No data.");
    Reply guest = shop.withPolicy(forGuest).build().forUser(GUEST).reply("yes", paused);

    assertThat(bo.text()).isEqualTo("8,765.25.");
    assertThat(forBo.everythingSent() + bo.toJson()).doesNotContain("12345");
    assertThat(guest.steps().get(0).problem().orElseThrow().code())
        .isEqualTo(ProblemCode.UNKNOWN_TABLE);
    assertThat(forGuest.everythingSent() + guest.toJson()).doesNotContain("12345", "8765");
  }

  @Test
  void anApprovedCallIsMadeOnceHoweverOftenItIsApprovedOrAskedFor() {
    Assistant assistant = withRefunds(shop.assistant(model));
    Reply paused = proposal(assistant);
    assertThat(paused.approval().orElseThrow().arguments()).isEqualTo("{\"order\":17}");
    assertThat(paused.text()).contains("refund", "{\"order\":17}");
    assertThat(made).isEmpty();

    model
        .calls("refund", "{`order`: `17`}")
        .says("Order 17 was refunded.")
        .says("That was done before.");
    assertThat(assistant.reply("Approve", paused.dialogue()).text())
        .isEqualTo("Order 17 was refunded.");
    assertThat(model.told().get(0)).contains("not made twice");
    Reply again = assistant.reply("Approve", paused.dialogue());

    assertThat(again.steps().get(0).problem().orElseThrow().message())
        .contains("already been answered");
    assertThat(made).containsExactly("{\"order\":17}");
  }

  @Test
  void anApprovalDoesNotCoverTheNextCall() {
    Assistant assistant = withRefunds(shop.assistant(model));
    Reply paused = proposal(assistant);
    model.calls("refund", "{`order`: 18, `note`: `a\\u202eb`}");

    Reply next = assistant.reply("同意", paused.dialogue());

    assertThat(next.approval().orElseThrow().arguments())
        .isEqualTo("{\"note\":\"a\\u202eb\",\"order\":18}");
    assertThat(made).containsExactly("{\"order\":17}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"no", "2", "yes, but only half", "yes?"})
  void onlyAPlainYesApproves(String message) {
    Assistant assistant = withRefunds(shop.assistant(model));
    Reply paused = proposal(assistant);
    model.says("Nothing was refunded.");

    assertThat(assistant.reply(message, paused.dialogue()).text())
        .isEqualTo("Nothing was refunded.");
    assertThat(made).isEmpty();
  }

  @Test
  void aChangedCallAnotherUserAnotherKeyOrAnOldApprovalIsAskedAboutAgain() {
    byte[] key = new byte[32];
    Assistant assistant =
        withRefunds(shop.withPolicy(model).sharedApprovals(key, id -> true)).forUser(ANA);
    Dialogue paused = proposal(assistant).dialogue();
    Clock later = Clock.fixed(Instant.parse("2025-03-14T10:00:00Z"), ZoneOffset.UTC);

    Reply changed = assistant.reply("yes", edited(paused, state -> state.replace(":17}", ":99}")));
    List<Reply> replies =
        List.of(
            changed,
            assistant.forUser(BO).reply("yes", paused),
            withRefunds(shop.withPolicy(model)).forUser(ANA).reply("yes", paused),
            withRefunds(
                    shop.assistant(shop.base().model(model).clock(later))
                        .sharedApprovals(key, id -> true))
                .forUser(ANA)
                .reply("yes", paused));

    assertThat(replies)
        .allMatch(
            reply -> reply.approval().isPresent() && reply.text().contains("no longer holds"));
    assertThat(changed.text()).contains(":99}");
    assertThat(made).isEmpty();
  }

  @Test
  void instancesThatShareAKeyHonourAnApprovalOnce() {
    Set<String> used = new HashSet<>();
    Supplier<Assistant> process =
        () -> withRefunds(shop.assistant(model).sharedApprovals(new byte[32], used::add));
    String json = proposal(process.get()).dialogue().toJson();
    model.says("Done.").says("Done before.");

    process.get().reply("yes", Dialogue.fromJson(json));
    process.get().reply("yes", Dialogue.fromJson(json));

    assertThat(made).hasSize(1);
  }

  @Test
  void aSideEffectIsNotRepeatedOnResumingEvenIfTheStateAsksForIt() {
    Assistant assistant =
        withRefunds(shop.assistant(model).tool(tool("mail", false, this::record)));
    model.calls("mail", "{`note`: `private words`}").calls("ask_user", "{`question`: `And now?`}");
    Dialogue paused = assistant.investigate("Tell them").dialogue();
    assertThat(paused.toJson()).doesNotContain("private words");
    String forged = "{\"tool\":\"%s\",\"arguments\":\"{}\",\"result\":\"\"},";
    Dialogue edited =
        edited(
            paused,
            state ->
                state.replace(
                    "\"log\":[",
                    "\"log\":[" + forged.formatted("mail") + forged.formatted("refund")));
    model.calls("mail", "{`note`: `private words`}").says("It was sent.").says("It was sent.");

    assistant.reply("Go on", edited);

    assertThat(model.told().get(0)).contains("not made twice");
    assertThat(made).hasSize(1);
  }

  @Test
  void aDamagedStateIsRefusedWithoutACall() {
    Assistant assistant = withRefunds(shop.assistant(model));
    Dialogue paused = proposal(assistant).dialogue();
    List<UnaryOperator<String>> damages =
        List.of(
            state -> "[[",
            state -> "",
            state -> state.replace("\"version\":1", "\"version\":2"),
            state -> state.replace("\"goal\"", "\"aim\""),
            state -> state + " ".repeat(32_000));

    for (UnaryOperator<String> damage : damages) {
      Reply reply = assistant.reply("yes", edited(paused, damage));
      assertThat(reply.problem().orElseThrow().code()).isEqualTo(ProblemCode.CANNOT_RESUME);
      assertThat(reply.usage().modelCalls()).isZero();
      assertThat(reply.dialogue().isPaused()).isFalse();
    }
  }

  private Assistant withRefunds(AssistantBuilder builder) {
    return builder.tool(tool("refund", true, this::record)).build();
  }

  private ToolResult record(ToolContext context) {
    made.add(context.arguments());
    return ToolResult.of("Done: " + context.arguments());
  }

  private Reply proposal(Assistant assistant) {
    model.calls("refund", "{`order`: 17}");
    return assistant.investigate("Refund the order");
  }

  private static Dialogue edited(Dialogue dialogue, UnaryOperator<String> change) {
    try {
      ObjectNode root = new ObjectMapper().readValue(dialogue.toJson(), ObjectNode.class);
      return Dialogue.fromJson(
          root.put("paused", change.apply(root.get("paused").asText())).toString());
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }
}
