package dev.nl2sql.feedback;

import static dev.nl2sql.feedback.Entries.assertFails;
import static dev.nl2sql.feedback.FeedbackException.Kind.CONFLICT;
import static dev.nl2sql.feedback.FeedbackException.Kind.INVALID;
import static dev.nl2sql.feedback.FeedbackException.Kind.NOT_FOUND;
import static dev.nl2sql.feedback.FeedbackException.Kind.TOO_MANY;
import static dev.nl2sql.feedback.FeedbackException.Kind.UNAVAILABLE;
import static dev.nl2sql.feedback.FeedbackException.Kind.UNREADABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.feedback.FeedbackEntry.Status;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Term;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class FeedbackLoopTest extends Shop {
  private static final Term WHALE =
      Term.builder("whale").synonyms("大客户").definition("Buys for over 50.").build();

  @Test
  void anEntryServesItsAuthorAndThenWhomEachDecisionSays() {
    assertThat(served()).isEmpty();
    String id = loop.give(as(ANA), CORRECTION).id();
    assertThat(served()).containsExactly("ana");
    Review review = loop.review(as(BOSS));

    review.approve(id, 1, Audience.PEERS);
    assertThat(served()).containsExactly("ana", "eve", "boss");
    review.approve(id, 2, Audience.EVERYONE);
    assertThat(served()).containsExactly("ana", "eve", "bob", "boss");
    review.reject(id, 3, "It names a customer.");

    assertThat(served()).isEmpty();
    FeedbackEntry entry = loop.givenBy(as(ANA)).get(0);
    assertThat(entry.note()).contains("It names a customer.");
    assertThat(entry.reviewer()).contains("boss");
  }

  @Test
  void aThumbDownStillTakesALikeBackOnceItIsDealtWith() {
    Feedback answer = Feedback.on("Total sales?", WRONG);
    loop.give(as(ANA), answer.thumbsUp());
    String id = loop.give(as(ANA), answer.thumbsDown()).id();

    loop.review(as(BOSS)).approve(id, 1, Audience.PEERS);

    assertThat(as(ANA).view().lessonsFor("Total sales?")).isEmpty();
  }

  @Test
  void erasingAUserLeavesNeitherTheirWordsNorTheirName() throws IOException {
    String own = loop.give(as(ANA), CORRECTION).id();
    String bobs = loop.give(as(BOB), Feedback.defining(WHALE)).id();
    String eves = loop.give(as(EVE), Feedback.on("Total sales?").thumbsDown()).id();
    loop.review(as(BOSS)).approve(own, 1, Audience.EVERYONE);
    loop.reviewAll(ANA).approve(bobs, 1, Audience.EVERYONE);
    loop.reviewAll(ANA).reject(eves, 1, "");
    loop.reviewAll(BOSS).reject(eves, 2, "");
    assertThat(served()).isNotEmpty();

    assertThat(loop.erase(ANA.withTenant("other"))).isZero();
    assertThat(loop.erase(ANA)).isEqualTo(1);

    assertThat(served()).isEmpty();
    assertThat(Files.readString(folder.resolve("feedback.jsonl"))).doesNotContain("ana", "Quill");
    assertThat(loop.reviewAll(BOSS).entry(bobs).reviewer()).contains("(erased)");
    assertThat(loop.reviewAll(BOSS).entry(eves).reviewer()).contains("boss");
    assertThat(shown("over 50", "有多少大客户")).containsExactly("ana", "eve", "bob", "boss");
  }

  @Test
  void aReviewerErasesOnlyAnEntryThatTheyMaySee() {
    String id = loop.give(as(ANA), CORRECTION).id();
    Entries.assertFails(FeedbackException.Kind.NOT_FOUND, id, () -> loop.review(as(BOB)).erase(id));
    assertThat(served()).containsExactly("ana");

    loop.review(as(BOSS)).erase(id);

    assertThat(served()).isEmpty();
  }

  @Test
  void aLikeKeepsTheSqlBeforePermissionsAndAThumbDownTakesItBack() throws IOException {
    Answer answer = as(ANA).ask("Total sales?");

    FeedbackEntry entry = loop.give(as(ANA), Feedback.on(answer).thumbsUp());

    assertThat(entry.feedback().answerId()).contains(answer.id());
    assertThat(answer.executedSql().orElseThrow()).contains("east");
    assertThat(Files.readString(folder.resolve("feedback.jsonl")))
        .contains(WRONG)
        .doesNotContain("east");
    assertThat(as(ANA).view().lessonsFor("Total sales?")).hasSize(1);
    loop.give(as(ANA), Feedback.on(answer).thumbsDown());
    assertThat(as(ANA).view().lessonsFor("Total sales?")).isEmpty();
  }

  @Test
  void anyAnswerCanBeRatedThoughOnlyASoundOneTeaches() {
    Answer refused = as(ANA).run("DELETE FROM orders");
    Answer failed =
        Answer.builder(Answer.Status.FAILED)
            .sql(WRONG)
            .conversation(Conversation.empty().plus(Conversation.Turn.of(QUESTION)))
            .build();

    for (Feedback feedback :
        List.of(
            Feedback.on(refused).thumbsDown(),
            Feedback.on(failed).thumbsUp(),
            Feedback.on(as(ANA).run(WRONG)).thumbsUp(),
            Feedback.on(QUESTION).withComment("It found nothing."))) {
      assertThat(loop.give(as(ANA), feedback).lesson()).isEmpty();
    }

    assertThat(screenings).isEmpty();
    assertThat(loop.review(as(BOSS)).pending()).hasSize(4);
    assertThat(loop.give(as(ANA), Feedback.on(failed).withCorrectedSql(RIGHT)).lesson())
        .isPresent();
  }

  @Test
  void aReplyToAClarifyingQuestionIsKeptWithWhatLedToIt() {
    Conversation conversation =
        Conversation.empty()
            .plus(
                Conversation.Turn.of("Best buyer?")
                    .withClarification(Clarification.of("By?", List.of())))
            .plus(Conversation.Turn.of("By\namount"));

    assertThat(
            Feedback.on(Answer.builder(Answer.Status.ANSWERED).conversation(conversation).build())
                .question())
        .contains("Best buyer? By amount");
  }

  @Test
  void aFollowUpThatNobodyRewroteIsKeptWithWhatLedToIt() {
    Conversation earlier =
        Conversation.empty()
            .plus(Conversation.Turn.of("How many buyers?"))
            .plus(Conversation.Turn.of("Revenue by month"));
    Function<Conversation.Turn, String> kept =
        turn ->
            Feedback.on(
                    Answer.builder(Answer.Status.ANSWERED).conversation(earlier.plus(turn)).build())
                .question()
                .orElseThrow();

    assertThat(kept.apply(Conversation.Turn.of("only tea"))).isEqualTo("Revenue by month only tea");
    assertThat(kept.apply(Conversation.Turn.of("只看茶"))).isEqualTo("Revenue by month 只看茶");
    assertThat(kept.apply(Conversation.Turn.of("only tea").withStandalone("Tea revenue by month")))
        .isEqualTo("Tea revenue by month");
    assertThat(kept.apply(Conversation.Turn.of("Android orders"))).isEqualTo("Android orders");
  }

  @Test
  void sqlIsCheckedAsItsAuthorAndWhatIsRefusedIsNotStored() {
    Function<String, ThrowingCallable> correcting =
        sql -> () -> loop.give(as(ANA), Feedback.on(QUESTION).withCorrectedSql(sql));

    assertFails(INVALID, "not accepted", correcting.apply("DELETE FROM orders"));
    assertFails(INVALID, "not accepted", correcting.apply("SELECT substr() FROM orders"));
    assertFails(INVALID, "margin", correcting.apply("SELECT margin FROM orders"));
    assertFails(
        INVALID,
        "margin",
        () -> loop.give(as(ANA), Feedback.on(QUESTION, "SELECT margin FROM orders").thumbsUp()));
    assertFails(INVALID, "says nothing", () -> loop.give(as(ANA), Feedback.on(QUESTION)));
    assertFails(
        INVALID,
        "needs the question",
        () -> loop.give(as(ANA), Feedback.on(as(ANA).run(WRONG)).withCorrectedSql(RIGHT)));

    assertThat(loop.reviewAll(BOSS).entries()).isEmpty();
    assertThat(
            loop.give(as(BOSS), Feedback.on(QUESTION).withCorrectedSql("SELECT margin FROM orders"))
                .lesson())
        .isPresent();
  }

  @Test
  void textsAndUnreviewedEntriesHaveLimits() {
    assertFails(INVALID, "at most 4000", () -> Feedback.on("x".repeat(4_001)));
    assertFails(INVALID, "at most 2000", () -> CORRECTION.withComment("x".repeat(2_001)));
    assertFails(INVALID, "at most 20000", () -> CORRECTION.withCorrectedSql("x".repeat(20_001)));
    assertFails(INVALID, "no words", () -> Feedback.defining(Term.builder("whale").build()));
    assertFails(
        INVALID,
        "only a name",
        () -> Feedback.defining(Term.builder("a").definition("b").alwaysOn(true).build()));
    start(loop().maxUnreviewed(1), builder());

    String id = loop.give(as(ANA), CORRECTION).id();
    assertFails(TOO_MANY, "limit", () -> loop.give(as(ANA), CORRECTION));
    loop.give(as(EVE), CORRECTION);
    loop.reviewAll(BOSS).reject(id, 1, "");

    assertThat(loop.give(as(ANA), CORRECTION).status()).isEqualTo(Status.PENDING);
  }

  @Test
  void aReviewerSeesNeitherOtherTenantsNorWhatTheyMayNotSee() {
    String id = loop.give(as(ANA), CORRECTION).id();

    assertThat(loop.review(as(EVE)).entries()).hasSize(1);
    for (Review review : List.of(loop.review(as(BOB)), loop.reviewAll(BOSS.withTenant("other")))) {
      assertThat(review.entries()).isEmpty();
      assertFails(
          NOT_FOUND, "There is no feedback entry", () -> review.approve(id, 1, Audience.EVERYONE));
    }
    assertThat(loop.givenBy(as(EVE))).isEmpty();
    User moved = seller("ana", "west");
    assertThat(loop.givenBy(as(moved))).isEmpty();
    assertThat(as(moved).view().lessonsFor(QUESTION)).isEmpty();
  }

  @Test
  void anEditIsCheckedAndNarrowedAndKeptFromAnAuthorWhoMayNotSeeIt() {
    String id = loop.give(as(ANA), CORRECTION).id();
    Review review = loop.review(as(BOSS));
    Example profit = Example.of("Total profit?", "SELECT SUM(margin) FROM orders");

    assertFails(
        INVALID,
        "not accepted",
        () -> review.edit(id, 1, Audience.PEERS, Example.of("Q", "DROP TABLE orders"), as(BOSS)));
    review.edit(id, 1, Audience.EVERYONE, profit, as(BOSS));

    assertThat(served()).isEmpty();
    assertThat(shown("SUM(margin)", "Total profit?")).containsExactly("boss");
    assertThat(loop.givenBy(as(ANA)).get(0).toJson()).contains(RIGHT).doesNotContain("margin");
    assertThat(loop.review(as(EVE)).entries()).isEmpty();
  }

  @Test
  void aTermIsProposedOrMadeOutOfAComment() {
    String id = loop.give(as(ANA), Feedback.defining(WHALE)).id();
    assertThat(shown("over 50", "有多少大客户")).containsExactly("ana");
    loop.reviewAll(BOSS).reject(id, 1, "");
    String comment = loop.give(as(BOB), Feedback.on("Any whales?").withComment("Big buyers!")).id();

    loop.reviewAll(BOSS).edit(comment, 1, Audience.EVERYONE, WHALE, as(BOSS));

    assertThat(shown("over 50", "Any whales?")).containsExactly("ana", "eve", "bob", "boss");
  }

  @Test
  void sqlWhoseDatesTheQuestionDoesNotGiveSaysWhenItWasWritten() {
    start(
        loop().clock(Clock.fixed(Instant.parse("2025-03-15T10:00:00Z"), ZoneOffset.UTC)),
        builder());
    String sql = WRONG + " WHERE date('now') >= '2025-02-01'";
    loop.give(as(ANA), Feedback.on("Sales since last month?", sql).thumbsUp());
    loop.give(as(EVE), Feedback.on("Sales since February 2025?", sql).thumbsUp());

    assertThat(shown("2025-02-01", "Sales since when?")).containsExactly("ana", "eve");
    assertThat(shown("-- as of 2025-03-15", "Sales since then?")).containsExactly("ana");
  }

  @Test
  void anonymousUsersPendingEntriesServeNobody() {
    start(loop(), withoutModel());

    String id = loop.give(nl2sql, CORRECTION).id();

    assertThat(nl2sql.view().lessonsFor(QUESTION)).isEmpty();
    assertThat(loop.givenBy(nl2sql)).isEmpty();
    loop.reviewAll(User.named("boss")).approve(id, 1, Audience.PEERS);
    assertThat(nl2sql.view().lessonsFor(QUESTION)).hasSize(1);
  }

  @Test
  void instancesShareATableThatNoQuestionCanReadAndCannotOverwriteEachOther() {
    Supplier<FeedbackLoop.Builder> shared =
        () ->
            FeedbackLoop.builder(FeedbackStore.inDatabase(database.url()))
                .refreshInterval(Duration.ZERO);
    FeedbackLoop elsewhere = shared.get().build();
    start(shared.get(), builder());
    String id = loop.give(as(ANA), CORRECTION).id();
    assertThat(served()).containsExactly("ana");

    elsewhere.reviewAll(BOSS).approve(id, 1, Audience.PEERS);

    assertThat(served()).containsExactly("ana", "eve", "boss");
    assertFails(
        CONFLICT, "revision 2, approved by boss", () -> loop.reviewAll(EVE).reject(id, 1, ""));
    assertThat(as(BOSS).run("SELECT entry FROM nl2sql_feedback").status())
        .isEqualTo(Answer.Status.REFUSED);
    database.execute("UPDATE nl2sql_feedback SET revision = 3, entry = '{\"version\": 2}'");
    assertFails(UNREADABLE, "upgrade nl2sql", () -> loop.reviewAll(BOSS).entries());
    database.execute("DROP TABLE nl2sql_feedback");
    assertFails(UNAVAILABLE, "nl2sql_feedback", () -> loop.give(as(ANA), CORRECTION));
    Answer answer = as(ANA).ask("Sales, with the store gone?");
    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(answer.warnings())
        .extracting(Problem::code)
        .contains(ProblemCode.RETRIEVAL_DEGRADED);
  }

  @Test
  void underRowSecurityNobodyIsAnothersPeer() {
    try (TestDatabase secured = TestEngine.POSTGRESQL.create()) {
      secured.execute(
          "CREATE TABLE orders(buyer TEXT, amount INT)",
          "ALTER TABLE orders ENABLE ROW LEVEL SECURITY");
      start(loop(), withoutModel().jdbcUrl(secured.url()));
      String id = loop.give(as(ANA), CORRECTION).id();

      loop.reviewAll(BOSS).approve(id, 1, Audience.PEERS);

      assertThat(as(ANA).view().lessonsFor(QUESTION)).hasSize(1);
      assertThat(as(EVE).view().lessonsFor(QUESTION)).isEmpty();
      assertThat(loop.review(as(BOSS)).entries()).isEmpty();
    }
  }

  /** The sample was written by the first release. Never change it: add one for a new version. */
  @Test
  void aFileOfVersionOneStillOpensAndServesTheSameUsers() throws IOException {
    try (InputStream sample = getClass().getResourceAsStream("/formats/v1/feedback.jsonl")) {
      Files.copy(sample, folder.resolve("feedback.jsonl"));
    }

    assertThat(loop.reviewAll(BOSS).entries())
        .extracting(
            entry ->
                entry.author() + " " + entry.status() + " " + entry.risk() + " " + entry.isEdited())
        .containsExactlyInAnyOrder(
            "ana APPROVED LOW false",
            "bob PENDING LOW false",
            "bob REJECTED UNKNOWN false",
            "eve APPROVED HIGH true");
    assertThat(served()).containsExactly("ana", "eve", "boss");
    assertThat(shown("over 50", "有多少大客户")).containsExactly("bob");
    assertThat(shown("COUNT(id)", "Number of orders?"))
        .containsExactly("ana", "eve", "bob", "boss");
  }
}
