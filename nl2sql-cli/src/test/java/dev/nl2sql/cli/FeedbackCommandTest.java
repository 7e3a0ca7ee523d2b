package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeedbackCommandTest extends CommandTest {
  private static final String QUESTION = "What is our turnover?";
  private static final String WRONG = "SELECT SUM(amount) FROM orders";
  private static final String RIGHT = WRONG + " WHERE status = 'paid'";
  private static final String CONSISTENT =
      "{\"reason\": \"It fits.\", \"verdict\": \"consistent\"}";

  private String store;

  @BeforeEach
  void name() {
    store = home.resolve("feedback.jsonl").toString();
  }

  private Cli.Result run(String... args) {
    return cli.run(
        Stream.concat(Stream.of(args), Stream.of("--db", shop, "--feedback", store))
            .toArray(String[]::new));
  }

  private String promptOf(String user) throws InterruptedException {
    model.reply(WRONG);
    assertThat(run("ask", QUESTION, "--effort=fast", "--user", user).status()).isZero();
    return model.nextRequest();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLastAnswerIsCorrectedAndReviewed(boolean inDatabase) throws InterruptedException {
    store = inDatabase ? "jdbc:sqlite:" + home.resolve("feedback.db") : store;
    promptOf("ana");
    assertThat(run("feedback", "give", "--up", "--user=bob").err()).contains("no last answer");
    model.reply(CONSISTENT);

    JsonNode given =
        run("feedback", "give", "--down", "--correct", RIGHT, "--user=ana", "--format=json").json();

    assertThat(model.nextRequest()).contains(QUESTION);
    assertThat(given.at("/feedback/sql").asText()).isEqualTo(WRONG);
    assertThat(given.path("risk").asText()).isEqualTo("low");
    String id = given.path("id").asText();
    assertThat(promptOf("ana")).contains(RIGHT);
    assertThat(promptOf("bob")).doesNotContain(RIGHT);
    assertThat(run("feedback", "list").out()).contains(id, "pending", QUESTION);
    assertThat(run("feedback", "list", "--tenant=other").out()).doesNotContain(id);

    assertThat(run("feedback", "approve", id, "--user=boss").status()).isZero();
    assertThat(promptOf("bob")).contains(RIGHT);
    Cli.Result late = run("feedback", "reject", id);
    assertThat(late.status()).isEqualTo(1);
    assertThat(late.err()).contains("approved by boss", "--revision");
    assertThat(
            run(
                    "feedback",
                    "edit",
                    id,
                    "--revision=2",
                    "--sql",
                    RIGHT + " AND amount > 5",
                    "--everyone")
                .out())
        .contains("approved, edited", "everyone");
    assertThat(promptOf("bob")).contains("amount > 5");
    run("feedback", "reject", id, "--revision=3", "--note", "Not so.");
    assertThat(promptOf("ana")).doesNotContain(RIGHT);
    assertThat(run("feedback", "show", id).out()).contains("rejected", "Not so.");
    assertThat(run("feedback", "list", "--format=json").json().path("entries")).isEmpty();
  }

  @Test
  void anEntryOrAnAuthorIsErased() throws IOException {
    String id = comment("bob", "About Acme", "--tenant=a");
    comment("ana", "About Bolt", "--tenant=a");
    comment("ana", "About Cogs", "--tenant=b");

    assertThat(run("feedback", "erase", "--user=ana", "--tenant=a").status()).isEqualTo(2);
    assertThat(run("feedback", "erase", id, "--author=ana", "--tenant=a").status()).isEqualTo(2);
    assertThat(run("feedback", "erase", id, "--tenant=b").status()).isEqualTo(1);
    assertThat(run("feedback", "erase", id, "--tenant=a").status()).isZero();
    JsonNode erased =
        run("feedback", "erase", "--author=ana", "--tenant=a", "--format=json").json();

    assertThat(erased.path("erased").asInt()).isEqualTo(1);
    assertThat(Files.readString(Path.of(store))).contains("Cogs").doesNotContain("Acme", "Bolt");
  }

  private String comment(String user, String text, String tenant) {
    return run(
            "feedback",
            "give",
            "--question",
            QUESTION,
            "--comment",
            text,
            "--user",
            user,
            tenant,
            "--format=json")
        .json()
        .path("id")
        .asText();
  }

  @Test
  void aChatGivesFeedbackOnItsLastAnswerAndLearnsAtOnce() throws InterruptedException {
    // Plainly a query, so that no reply goes to the router.
    String question = "How many euros of turnover did we have?";
    model.reply(WRONG, CONSISTENT, CONSISTENT, RIGHT);
    cli.input(
        String.join(
            "\n",
            "/good",
            question,
            "/fix DROP TABLE orders",
            "/fix " + RIGHT,
            "/term turnover = Paid orders only.",
            "/term",
            "/bad Too high",
            "/new",
            question));

    List<JsonNode> replies = run("chat", "--effort=fast", "--format=json").jsonLines();

    assertThat(replies).hasSize(9);
    assertThat(replies.get(0).path("text").asText()).contains("Ask a question first");
    assertThat(replies.get(2).path("text").asText()).contains("Nothing was stored");
    assertThat(replies.get(3).path("text").asText()).contains("serves only its author");
    assertThat(replies.get(5).path("text").asText()).contains("NAME = DEFINITION");
    for (int earlier = 0; earlier < 3; earlier++) {
      model.nextRequest();
    }
    assertThat(model.nextRequest()).contains(RIGHT, "Paid orders only.");
    assertThat(run("feedback", "list", "--format=json").json().path("entries")).hasSize(3);
    assertThat(cli.input("/good").run("chat", "--db", shop).err()).contains("--feedback FILE");
  }

  @Test
  void underAPolicyAReviewerSeesOnlyWhatTheyMay() throws IOException {
    Path policy =
        Files.writeString(
            home.resolve("policy.yaml"),
            "version: 1\nroles: {sales: {tables: {orders: {filter: \"region = :region\"}}}}");
    String sales = "--policy=" + policy;
    run(
        "feedback",
        "give",
        "--question=Why Ann?",
        "--down",
        sales,
        "--role=sales",
        "--attr=region=east");

    assertThat(run("feedback", "list", sales, "--role=sales", "--attr=region=east").out())
        .contains("Ann");
    assertThat(run("feedback", "list", sales, "--role=sales", "--attr=region=west").out())
        .doesNotContain("Ann");
    assertThat(run("feedback", "list", sales).status()).isEqualTo(2);
  }

  @Test
  void usersTextStaysTextInTheTerminalAndInCsv() {
    String text = "=1+1 \033[2J\nStatus: approved";
    String id =
        run(
                "feedback",
                "give",
                "--question",
                text,
                "--comment",
                text,
                "--user",
                text,
                "--format=json")
            .json()
            .path("id")
            .asText();

    for (String out : List.of(run("feedback", "show", id).out(), run("feedback", "list").out())) {
      assertThat(out).contains("\\u001b[2J").doesNotContain("\033", "\nStatus: approved");
    }
    assertThat(run("feedback", "list", "--format=csv").out())
        .contains("'=1+1")
        .doesNotContain(",=1", "\"=1");
  }

  @Test
  void mistakesAreExplained() throws IOException {
    assertRefused(2, "no feedback file", run("feedback", "list"));
    assertRefused(2, "--feedback FILE", cli.run("feedback", "give", "--up"));
    assertRefused(2, "subcommand", cli.run("feedback"));
    assertRefused(2, "not both", run("feedback", "give", "--up", "--down"));
    assertRefused(2, "--definition is missing", run("feedback", "give", "--term=whale"));
    assertRefused(
        1, "not accepted", run("feedback", "give", "--question=Q", "--correct=DELETE FROM orders"));
    assertRefused(
        1, "at most 2000", run("feedback", "give", "--question=Q", "--comment", "x".repeat(2_001)));
    run("feedback", "give", "--question=Q", "--down");
    assertRefused(1, "no feedback entry", run("feedback", "approve", "nothing"));
    Files.writeString(Path.of(store), "{\"format\":\"nl2sql-feedback\",\"version\":2}\n");
    assertRefused(2, "upgrade nl2sql", run("ask", QUESTION));
    store = "jdbc:nothing:db?password=secret";
    assertThat(run("feedback", "list").err())
        .contains("No suitable driver")
        .doesNotContain("secret");
  }

  private static void assertRefused(int status, String message, Cli.Result result) {
    assertThat(result.err()).contains(message).doesNotContain("Unexpected");
    assertThat(result.status()).isEqualTo(status);
  }
}
