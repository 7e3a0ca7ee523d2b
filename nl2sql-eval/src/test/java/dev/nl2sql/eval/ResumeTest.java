package dev.nl2sql.eval;

import static dev.nl2sql.eval.Outcome.Verdict.RIGHT;
import static dev.nl2sql.eval.Outcome.Verdict.UNSCORED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumeTest extends InAFolder {
  private static ModelException down() {
    return new ModelException(ModelException.Kind.UNAVAILABLE, "The server is down.");
  }

  private Path saved() {
    return folder.resolve("runs/run.jsonl");
  }

  private void cutTheLastLine() throws IOException {
    String text = Files.readString(saved());
    Files.writeString(saved(), text.substring(0, text.length() - 20));
  }

  @Test
  void aRunThatWasKilledInMidLineGoesOnFromThere() throws Exception {
    replying(threeQuestions(), COUNT, TOTAL, COUNT).saveTo(saved()).run();
    cutTheLastLine();
    assertThat(Run.read(saved()).faults()).singleElement().asString().contains("2 of 3");

    Run run = replying(threeQuestions(), NAMES).saveTo(saved()).resume(true).run();

    assertThat(verdicts(run)).containsOnly(RIGHT).hasSize(3);
    assertThat(Run.read(saved()).toJson()).isEqualTo(run.toJson());
  }

  @Test
  void anOutageIsNoWrongAnswerAndIsAskedAgainLikeAChangedQuestion() throws Exception {
    ScriptedModel model = ScriptedModel.replying(COUNT).thenFail(down()).thenReply(NAMES);
    assertThat(verdicts(asking(threeQuestions(), model).saveTo(saved()).run()))
        .containsExactly(RIGHT, UNSCORED, RIGHT);
    QuestionSet changed =
        questions("How many orders?", COUNT, "What did we sell?", TOTAL, "Who buys?", "SELECT 4");
    ScriptedModel second = ScriptedModel.replying(TOTAL, COUNT);

    assertThat(verdicts(asking(changed, second).saveTo(saved()).resume(true).run()))
        .containsOnly(RIGHT);
    assertThat(second.requests()).hasSize(2);
  }

  @Test
  void anOutcomeOfAQuestionThatHasSinceChangedIsNotReported() throws Exception {
    replying(questions("How many?", COUNT), COUNT).saveTo(saved()).run();
    replying(questions("How much?", TOTAL), COUNT).saveTo(saved()).resume(true).run();
    cutTheLastLine();

    assertThat(Run.read(saved()).outcomes()).isEmpty();
  }

  @Test
  void withNoModelAnAbstentionIsScoredButHavingNobodyToAskIsAnOutage() throws Exception {
    QuestionSet set = questions(Collections.nCopies(20, "SELECT 1").toArray(String[]::new));
    SqlGenerator rules = request -> Candidate.abstain().withExplanation("Unknown words.");

    assertThat(verdicts(fast(set).configure(builder -> builder.generator(rules)).run()))
        .hasSize(10)
        .containsOnly(Outcome.Verdict.FAILED);
    assertThatThrownBy(fast(set)::run).hasMessageContaining("No language model");
  }

  @Test
  void aLastingOutageStopsTheRun() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    LanguageModel model =
        request -> {
          calls.incrementAndGet();
          throw down();
        };
    QuestionSet set = questions(Collections.nCopies(20, "SELECT 1").toArray(String[]::new));

    assertThatThrownBy(asking(set, model)::run)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("The server is down");
    assertThat(calls).hasValue(5);
  }

  @Test
  void aFollowUpKnowsItsDialogueAfterResuming() throws Exception {
    database("shop.sqlite");
    QuestionSet set =
        QuestionSet.read(
            write(
                "set.csv",
                "db,dialog,question,sql\nshop,a,How many orders?,SELECT 4\nshop,a,And their sum?,SELECT 330"));
    replying(set, COUNT, COUNT).saveTo(saved()).run();
    cutTheLastLine();
    ScriptedModel model = ScriptedModel.replying(TOTAL);

    asking(set, model).saveTo(saved()).resume(true).run().requireAccuracy(1);

    assertThat(model.requests().get(0).messages())
        .anyMatch(message -> message.text().contains(COUNT));
  }

  private QuestionSet dialogue(String opening) throws Exception {
    return QuestionSet.read(
        write(
            "set.csv",
            "db,dialog,question,sql\nshop,a,%s,SELECT 4\nshop,a,And their sum?,SELECT 330\nshop,b,Count?,SELECT 4"
                .formatted(opening)));
  }

  @Test
  void aFollowUpToAQuestionThatMetAnOutageIsNotScored() throws Exception {
    database("shop.sqlite");
    ScriptedModel model = ScriptedModel.replying().thenFail(down()).thenReply(COUNT);

    assertThat(verdicts(asking(dialogue("How many orders?"), model).run()))
        .containsExactly(UNSCORED, UNSCORED, RIGHT);
  }

  @Test
  void aFollowUpThatWasBuiltOnAnOlderAnswerIsAskedAgain() throws Exception {
    database("shop.sqlite");
    replying(dialogue("How many buyers?"), COUNT, NAMES, COUNT).saveTo(saved()).run();
    QuestionSet changed = dialogue("How many orders?");
    replying(changed, COUNT, TOTAL).saveTo(saved()).resume(true).run();
    cutTheLastLine();

    assertThat(verdicts(replying(changed, TOTAL).saveTo(saved()).resume(true).run()))
        .containsOnly(RIGHT);
  }

  @ParameterizedTest
  @CsvSource({"UNAVAILABLE, SELECT 330", "BUSY, SELECT 330", "BUSY, sum("})
  void aDatabaseThatIsOutOfServiceForTheGoldOrTheAnswerCostsNoQuestion(
      DatabaseException.Kind kind, String refused) throws Exception {
    String url = "jdbc:sqlite:" + database("own.sqlite");
    QuestionSet set =
        QuestionSet.read(write("set.csv", "question,sql\nCount?,SELECT 4\nSum?,SELECT 330"));
    AtomicBoolean down = new AtomicBoolean(true);
    try (JdbcDatabase database =
        JdbcDatabase.builder()
            .jdbcUrl(url)
            .beforeExecution(
                request -> {
                  if (down.get() && request.sql().contains(refused)) {
                    throw new DatabaseException(kind, "Try later.");
                  }
                  return Optional.empty();
                })
            .build()) {
      Function<ScriptedModel, Run> run =
          model ->
              asking(set, model)
                  .configure(builder -> builder.database(database))
                  .saveTo(saved())
                  .resume(true)
                  .run();

      assertThat(verdicts(run.apply(ScriptedModel.replying(COUNT, TOTAL))))
          .containsExactly(RIGHT, UNSCORED);
      down.set(false);
      assertThat(verdicts(run.apply(ScriptedModel.replying(TOTAL)))).containsOnly(RIGHT);
    }
  }

  @Test
  void noFileIsOverwrittenMixedOrShared() throws Exception {
    QuestionSet set = questions("How many?", COUNT);
    replying(set, COUNT)
        .label("old")
        .saveTo(saved())
        .observer(
            (outcome, done, total) ->
                assertThatThrownBy(replying(set).saveTo(saved()).resume(true)::run)
                    .hasMessageContaining("another run"))
        .run();
    String before = Files.readString(saved());
    Path notes = write("notes.txt", "mine");

    assertThatThrownBy(replying(set).saveTo(saved())::run).hasMessageContaining("exists");
    assertThatThrownBy(replying(set).label("new").saveTo(saved()).resume(true)::run)
        .hasMessageContaining("cannot go on");
    assertThatThrownBy(replying(set).saveTo(notes).resume(true)::run)
        .hasMessageContaining("not an nl2sql run");
    assertThat(saved()).hasContent(before);
    assertThat(notes).hasContent("mine");
  }

  @Test
  void anUnknownVersionOrADamagedLineIsRefused() throws Exception {
    replying(questions("How many?", COUNT), COUNT).saveTo(saved()).run();
    String text = Files.readString(saved());
    Path later = write("later.jsonl", text.replace("\"version\":1", "\"version\":2"));
    Path damaged = write("damaged.jsonl", text.replace("\"plan\":", "\"plan\""));

    assertThatThrownBy(() -> Run.read(later)).hasMessageContaining("its version is 2");
    assertThatThrownBy(() -> Run.read(damaged)).hasMessageContaining("line 2");
  }
}
