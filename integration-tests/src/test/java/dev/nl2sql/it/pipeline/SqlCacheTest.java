package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Effort;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.TransactionHook;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.validation.Verdict;
import dev.nl2sql.view.Lesson;
import dev.nl2sql.view.Lessons;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cache from question to SQL. Questions are worded so that no rule answers them. */
class SqlCacheTest {
  private static final Question TRADE = Question.of("Tell me the extent of our trade");
  private static final User ANA =
      User.named("ana").withRole("sales").withAttribute("region", "east");

  @RegisterExtension final Shop shop = new Shop();

  private final AtomicInteger calls = new AtomicInteger();
  private volatile String sql = COUNT;
  private volatile String verdict = OK;
  private volatile Instant now = Instant.parse("2025-03-14T09:26:00Z");

  @Test
  void aRepeatedQuestionCostsNoCallAndGetsFreshRows() {
    Nl2Sql nl2sql = shop.open(cached().effort(Effort.BALANCED));
    Answer first = nl2sql.ask(TRADE);
    shop.database().execute("DELETE FROM orders WHERE id = 13");

    Answer second = nl2sql.ask(TRADE);

    assertThat(List.of(first.isFromCache(), second.isFromCache())).containsExactly(false, true);
    assertThat(List.of(number(first), number(second))).containsExactly(4L, 3L);
    assertThat(calls).hasValue(3);
    assertThat(second.conversation()).isEqualTo(first.conversation());
    assertThat(second.attempts()).hasSize(1);
    assertThat(second.reasons().checks())
        .contains("read-only", "common mistakes")
        .doesNotContain("verdict");
    assertThat(second.toJson()).contains("\"fromCache\":true");
    assertThat(nl2sql.generate(TRADE).isFromCache()).isTrue();
  }

  @Test
  void theWinnerOfAVoteIsKept() {
    Nl2Sql nl2sql = shop.open(cached().effort(Effort.THOROUGH));
    assertThat(nl2sql.ask(TRADE).vote()).isPresent();
    Answer again = nl2sql.ask(TRADE);
    assertThat(number(again)).isEqualTo(4);
    assertThat(again.usage().modelCalls()).isZero();
  }

  @Test
  void itIsOffUnlessTurnedOn() {
    Nl2Sql nl2sql = shop.open(shop.fast(this::reply));
    assertThat(repeats(nl2sql, TRADE)).isFalse();
  }

  @Test
  void whateverCouldChangeTheSqlIsInTheKey() {
    Nl2Sql nl2sql = shop.open(cached());
    Conversation earlier = nl2sql.ask(TRADE).conversation();
    List<Question> variants =
        List.of(
            TRADE.withText(TRADE.text() + " abroad"),
            TRADE.after(earlier),
            TRADE.withEffort(Effort.BALANCED),
            TRADE.withInstruction("In thousands"),
            TRADE.withPlan("In thousands"),
            TRADE.withZone(ZoneId.of("Asia/Tokyo")),
            TRADE.withLanguage(Locale.CHINESE),
            TRADE.withLimits(Limits.defaults().withMaxRows(3)));

    assertThat(variants).noneMatch(question -> nl2sql.ask(question).isFromCache());
    assertThat(variants).allMatch(question -> nl2sql.ask(question).isFromCache());
  }

  @Test
  void onlyUsersWithTheSameTenantPermissionsAndAttributesShare() {
    AtomicReference<String> filter = new AtomicReference<>("region = :region");
    AccessPolicy policy =
        user ->
            Permissions.builder()
                .attributes(user.attributes())
                .role("sales", List.of(TableRule.allow("orders").withFilter(filter.get())))
                .build();
    Nl2Sql nl2sql = shop.open(cached().policy(policy));
    sql = "SELECT SUM(amount) FROM orders";
    assertThat(number(nl2sql.forUser(ANA).ask(TRADE))).isEqualTo(130);

    User colleague = User.named("bo").withRole("sales").withAttribute("region", "east");
    Answer shared = nl2sql.forUser(colleague).ask(TRADE);
    assertThat(shared.isFromCache()).isTrue();
    assertThat(number(shared)).isEqualTo(130);
    assertThat(
            List.of(
                ANA.withAttribute("region", "west"), ANA.withTenant("acme"), ANA.withRole("audit")))
        .noneMatch(user -> nl2sql.forUser(user).ask(TRADE).isFromCache());

    filter.set("region <> :region");
    Answer afterChange = nl2sql.forUser(ANA).ask(TRADE);
    assertThat(afterChange.isFromCache()).isFalse();
    assertThat(number(afterChange)).isEqualTo(205);
  }

  @Test
  void nothingIsSharedWhereTheDatabaseOrAStageCanTellUsersApart() {
    try (JdbcDatabase database =
        JdbcDatabase.builder()
            .jdbcUrl(shop.database().url())
            .onTransaction((c, user) -> {})
            .build()) {
      for (Nl2SqlBuilder builder :
          List.of(
              cached().database(database),
              cached()
                  .intentAnalyzer(request -> Intent.of(request.inquiry().view().user().name())))) {
        Nl2Sql nl2sql = shop.open(builder);
        assertThat(repeats(nl2sql.forUser(User.named("ana")), TRADE)).isTrue();
        assertThat(nl2sql.forUser(User.named("bo")).ask(TRADE).isFromCache()).isFalse();
      }
    }
  }

  @Test
  void aRefreshANewLessonAgeOrARequestForFreshSqlEndsAnEntry() {
    AtomicReference<Lessons> lessons = new AtomicReference<>(Lessons.of(List.of()));
    Nl2Sql nl2sql =
        shop.open(cached().sqlCache(10, Duration.ofHours(1)).liveKnowledge(user -> lessons.get()));
    Lesson lesson = Lesson.shared(Example.of("Who buys here?", "SELECT name FROM customers"));
    List<Runnable> changes =
        List.of(
            nl2sql::refresh,
            () -> lessons.set(Lessons.of(List.of(lesson))),
            () -> now = now.plus(Duration.ofMinutes(61)));
    for (Runnable change : changes) {
      assertThat(repeats(nl2sql, TRADE)).isTrue();
      change.run();
      assertThat(nl2sql.ask(TRADE).isFromCache()).isFalse();
    }

    sql = "SELECT COUNT(*) FROM customers";
    assertThat(number(nl2sql.ask(TRADE))).isEqualTo(4);
    assertThat(number(nl2sql.ask(TRADE.withFreshSql()))).isEqualTo(3);
    assertThat(number(nl2sql.ask(TRADE))).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Tell me of our trade           | amount > amount - id                                | true  | true
          Tell me of trade above 20      | amount > 20 ORDER BY 1 LIMIT 1                      | true  | true
          Tell me of trade in 2024       | placed >= '2024-01-01' OR placed < '2025-01-01'     | true  | true
          Tell me of trade in 2025       | placed >= '2025-01-01' AND placed < '2025-03-15'    | true  | false
          Tell me of trade last month    | placed >= '2025-02-01 00:00:00'                     | true  | false
          Tell me of trade today         | placed < CURRENT_DATE                               | true  | false
          说说上个月的生意               | placed >= '2025-02-01'                              | true  | false
          Tell me of neglected trade     | placed < '2025-03-14'                               | true  | false
          Parlez-moi du mois dernier     | CAST(strftime('%Y', placed) AS INT) = 2025          | true  | false
          Tell me who is on duty         | CASE WHEN 'Friday' > status THEN id ELSE amount END | true  | false
          Tell me of trade this past hour| placed < CURRENT_TIMESTAMP                          | false | false
          说说刚才的生意                 | placed < CURRENT_TIMESTAMP                          | false | false
          Tell me of neglected trade     | placed < '2025-03-14 09:26'                         | false | false
          Tell me of neglected trade     | id < 1741944360                                     | false | false
          Tell me which shops are open   | CAST(strftime('%H', placed) AS INT) < 9             | false | false
          """)
  void sqlThatMayDependOnTheClockIsKeptForTheDayOrNotAtAll(
      String text, String condition, boolean sameDay, boolean nextDay) {
    Nl2Sql nl2sql = shop.open(cached());
    sql = COUNT + " WHERE " + condition;
    Answer first = nl2sql.ask(text);
    assertThat(number(first)).isPositive();
    assertThat(first.warnings()).isEmpty();

    now = Instant.parse("2025-03-14T23:59:00Z");
    assertThat(nl2sql.ask(text).isFromCache()).isEqualTo(sameDay);
    now = Instant.parse("2025-03-15T00:00:00Z");
    assertThat(nl2sql.ask(text).isFromCache()).isEqualTo(nextDay);
  }

  @Test
  void theDayIsTheAskers() {
    Nl2Sql nl2sql = shop.open(cached());
    Question today = Question.of("Tell me of trade today").withZone(ZoneId.of("Asia/Tokyo"));
    assertThat(repeats(nl2sql, today)).isTrue();
    now = Instant.parse("2025-03-14T15:00:00Z");
    assertThat(nl2sql.ask(today).isFromCache()).isFalse();
  }

  @Test
  void whatWasDoubtedFailedOrNeverRunIsNotKept() {
    Nl2Sql nl2sql = shop.open(cached());
    nl2sql.generate(TRADE);
    sql = "SELECT nothing FROM orders";
    assertThat(repeats(nl2sql, TRADE)).isFalse();

    sql = COUNT + " WHERE status = 'Paid'";
    assertThat(warnings(nl2sql.ask(TRADE))).contains(ProblemCode.UNKNOWN_VALUE);
    assertThat(nl2sql.ask(TRADE).isFromCache()).isFalse();

    sql = COUNT;
    verdict = "no verdict at all";
    Question judged = TRADE.withEffort(Effort.BALANCED);
    assertThat(warnings(nl2sql.ask(judged))).contains(ProblemCode.NOT_VERIFIED);
    assertThat(nl2sql.ask(judged).isFromCache()).isFalse();
  }

  @Test
  void cachedSqlMeetsRewritersValidatorsAndVerifierAgain() {
    List<String> seen = new ArrayList<>();
    AtomicBoolean forbidden = new AtomicBoolean();
    Nl2Sql nl2sql =
        shop.open(
            cached()
                .rewriter(request -> Candidate.of(request.sql() + " WHERE status = 'paid'"))
                .validator(
                    request ->
                        forbidden.get()
                            ? Verdict.refuse(Problem.of(ProblemCode.RULE_VIOLATED, "Closed."))
                            : Verdict.accept())
                .verifier(
                    request -> {
                      seen.add(request.query().sql());
                      return Verdict.accept();
                    }));
    assertThat(repeats(nl2sql, TRADE)).isTrue();
    assertThat(seen).hasSize(2).containsOnly(COUNT + " WHERE status = 'paid'");

    forbidden.set(true);
    assertThat(code(nl2sql.ask(TRADE))).isEqualTo(ProblemCode.RULE_VIOLATED);
    forbidden.set(false);
    assertThat(nl2sql.ask(TRADE).isFromCache()).isFalse();
  }

  @Test
  void anEntryThatStopsWorkingIsReplacedWithinTheSameQuestion() {
    Nl2Sql nl2sql = shop.open(cached().retryPolicy(RetryPolicy.maxAttempts(1)));
    sql = COUNT + " WHERE status = 'paid'";
    assertThat(repeats(nl2sql, TRADE)).isTrue();

    shop.database().execute("UPDATE orders SET status = 'PAID' WHERE status = 'paid'");
    sql = COUNT + " WHERE status = 'PAID'";
    Answer afterNewValues = nl2sql.ask(TRADE);
    assertThat(afterNewValues.isFromCache()).isFalse();
    assertThat(number(afterNewValues)).isEqualTo(2);

    shop.database().execute("ALTER TABLE orders DROP COLUMN status");
    sql = COUNT;
    assertThat(number(nl2sql.ask(TRADE))).isEqualTo(4);
    assertThat(nl2sql.ask(TRADE).isFromCache()).isTrue();
  }

  @Test
  void anOutageDoesNotCostTheEntry() {
    AtomicBoolean down = new AtomicBoolean();
    TransactionHook failing =
        (connection, user) -> {
          if (down.get()) {
            throw new SQLException("down");
          }
        };
    try (JdbcDatabase database =
        JdbcDatabase.builder().jdbcUrl(shop.database().url()).onTransaction(failing).build()) {
      Nl2Sql nl2sql = shop.open(cached().database(database));
      nl2sql.ask(TRADE);
      down.set(true);
      assertThat(code(nl2sql.ask(TRADE))).isEqualTo(ProblemCode.DATABASE_UNAVAILABLE);
      down.set(false);
      assertThat(number(nl2sql.ask(TRADE))).isEqualTo(4);
      assertThat(calls).hasValue(1);
    }
  }

  @Test
  void itHoldsNoMoreThanItsSize() {
    Nl2Sql nl2sql = shop.open(cached().sqlCache(3));
    List<Question> questions =
        IntStream.range(0, 12).mapToObj(i -> TRADE.withInstruction("Way " + i)).toList();
    questions.forEach(nl2sql::ask);
    assertThat(questions.stream().filter(question -> nl2sql.generate(question).isFromCache()))
        .hasSize(3);
    assertThatThrownBy(() -> cached().sqlCache(0)).hasMessageContaining("must be positive");
    assertThatThrownBy(() -> cached().sqlCache(1, Duration.ZERO))
        .hasMessageContaining("must be positive");
  }

  private static boolean repeats(Session session, Question question) {
    session.ask(question);
    return session.ask(question).isFromCache();
  }

  private ModelReply reply(ModelRequest request) {
    calls.incrementAndGet();
    return ModelReply.of(
        switch (request.purpose()) {
          case "intent" -> CLEAR;
          case "generation" -> sql;
          case "verification" -> verdict;
          default -> "{\"chosen\": [\"orders\"], \"columns\": [], \"values\": []}";
        });
  }

  private Nl2SqlBuilder cached() {
    Clock clock =
        new Clock() {
          @Override
          public ZoneId getZone() {
            return ZoneOffset.UTC;
          }

          @Override
          public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
          }

          @Override
          public Instant instant() {
            return now;
          }
        };
    return shop.fast(this::reply).clock(clock).sqlCache(100);
  }
}
