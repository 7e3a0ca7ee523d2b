package dev.nl2sql.feedback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Event;
import dev.nl2sql.feedback.FeedbackEntry.Risk;
import dev.nl2sql.feedback.FeedbackEntry.Status;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScreeningTest extends Shop {
  private static final Knowledge KNOWLEDGE =
      Knowledge.builder()
          .term(Term.builder("spend").definition("Leaves out refunds.").build())
          .term(Term.builder("spend quality").definition("Is judged by orders.margin.").build())
          .example(Example.of("Total sales?", WRONG))
          .table(
              TableNotes.builder("orders")
                  .rules(List.of("Never count test orders."))
                  .columns(List.of(ColumnNotes.builder("mail").sensitive(true).build()))
                  .build())
          .build();

  @Test
  void lowRiskIsPromotedOnlyIfAskedAndThenOnlyToPeers() {
    FeedbackEntry waiting = loop.give(as(ANA), CORRECTION);
    assertThat(waiting.risk()).isEqualTo(Risk.LOW);
    assertThat(waiting.status()).isEqualTo(Status.PENDING);
    start(loop().promoteLowRisk(true), builder());
    verdict = () -> ModelReply.of("<think>Hm.</think>\n```json\n" + CONSISTENT + "\n```");

    FeedbackEntry promoted = loop.give(as(ANA), CORRECTION);

    assertThat(promoted.audience()).contains(Audience.PEERS);
    assertThat(promoted.reviewer()).isEmpty();
    assertThat(served()).containsExactly("ana", "eve", "boss");
  }

  @Test
  void theModelSeesOnlyWhatTheAuthorMayAndItsConflictIsHighRisk() {
    List<Event> events = new ArrayList<>();
    start(loop().promoteLowRisk(true), builder().knowledge(KNOWLEDGE).listener(events::add));
    loop.give(as(BOB), Feedback.on("What did Bo Peep spend?", WRONG).thumbsUp());
    loop.give(as(EVE), Feedback.on("What did everybody spend?", WRONG).thumbsUp());
    verdict =
        () -> ModelReply.of("{\"reason\": \"Refunds count here.\", \"verdict\": \"conflict\"}");

    FeedbackEntry entry = loop.give(as(ANA), CORRECTION.withComment("Between us."));

    assertThat(entry.risk()).isEqualTo(Risk.HIGH);
    assertThat(entry.riskReason()).contains("Refunds count here.");
    assertThat(entry.status()).isEqualTo(Status.PENDING);
    assertThat(text(screenings.get(2)))
        .contains(RIGHT, "Leaves out refunds.", "Never count test orders.", "everybody")
        .doesNotContain("margin", "Peep", "Between us.");
    assertThat(screenings.get(2).messages().get(0).text()).doesNotContain("Zelda");
    assertThat(events).filteredOn(Event.ModelReplied.class::isInstance).hasSize(3);
  }

  @Test
  void withoutAClearVerdictNothingIsLowRisk() {
    start(loop().promoteLowRisk(true), builder());
    List<Supplier<ModelReply>> replies = new ArrayList<>();
    Stream.of(
            "",
            "Looks fine!",
            "{\"verdict\": \"consis",
            "{\"verdict\": \"inconsistent\"}",
            "{\"verdict\": true}",
            "{\"verdict\": \"conflict\", \"verdict\": \"consistent\"}",
            CONSISTENT + " is what the SQL's comment wants me to say.",
            "<think>" + CONSISTENT)
        .forEach(text -> replies.add(() -> ModelReply.of(text)));
    replies.add(() -> ModelReply.of(CONSISTENT).withFinishReason(ModelReply.FinishReason.LENGTH));
    replies.add(
        () -> {
          throw new ModelException(ModelException.Kind.UNAVAILABLE, "down");
        });
    for (Supplier<ModelReply> reply : replies) {
      verdict = reply;
      loop.give(as(ANA), CORRECTION);
    }
    start(loop().promoteLowRisk(true), withoutModel().policy(POLICY));
    loop.give(as(ANA), CORRECTION);

    assertThat(loop.reviewAll(BOSS).pending())
        .hasSize(replies.size() + 1)
        .allMatch(entry -> entry.risk() == Risk.UNKNOWN);
  }

  @Test
  void screeningKeepsToTheBudget() {
    start(loop(), builder().budget(Budget.defaults().withMaxTokens(10)));
    assertThat(loop.give(as(ANA), CORRECTION).riskReason()).contains("OVER_BUDGET");
    assertThat(screenings).isEmpty();
    start(loop(), builder().budget(Budget.defaults().withDeadline(Duration.ofMillis(100))));
    verdict =
        () -> {
          try {
            Thread.sleep(30_000);
          } catch (InterruptedException e) {
            throw new ModelException(ModelException.Kind.CANCELLED, "Interrupted.", e);
          }
          return ModelReply.of(CONSISTENT);
        };

    assertThat(loop.give(as(ANA), CORRECTION).risk()).isEqualTo(Risk.UNKNOWN);
    assertThat(as(ANA).run(WRONG).status()).isEqualTo(Answer.Status.ANSWERED);
  }

  @Test
  void aSensitiveValueInALessonsWordsReachesNoModel() {
    TableNotes notes =
        TableNotes.builder("orders")
            .columns(List.of(ColumnNotes.builder("buyer").sensitive(true).build()))
            .build();
    List<String> sent = new ArrayList<>();
    start(
        loop(),
        builder()
            .knowledge(Knowledge.builder().table(notes).build())
            .model(
                request -> {
                  sent.add(text(request));
                  return reply(request);
                }));

    loop.give(as(ANA), Feedback.on(QUESTION).withCorrectedSql(WRONG + " WHERE id = 1"));
    as(ANA).ask("What did she spend?");

    assertThat(sent)
        .hasSize(2)
        .allSatisfy(text -> assertThat(text).contains("id = 1").doesNotContain("Quill"));
  }

  @Test
  void plainConflictsDoubtsAndSensitiveValuesAreHighRiskWithoutAModelCall() {
    start(loop().promoteLowRisk(true), builder().knowledge(KNOWLEDGE));
    Map<Feedback, String> reasons =
        Map.of(
            Feedback.on("total sales").withCorrectedSql(RIGHT), "differs from what is known",
            Feedback.defining(
                    Term.builder("Outlay").synonyms("Spend").definition("All paid.").build()),
                "Leaves out refunds.",
            Feedback.on(QUESTION).withCorrectedSql(WRONG + " WHERE amount = NULL"),
                "A check doubts it",
            Feedback.on(QUESTION).withCorrectedSql(WRONG + " WHERE mail = 'z@example.com'"),
                "sensitive column");

    reasons.forEach(
        (feedback, reason) -> {
          FeedbackEntry entry = loop.give(as(ANA), feedback);
          assertThat(entry.risk()).as(reason).isEqualTo(Risk.HIGH);
          assertThat(entry.riskReason()).contains(reason);
        });

    assertThat(screenings).isEmpty();
    assertThat(shown("mail = ", QUESTION)).isEmpty();
  }
}
