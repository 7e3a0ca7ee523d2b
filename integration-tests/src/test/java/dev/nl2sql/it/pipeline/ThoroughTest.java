package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.Vote;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableChoice;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThoroughTest {
  private static final String TERMS = "Give \"columns\"";
  private static final String RANKING = "up to ten of these tables";
  private static final String TABLES = "tables that the query needs";
  private static final String COLUMNS = "Columns of the table";
  private static final String NOTES = "numbers of those notes";
  private static final String PLAN = "set out a plan";
  private static final String SPLIT = "smaller questions";
  private static final String REVIEW = "these rules and definitions";

  @RegisterExtension final Shop shop = new Shop();
  private final Map<String, Function<String, String>> replies = new LinkedHashMap<>();
  private final List<Event.ModelReplied> calls = new CopyOnWriteArrayList<>();

  @Test
  void threeStrategiesWriteOnWhatTheModelChose() {
    reply(TABLES, "{\"chosen\": [\"\\\"ORDERS\\\"\"]}");
    reply(PLAN, "1. Select the orders.\n2. Count them.\n```sql\n" + COUNT + "\n```");
    reply(
        SPLIT,
        "Which orders?\n```sql\nSELECT id FROM orders\n```\nSo:\n```sql\n" + COUNT + "\n```");

    Answer answer = thorough().ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.vote().orElseThrow().count(Vote.Stance.AGREES)).isEqualTo(3);
    assertThat(prompts("generation", PLAN).get(0))
        .contains("TABLE orders")
        .doesNotContain("TABLE customers");
    assertThat(prompts("generation", "TABLE customers"))
        .hasSize(1)
        .noneMatch(text -> text.contains(PLAN) || text.contains(SPLIT));
    assertThat(calls.stream().map(call -> call.request().purpose()))
        .containsExactlyInAnyOrder(
            "intent",
            "linking",
            "linking",
            "generation",
            "generation",
            "generation",
            "verification");
  }

  @Test
  void everyListIsBoundedSoThatAModelCannotRepeatItselfWithoutEnd() {
    reply(TABLES, "{\"chosen\": [\"nowhere\"]}");

    thorough().ask("How many orders?");

    List<String> schemas =
        calls.stream()
            .map(Event.ModelReplied::request)
            .filter(request -> request.purpose().equals("linking"))
            .map(request -> request.jsonSchema().orElseThrow().replaceAll("\\s", ""))
            .toList();
    assertThat(schemas.get(0))
        .containsSubsequence("\"columns\":", "\"maxItems\":8,", "\"values\":", "\"maxItems\":8,");
    // The choice between the shop's two tables, and its retry.
    assertThat(schemas.subList(1, schemas.size()))
        .hasSize(2)
        .allMatch(schema -> schema.contains("\"maxItems\":2,"));
  }

  @Test
  void proposedNamesAndValuesReachRetrieval() {
    shop.addFillerTables(300);
    reply(TERMS, "{\"columns\": [\"amount\", \"order status\"], \"values\": [\"paid\"]}");

    thorough().ask("How much money has been settled?");

    assertThat(prompts("generation", "TABLE orders"))
        .hasSize(3)
        .allMatch(text -> text.contains("orders.status = 'paid'"));
  }

  @Test
  void theModelsOrderIsBlendedWithTheScoresAndTablesAreJudgedInBatches() {
    shop.addFillerTables(300);
    reply(RANKING, "{\"chosen\": [\"filler_29\"]}");
    replies.put(
        TABLES,
        prompt ->
            prompt.contains("filler_29 (") ? "{\"chosen\": [\"filler_29\"]}" : "{\"chosen\": []}");

    thorough()
        .retriever(
            request ->
                IntStream.range(0, request.maxTables())
                    .mapToObj(i -> RankedTable.of(TableName.of("filler_" + i), 100 - i))
                    .toList())
        .ask("Read the gauge.");

    List<String> batches = prompts("linking", TABLES);
    assertThat(batches).hasSize(2).noneMatch(text -> text.contains("filler_19 ("));
    assertThat(batches)
        .anyMatch(text -> text.contains("filler_29 (") && text.contains("filler_0 ("));
    assertThat(prompts("generation", PLAN).get(0))
        .contains("TABLE filler_29")
        .doesNotContain("TABLE filler_0");
  }

  @Test
  void notesGuideTheChoiceAndOnlyChosenKnowledgeIsPassedOn() {
    Knowledge knowledge =
        Knowledge.builder()
            .businessOverview("We sell tea.")
            .table(TableNotes.builder("orders").useWhen("counting sales").build())
            .tableChoice(TableChoice.of("How many orders per region?", "orders"))
            .term(Term.builder("big orders").definition("amount over 150").build())
            .term(Term.builder("open orders").definition("not yet paid").build())
            .build();
    replies.put(
        NOTES,
        prompt -> prompt.contains("1. big orders") ? "{\"chosen\": [1]}" : "{\"chosen\": [\"2\"]}");

    thorough().knowledge(knowledge).ask("How many big orders, not open orders?");

    assertThat(prompts("linking", TABLES).get(0))
        .contains("We sell tea.", "counting sales", "How many orders per region? -> orders");
    assertThat(prompts("generation", PLAN).get(0))
        .contains("amount over 150")
        .doesNotContain("not yet paid");
  }

  @Test
  void aWideTableKeepsItsKeysAndTheChosenColumns() {
    shop.database()
        .execute(
            "CREATE TABLE visits(id INT PRIMARY KEY, ka INT, kb INT, kc INT, kd INT, ke INT, kf INT, kg INT, kh INT)");
    reply(TABLES, "{\"chosen\": [\"main.visits\"]}");
    reply(COLUMNS, "{\"chosen\": [\"visits.KG\"]}");

    thorough().ask("Add up the seventh figure of the visits.");

    assertThat(prompts("generation", PLAN).get(0))
        .contains("id INT PRIMARY KEY", "kg INT")
        .doesNotContain("kb INT");
  }

  @Test
  void anInventedNameIsRetriedAndAHiddenOneIsTreatedAlike() {
    reply("not in the list: secrets, payroll", "{\"chosen\": [\"orders\"]}");
    reply(TABLES, "{\"chosen\": [\"secrets\", \"payroll\"]}");
    shop.database().execute("CREATE TABLE secrets(formula TEXT)");
    Permissions visible =
        Permissions.builder()
            .role("sales", List.of(TableRule.allow("orders"), TableRule.allow("customers")))
            .build();

    Answer answer =
        shop.open(thorough().policy(user -> visible))
            .forUser(User.named("ana"))
            .ask("How many orders?");

    assertThat(answer.warnings()).isEmpty();
    assertThat(prompts("generation", PLAN).get(0))
        .contains("TABLE orders")
        .doesNotContain("TABLE customers");
    assertThat(calls).noneMatch(call -> text(call.request()).contains("formula"));
  }

  @Test
  void aModelThatCannotChooseCostsOnlyAWarning() {
    reply(TERMS, "Hello!");
    reply("could not be read", "Hello again!");
    reply(TABLES, "Hello!");

    Answer answer = thorough().ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer)).containsExactly(ProblemCode.RETRIEVAL_DEGRADED);
    assertThat(prompts("generation", "TABLE customers")).hasSize(3);
  }

  @Test
  void aCandidateThatMissesATableGetsTheWholeSchemaBack() {
    reply(TABLES, "{\"chosen\": [\"customers\"]}");
    replies.put(
        PLAN,
        prompt -> prompt.contains("TABLE orders") ? COUNT : "{\"unanswerable\": \"No orders.\"}");

    Answer answer = thorough().ask("How many orders?");

    assertThat(answer.vote().orElseThrow().count(Vote.Stance.AGREES)).isEqualTo(3);
    assertThat(prompts("generation", PLAN)).hasSize(2);
  }

  @Test
  void aBrokenBusinessRuleGoesToRepair() {
    String paid = COUNT + " WHERE status = 'paid'";
    replies.put(
        REVIEW,
        prompt ->
            prompt.contains(paid)
                ? OK
                : "{\"verdict\": \"wrong\", \"reason\": \"Open orders were counted.\"}");
    reply("Open orders were counted.", paid);

    Answer answer =
        thorough()
            .knowledge(
                Knowledge.builder()
                    .table(TableNotes.builder("orders").rules("Count only paid orders.").build())
                    .build())
            .ask("How many orders?");

    assertThat(number(answer)).isEqualTo(2);
    assertThat(prompts("review", "orders: Count only paid orders.")).hasSize(2);
    assertThat(answer.attempts().get(0).has(ProblemCode.RULE_VIOLATED)).isTrue();
  }

  @Test
  void aRefusedKeyEndsTheQuestionAtOnce() {
    replies.put(
        TERMS,
        prompt -> {
          throw new ModelException(ModelException.Kind.CREDENTIALS, "The key was refused.");
        });

    assertThat(code(thorough().ask("How many orders?"))).isEqualTo(ProblemCode.MODEL_CREDENTIALS);
    assertThat(calls).hasSize(1);
  }

  private void reply(String marker, String text) {
    replies.put(marker, prompt -> text);
  }

  private Nl2SqlBuilder thorough() {
    return shop.builder()
        .effort(Effort.THOROUGH)
        .model(request -> ModelReply.of(replyTo(request)))
        .listener(
            event -> {
              if (event instanceof Event.ModelReplied called) {
                calls.add(called);
              }
            });
  }

  private String replyTo(ModelRequest request) {
    String prompt = text(request);
    for (Map.Entry<String, Function<String, String>> reply : replies.entrySet()) {
      if (prompt.contains(reply.getKey())) {
        return reply.getValue().apply(prompt);
      }
    }
    return switch (request.purpose()) {
      case "intent" -> CLEAR;
      case "linking" ->
          prompt.contains(TERMS)
              ? "{\"columns\": [], \"values\": []}"
              : prompt.contains("\norders (") ? "{\"chosen\": [\"orders\"]}" : "{\"chosen\": []}";
      case "generation" -> COUNT;
      default -> OK;
    };
  }

  private List<String> prompts(String purpose, String marker) {
    return calls.stream()
        .filter(call -> call.request().purpose().equals(purpose))
        .map(call -> text(call.request()))
        .filter(text -> text.contains(marker))
        .toList();
  }

  private static String text(ModelRequest request) {
    return request.messages().stream().map(Message::text).collect(joining("\n"));
  }
}
