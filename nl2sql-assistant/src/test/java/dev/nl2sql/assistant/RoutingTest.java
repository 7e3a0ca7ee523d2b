package dev.nl2sql.assistant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.privacy.Privacy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoutingTest extends StoreTest {
  private static final Dialogue START = Dialogue.empty();

  @Test
  void routesPlainCasesWithoutTheModel() {
    Assistant assistant = assistant();
    Map<Route, List<String>> plain =
        Map.of(
            Route.QUERY,
                List.of("How many orders are there?", "List buyers named \"Why Not\"", "各地区有多少订单"),
            Route.ANALYSIS,
                List.of("Why did orders shrink?", "Look into the west for me", "订单为什么变少了"),
            Route.DASHBOARD, List.of("Got a DASHBOARD on orders?", "有订单的看板吗"),
            Route.KNOWLEDGE,
                List.of("What does region mean?", "How is the amount calculated?", "金额的口径是什么"));

    plain.forEach(
        (route, messages) ->
            messages.forEach(
                message ->
                    assertThat(assistant.route(message, START)).as(message).contains(route)));

    assertThat(calls).isEmpty();
  }

  @Test
  void keepsAShortFollowUpOnTheRouteBefore() {
    Assistant assistant = assistant();
    Dialogue analysed = dialogue(turn("Why did orders shrink?", "analysis", ""));
    Dialogue defined = dialogue(turn("What does region mean?", "knowledge", ""));

    assertThat(assistant.route("What about the west?", analysed)).contains(Route.ANALYSIS);
    assertThat(assistant.route("那华西呢？", analysed)).contains(Route.ANALYSIS);
    assertThat(assistant.route("And last month?", defined)).contains(Route.QUERY);
    assertThat(assistant.route("only the west", dialogue(turn("Orders", "query", ""))))
        .contains(Route.QUERY);
    assertThat(calls).isEmpty();
  }

  @Test
  void leavesToTheModelWhatOnlyNamesSomeData() {
    router = call -> "analysis";

    assertThat(
            assistant()
                .route(
                    "Orders have been a rollercoaster lately",
                    dialogue(turn("Orders", "query", ""))))
        .contains(Route.ANALYSIS);
  }

  @Test
  void takesThanksForNoFollowUp() {
    Dialogue before = dialogue(turn("Orders", "query", ""));

    Reply reply = assistant().reply("Great, thanks!", before);

    assertThat(reply.status()).isEqualTo(Reply.Status.ANSWERED);
    assertThat(reply.dialogue()).isEqualTo(before);
    assertThat(calls).isEmpty();
  }

  @Test
  void doesNotTakeATablesNameForACue() {
    assertThat(assistant().route("List each forecast", START)).contains(Route.QUERY);
  }

  @Test
  void showsTheModelNearExamplesAfterAFixedInstruction() {
    router = call -> "<think>query?</think> Dashboard.";
    Assistant assistant =
        Assistant.builder(nl2sql(builder -> {}))
            .routingExample("Thoughts on the wallboard", Route.DASHBOARD)
            .build();

    assertThat(assistant.route(UNCUED, START)).contains(Route.DASHBOARD);
    assertThat(assistant.route("这个波动正常不", START)).contains(Route.DASHBOARD);

    assertThat(calls.get(0).messages().get(0)).isEqualTo(calls.get(1).messages().get(0));
    assertThat(calls.get(0).messages().get(1).text())
        .contains("\"Thoughts on the wallboard\" -> dashboard")
        .endsWith('"' + UNCUED + '"');
    assertThat(calls.get(1).messages().get(1).text()).contains("\"这个波动正常吗\" -> analysis");
    assertThat(calls).allMatch(call -> Texts.tokens(call.messages().get(1).text()) < 120);
  }

  @Test
  void letsAnApplicationsExampleOverruleTheRules() {
    Path examples =
        file("routes.yaml", "\uFEFFversion: 1\r\nquery:\r\n  - Why do people return things?\r\n");
    Assistant assistant =
        Assistant.builder(nl2sql(builder -> {})).routingExamples(examples).build();

    assertThat(assistant.route("why do people return things", START)).contains(Route.QUERY);
    assertThat(calls).isEmpty();
    assertThatThrownBy(
            () ->
                Assistant.builder(nl2sql(builder -> {}))
                    .routingExamples(file("bad.yaml", "version: 1\nqeury: [x]\n")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("bad.yaml", "qeury");
  }

  @Test
  void asksBackAndUnderstandsTheAnswer() {
    router = call -> "{\"route\": \"unclear\"}";
    Assistant assistant = assistant();

    Reply asked = assistant.reply(UNCUED);
    Dialogue waiting = Dialogue.fromJson(asked.dialogue().toJson());

    assertThat(asked.status()).isEqualTo(Reply.Status.NEEDS_CLARIFICATION);
    assertThat(asked.clarification().orElseThrow().options())
        .startsWith("Look up the figures", "Analyse what is going on");
    for (String answer :
        List.of(
            "2",
            "the second one",
            "第二个",
            "an analysis please",
            "分析一下",
            "Analyse what is going on")) {
      assertThat(assistant.route(answer, waiting)).as(answer).contains(Route.ANALYSIS);
    }
    assertThat(calls).hasSize(1);

    Reply answered = assistant.reply("just the numbers", waiting);

    assertThat(answered.answer().orElseThrow().result().orElseThrow().scalar()).isEqualTo(3L);
    assertThat(prompt("generation")).contains(UNCUED).doesNotContain("just the numbers");
    assertThat(answered.dialogue().messages()).containsExactly(UNCUED);
    assertThat(assistant.route("hmm, dunno", waiting))
        .as("nobody is asked twice")
        .contains(Route.QUERY);
  }

  @Test
  void asksBackInTheAskersLanguageWithNoModel() {
    Assistant assistant = Assistant.builder(withoutModel(builder -> {})).build();

    Reply asked = assistant.reply("排查一下口径");

    assertThat(asked.clarification().orElseThrow().options()).contains("分析情况", "解释含义");
    assertThat(assistant.reply("1", asked.dialogue()).language()).isEqualTo(Locale.CHINESE);
  }

  @Test
  void givesAnAnswerToWhoeverAskedUnlessTheSubjectChanges() {
    Assistant assistant = assistant();
    Dialogue paused =
        Dialogue.fromJson(
            """
            {"version":1,"paused":"{}","messages":[{"message":"Review the orders","route":"analysis",
             "clarification":{"question":"Which period?","options":[]}}]}""");

    assertThat(assistant.route("total orders last month", paused)).contains(Route.ANALYSIS);
    assertThat(assistant.route("What do you mean?", paused)).contains(Route.ANALYSIS);
    Reply other = assistant.reply("How many orders are there?", paused);
    assertThat(other.route()).isEqualTo(Route.QUERY);
    assertThat(other.dialogue().isPaused()).isFalse();
  }

  @Test
  void goesOnWithAWarningWhenTheModelCannotRoute() {
    Assistant assistant = assistant();
    router = call -> COUNT;
    Reply unreadable = assistant.reply(UNCUED);
    router =
        call -> {
          throw new ModelException(ModelException.Kind.UNAVAILABLE, "Down.");
        };
    Reply down = assistant.reply(UNCUED);

    for (Reply reply : List.of(unreadable, down)) {
      assertThat(reply.status()).isEqualTo(Reply.Status.ANSWERED);
      assertThat(reply.warnings())
          .extracting(Problem::code)
          .containsExactly(ProblemCode.INTENT_UNKNOWN);
      assertThat(reply.usage().modelCalls()).isEqualTo(2);
    }
  }

  @Test
  void showsTheRouterSummariesAndTheSqlWriterOnlyQuestionsAndSql() {
    Assistant assistant = assistant();
    writer = call -> "SELECT region, sum(amount) AS sold FROM orders GROUP BY region";
    Dialogue before =
        dialogue(
            turn("What does region mean?", "knowledge", "A sales territory."),
            turn("Why so few?", "analysis", "The west stalled."));

    Dialogue after = assistant.reply("Total sold per region", before).dialogue();
    assistant.reply("Is that weird?", after);

    assertThat(after.toJson()).doesNotContain("7311");
    assertThat(prompt("routing"))
        .contains("A sales territory.", "The west stalled.", "2 rows of region, sold")
        .doesNotContain("7311", "GROUP BY");
    assertThat(prompt("generation"))
        .contains("Total sold per region", "GROUP BY region")
        .doesNotContain("territory", "stalled", "What does region mean");
  }

  @Test
  void keepsALongConversationWithinItsBudget() {
    Assistant assistant = Assistant.builder(nl2sql(builder -> {})).dialogueTokens(200).build();
    String[] turns =
        IntStream.range(0, 40)
            .mapToObj(i -> turn("Question " + i + " word".repeat(300), "query", "1 rows of n"))
            .toArray(String[]::new);

    Reply reply = assistant.reply("Is that weird?", dialogue(turns));

    assertThat(Texts.tokens(calls.get(0).messages().get(1).text())).isLessThan(300);
    assertThat(prompt("routing"))
        .contains("Question 39", "Question 37", " earlier)")
        .doesNotContain("Question 3 ");
    assertThat(prompt("generation")).contains("Question 39").doesNotContain("Question 36");
    assertThat(reply.dialogue().messages()).hasSize(40).endsWith("Is that weird?");
  }

  @Test
  void keepsPrivateValuesFromTheRouter() {
    Path knowledge =
        file(
            "k.yaml",
            "version: 1\ntables:\n  orders:\n    columns:\n      buyer: {sensitive: true}\n");
    Dialogue before = dialogue(turn("Why so few?", "analysis", "Cy Marsh spent 7311."));

    Assistant.builder(nl2sql(builder -> builder.knowledge(knowledge)))
        .build()
        .route("Is Ann Quill weird?", before);
    assertThat(prompt("routing")).contains("7311").doesNotContain("Ann Quill", "Cy Marsh");

    Assistant.builder(nl2sql(builder -> builder.privacy(Privacy.SCHEMA_ONLY)))
        .build()
        .route("Is that weird?", before);
    assertThat(prompt("routing")).contains("Why so few?").doesNotContain("7311", "Cy Marsh");
  }
}
