package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Effort;
import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.eval.Run;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How to keep a change of knowledge, prompts or model from costing right answers. */
class AccuracyTest {
  @TempDir Path folder;
  private String url;

  @BeforeEach
  void createTheDatabase() throws SQLException {
    url = ExampleDatabase.createIn(folder);
  }

  private Evaluation evaluation() {
    return Evaluation.of(QuestionSet.read(Path.of("src/test/resources/questions.csv")))
        .configure(builder -> builder.jdbcUrl(url).effort(Effort.FAST));
  }

  @Test
  void recordOnceAndReplayInEveryBuild() {
    // Record with your real model, and keep the file with your tests. A script stands in here.
    Path replies = folder.resolve("replies.jsonl");
    LanguageModel model =
        ScriptedModel.replying("SELECT count(id) FROM orders", "SELECT total(amount) FROM orders");
    Run recorded = evaluation().configure(builder -> builder.model(model)).recordTo(replies).run();

    Run replayed = evaluation().replay(replies).run();

    replayed.requireAccuracy(0.9);
    assertThat(replayed.comparedWith(recorded).broken()).isEmpty();
  }
}
