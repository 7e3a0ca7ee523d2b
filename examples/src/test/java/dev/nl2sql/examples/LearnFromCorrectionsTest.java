package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnFromCorrectionsTest {
  private static final String QUESTION = "What is our turnover?";
  private static final String WRONG = "SELECT SUM(amount) FROM orders";
  private static final String RIGHT = "SELECT SUM(amount) FROM orders WHERE amount >= 100";

  /** Stands in for a model that follows the examples in its prompt. */
  private static ModelReply reply(ModelRequest request) {
    if (request.purpose().equals("screening")) {
      return ModelReply.of("{\"reason\": \"It fits.\", \"verdict\": \"consistent\"}");
    }
    boolean taught =
        request.messages().stream().anyMatch(message -> message.text().contains(RIGHT));
    return ModelReply.of(taught ? RIGHT : WRONG);
  }

  @Test
  void aCorrectionServesItsAuthorAtOnceAndOthersOnceApproved(@TempDir Path folder)
      throws SQLException {
    LearnFromCorrections recipe = new LearnFromCorrections(folder.resolve("feedback.jsonl"));
    try (Nl2Sql nl2sql =
        recipe.open(
            Nl2Sql.builder()
                .jdbcUrl(ExampleDatabase.createIn(folder))
                .environment(Map.of())
                .model(LearnFromCorrectionsTest::reply)
                .effort(Effort.FAST))) {
      Session ana = nl2sql.forUser(User.named("ana"));
      Session bob = nl2sql.forUser(User.named("bob"));
      Answer wrong = ana.ask(QUESTION);

      assertThat(recipe.correct(ana, wrong, "DELETE FROM orders")).contains("not accepted");
      assertThat(recipe.correct(ana, wrong, RIGHT)).isEqualTo("Thank you.");
      assertThat(ana.ask(QUESTION).sql()).contains(RIGHT);
      assertThat(bob.ask(QUESTION).sql()).contains(WRONG);

      recipe.review(nl2sql.forUser(User.named("boss")), entry -> true);

      assertThat(bob.ask(QUESTION).sql()).contains(RIGHT);
    }
  }
}
