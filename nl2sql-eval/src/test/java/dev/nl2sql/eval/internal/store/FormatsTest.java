package dev.nl2sql.eval.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.Outcome;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.eval.Run;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.eval.internal.questions.Case;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The samples are in the formats of release 1. Never change them: every later release must open
 * them.
 */
class FormatsTest {
  private static final Path RUN = Path.of("src/test/resources/formats/v1/run.jsonl");
  private static final Path RECORDING = RUN.resolveSibling("recording.jsonl");
  private static final Heading HEADING =
      new Heading(
          ScoringRule.STANDARD,
          Run.Source.MODEL,
          "small model, fast",
          ZonedDateTime.parse("2025-03-15T10:00+08:00[Asia/Shanghai]"));

  @TempDir Path folder;

  private List<Case> questions() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("questions.csv"),
            """
            db,question,gold_sql
            shop,How many orders?,SELECT count(*) FROM orders
            shop,卖了多少？,SELECT sum(amount) FROM orders
            """);
    return QuestionSet.read(file).entries().stream().map(Case.class::cast).toList();
  }

  @Test
  void aRunOpensWithEveryField() throws IOException {
    RunData run = RunFile.read(RUN);

    assertThat(run.heading()).isEqualTo(HEADING);
    assertThat(run.faults()).containsExactly("questions.jsonl:5: there is no question.");
    assertThat(run.whole()).isFalse();
    assertThat(run.outcomes())
        .map(outcome -> outcome.toSavedJson().toString())
        .isEqualTo(Files.readAllLines(RUN).subList(4, 8));
    assertThat(Run.read(RUN).outcomes())
        .map(Outcome::verdict)
        .containsExactly(Outcome.Verdict.values());
  }

  @Test
  void aSavedRunStillKnowsItsQuestions() throws IOException {
    assertThat(questions())
        .map(Case::fingerprint)
        .isEqualTo(
            RunFile.read(RUN).outcomes().stream().limit(2).map(Scored::fingerprint).toList());
  }

  @Test
  void aRecordingOpensWithEveryField() throws IOException {
    Recording recording = Recording.read(RECORDING);
    List<String> lines = Files.readAllLines(RECORDING);

    assertThat(recording.heading()).isEqualTo(HEADING);
    for (int i = 0; i < 2; i++) {
      JsonNode calls = Json.mapper().readTree(lines.get(i + 1)).path("calls");
      assertThat(recording.callsFor(questions().get(i)))
          .map(call -> call.toJson().toString())
          .isNotEmpty()
          .isEqualTo(calls.valueStream().map(JsonNode::toString).toList());
    }
  }

  @Test
  void aNewerRunOrRecordingIsRefused() throws IOException {
    Path run = newer(RUN);
    Path recording = newer(RECORDING);
    String refusal = "its version is 2, and this release reads 1; upgrade";

    assertThatThrownBy(() -> Run.read(run))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(refusal);
    assertThatThrownBy(() -> Recording.read(recording))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(refusal);
  }

  private Path newer(Path sample) throws IOException {
    return Files.writeString(
        folder.resolve(sample.getFileName()),
        Files.readString(sample).replace("\"version\":1", "\"version\":2"));
  }
}
