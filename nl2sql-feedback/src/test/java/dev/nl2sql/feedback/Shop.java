package dev.nl2sql.feedback;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two regions' sellers and their boss, on a real database, with a model that the test scripts. */
abstract class Shop {
  static final String QUESTION = "What did Zelda Quill spend?";
  static final String WRONG = "SELECT SUM(amount) FROM orders";
  static final String RIGHT = "SELECT SUM(amount) FROM orders WHERE buyer = 'Zelda Quill'";
  static final String CONSISTENT = "{\"reason\": \"It fits.\", \"verdict\": \"consistent\"}";
  static final Feedback CORRECTION =
      Feedback.on(QUESTION, WRONG).thumbsDown().withCorrectedSql(RIGHT);
  static final User ANA = seller("ana", "east");
  static final User EVE = seller("eve", "east");
  static final User BOB = seller("bob", "west");
  static final User BOSS = User.named("boss").withRole("boss").withTenant("acme");
  static final AccessPolicy POLICY =
      user ->
          Permissions.builder()
              .role(
                  "member",
                  List.of(
                      user.roles().contains("boss")
                          ? TableRule.allow("*")
                          : TableRule.allow("orders")
                              .withFilter("region = :region")
                              .hiding("margin")))
              .attributes(user.attributes())
              .build();

  @TempDir Path folder;
  final List<ModelRequest> screenings = new ArrayList<>();
  Supplier<ModelReply> verdict = () -> ModelReply.of(CONSISTENT);
  TestDatabase database;
  FeedbackLoop loop;
  Nl2Sql nl2sql;
  private final List<Nl2Sql> opened = new ArrayList<>();
  private String lastPrompt = "";

  static User seller(String name, String region) {
    return User.named(name).withTenant("acme").withAttribute("region", region);
  }

  @BeforeEach
  void open() {
    database =
        TestEngine.SQLITE
            .create()
            .execute(
                "CREATE TABLE orders(id INT PRIMARY KEY, buyer TEXT, mail TEXT, region TEXT, amount INT, margin INT)",
                "INSERT INTO orders VALUES (1, 'Zelda Quill', 'z@example.com', 'east', 100, 9), (2, 'Bo', NULL, 'west', 20, 3)");
    start(loop(), builder());
  }

  @AfterEach
  void close() {
    opened.forEach(Nl2Sql::close);
    database.close();
  }

  FeedbackLoop.Builder loop() {
    return FeedbackLoop.builder(FeedbackStore.inFile(folder.resolve("feedback.jsonl")));
  }

  Nl2SqlBuilder withoutModel() {
    return Nl2Sql.builder().jdbcUrl(database.url()).environment(Map.of()).effort(Effort.FAST);
  }

  Nl2SqlBuilder builder() {
    return withoutModel().policy(POLICY).model(this::reply);
  }

  void start(FeedbackLoop.Builder settings, Nl2SqlBuilder builder) {
    loop = settings.build();
    nl2sql = builder.liveKnowledge(loop).build();
    opened.add(nl2sql);
  }

  /** Writes the right SQL only if the prompt shows it. */
  ModelReply reply(ModelRequest request) {
    if (request.purpose().equals("screening")) {
      screenings.add(request);
      return verdict.get();
    }
    lastPrompt = text(request);
    return ModelReply.of(lastPrompt.contains(RIGHT) ? RIGHT : WRONG);
  }

  static String text(ModelRequest request) {
    return request.messages().stream().map(Message::text).collect(joining("\n"));
  }

  Session as(User user) {
    return nl2sql.forUser(user);
  }

  /** Who is shown a text, in their prompt or their answer, when they ask a question. */
  List<String> shown(String text, String question) {
    List<String> names = new ArrayList<>();
    for (User user :
        List.of(ANA, EVE, BOB, BOSS, ANA.withTenant("other"), BOSS.withTenant("other"))) {
      lastPrompt = "";
      Answer answer = as(user).ask(question);
      // An answer from the cache has no prompt, but has the SQL that the lesson led to.
      if ((lastPrompt + answer.toJson() + answer.explain()).contains(text)) {
        names.add(user.name() + (user.tenant().equals(ANA.tenant()) ? "" : " elsewhere"));
      }
    }
    return names;
  }

  List<String> served() {
    return shown("Quill", "What did Zelda spend?");
  }
}
