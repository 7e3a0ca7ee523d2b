package dev.nl2sql.eval;

import static dev.nl2sql.eval.Outcome.Verdict.RIGHT;
import static dev.nl2sql.eval.Outcome.Verdict.UNSCORED;
import static dev.nl2sql.eval.Outcome.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Stage;
import dev.nl2sql.Usage;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayTest extends InAFolder {
  private Path recording;
  private Run original;

  @BeforeEach
  void recordLongAgo() throws Exception {
    recording = folder.resolve("replies.jsonl");
    ScriptedModel model =
        ScriptedModel.replying("SELECT oops FROM orders")
            .thenReply(ModelReply.of(COUNT).withTokens(400, 10))
            .thenReply(COUNT)
            .thenReply(NAMES);
    original =
        asking(threeQuestions(), model)
            .clock(Clock.fixed(Instant.parse("2021-03-04T05:06:07Z"), ZoneOffset.ofHours(8)))
            .recordTo(recording)
            .run();
  }

  private Evaluation withOnePromptChanged() throws Exception {
    return fast(threeQuestions())
        .configureQuestions(
            question ->
                question.text().contains("sell")
                    ? question.withInstruction("Add it up.")
                    : question);
  }

  @Test
  void aReplayRepeatsTheRunOnAnotherDayAndSaysWhatItIs() throws Exception {
    Run run = fast(threeQuestions()).replay(recording).run();

    assertThat(verdicts(run)).containsExactly(RIGHT, WRONG, RIGHT).isEqualTo(verdicts(original));
    assertThat(run.totals().usage()).isEqualTo(Usage.of(4, 400, 10));
    assertThat(run.source()).isEqualTo(Run.Source.REPLAY);
    assertThat(run.toString()).startsWith("Replayed run");
  }

  @Test
  void aReplayStandsInForAStagesOwnModelToo() throws Exception {
    ScriptedModel live = ScriptedModel.replying(COUNT, COUNT, COUNT);

    Run run =
        fast(threeQuestions())
            .configure(builder -> builder.model(Stage.GENERATION, live))
            .replay(recording)
            .run();

    assertThat(verdicts(run)).isEqualTo(verdicts(original));
    assertThat(live.requests()).isEmpty();
  }

  @Test
  void aQuestionWithAMaskedValueIsReplayedThoughItsPlaceholderIsNew() throws Exception {
    QuestionSet set = questions("Echo ann@example.org", "SELECT 'ann@example.org'");
    Path masked = folder.resolve("masked.jsonl");
    LanguageModel echo =
        request ->
            ModelReply.of(
                request
                    .messages()
                    .get(1)
                    .text()
                    .replaceAll("(?s).*(PiiEmail\\d+).*", "SELECT '$1'"));
    asking(set, echo).recordTo(masked).run();

    assertThat(verdicts(fast(set).replay(masked).run())).containsExactly(RIGHT);
  }

  @Test
  void questionsMayMoveAndANewOneIsUnscored() throws Exception {
    Run run = fast(questions("Who buys?", NAMES, "New?", COUNT)).replay(recording).run();

    assertThat(verdicts(run)).containsExactly(RIGHT, UNSCORED);
    assertThat(run.outcomes().get(1).note()).contains("No reply was recorded");
  }

  @Test
  void aChangedPromptIsUnscoredAndShowsItsChange() throws Exception {
    Run run = withOnePromptChanged().replay(recording).run();

    assertThat(verdicts(run)).containsExactly(RIGHT, UNSCORED, RIGHT);
    assertThat(run.outcomes().get(1).note()).contains("prompt has changed", "Add it up.");
  }

  @Test
  void aLooseReplayReusesTheReplyAndAdmitsIt() throws Exception {
    Run run = withOnePromptChanged().replayLoosely(recording).run();

    assertThat(verdicts(run)).isEqualTo(verdicts(original));
    assertThat(run.toString()).contains("Changed prompts given old replies: 1");
    assertThatThrownBy(
            fast(threeQuestions()).replayLoosely(recording).recordTo(folder.resolve("new"))::run)
        .isInstanceOf(ConfigurationException.class);
  }

  @Test
  void onlyChangedPromptsGoToTheModelAndTheNewRecordingIsWhole() throws Exception {
    Path renewed = folder.resolve("renewed.jsonl");

    withOnePromptChanged().replay(recording, ScriptedModel.replying(TOTAL)).recordTo(renewed).run();

    assertThat(verdicts(withOnePromptChanged().replay(renewed).run())).containsOnly(RIGHT);
  }
}
