package dev.nl2sql.feedback;

import static dev.nl2sql.feedback.Entries.PARTITION;
import static dev.nl2sql.feedback.Entries.entry;
import static dev.nl2sql.feedback.Entries.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store must do. Each call of {@link #open} stands for another instance. */
@ParameterizedClass
@ValueSource(strings = {"FILE", "SQLITE", "H2", "POSTGRESQL", "MARIADB"})
class StoreContractTest {
  private static final int RIVALS = 4;

  @Parameter String kind;
  @TempDir Path folder;
  private TestDatabase database;

  @BeforeEach
  void create() {
    database = kind.equals("FILE") ? null : TestEngine.valueOf(kind).create();
  }

  @AfterEach
  void drop() {
    if (database != null) {
      database.close();
    }
  }

  private FeedbackStore open() {
    if (database == null) {
      return FeedbackStore.inFile(folder.resolve("new/feedback.jsonl"));
    }
    HikariDataSource pool = database.dataSource(1);
    // A store that forgot to commit would lose everything here.
    pool.setAutoCommit(false);
    return FeedbackStore.inDatabase(pool);
  }

  @Test
  void onlyTheNextRevisionIsSavedAndEveryInstanceNoticesIt() {
    FeedbackStore one = open();
    FeedbackStore other = database == null ? open() : FeedbackStore.inDatabase(database.url());
    String empty = other.changeToken(PARTITION);

    assertThat(one.save(entry(1, 2, "no first revision"))).isFalse();
    assertThat(one.save(entry(1, 1, "first"))).isTrue();
    String first = other.changeToken(PARTITION);
    assertThat(other.save(entry(1, 1, "same id"))).isFalse();
    assertThat(other.save(entry(1, 3, "skips one"))).isFalse();
    assertThat(other.changeToken(PARTITION)).isEqualTo(first).isNotEqualTo(empty);
    assertThat(other.save(entry(1, 2, "second"))).isTrue();
    assertThat(one.save(entry(1, 2, "too late"))).isFalse();

    assertThat(other.changeToken(PARTITION)).isNotIn(empty, first);
    assertThat(one.entries(PARTITION)).containsExactly(entry(1, 2, "second"));
  }

  @Test
  void anErasedEntryIsGoneForEveryInstanceThoughAnotherTakesItsPlace() {
    FeedbackStore one = open();
    FeedbackStore other = open();
    one.erase(PARTITION, Set.of(id(1)));
    FeedbackEntry elsewhere = entry("other", 1, 1, "same id");
    List.of(entry(1, 1, "private"), entry(2, 1, "old"), entry(2, 2, "kept"), elsewhere)
        .forEach(one::save);
    one.save(entry(4, 1, "the last line stays"));
    String before = other.changeToken(PARTITION);

    one.erase(PARTITION, Set.of(id(1), id(9)));
    assertThat(one.save(entry(3, 1, "new"))).isTrue();

    assertThat(other.changeToken(PARTITION)).isNotEqualTo(before);
    assertThat(other.save(entry(1, 2, "a late decision"))).isFalse();
    assertThat(other.entries(PARTITION))
        .map(entry -> entry.feedback().comment().orElseThrow())
        .containsExactlyInAnyOrder("kept", "the last line stays", "new");
    assertThat(other.entries(elsewhere.partition())).containsExactly(elsewhere);
  }

  @Test
  void tenantsThatACollationWouldConfuseStayApartAndTextStaysText() {
    String awkward =
        "'); DROP TABLE nl2sql_feedback; -- \\ ? \0 \r\n\" 王芳 😀 "
            + (char) 0xD800
            + "长".repeat(20_000);
    List<String> tenants = List.of("acme", "ACME", "acme ", "acmé", "", "' OR ''='");
    List<FeedbackEntry> entries =
        IntStream.range(0, tenants.size())
            .mapToObj(i -> entry(tenants.get(i), i, 1, awkward))
            .toList();
    FeedbackStore store = open();
    entries.forEach(entry -> assertThat(store.save(entry)).isTrue());

    FeedbackStore reopened = open();
    for (FeedbackEntry entry : entries) {
      assertThat(reopened.entries(entry.partition())).containsExactly(entry);
    }
    assertThat(reopened.entries(PARTITION).get(0).feedback().comment()).contains(awkward);
  }

  @Test
  void ofInstancesThatStartAndSaveTogetherExactlyOneWinsEachRevision() throws Exception {
    CyclicBarrier together = new CyclicBarrier(RIVALS);
    List<String> won = new CopyOnWriteArrayList<>();
    List<Callable<Void>> rivals = new ArrayList<>();
    for (int i = 0; i < RIVALS; i++) {
      String name = " by rival " + i;
      rivals.add(
          () -> {
            together.await(30, TimeUnit.SECONDS);
            FeedbackStore store = open();
            for (int revision = 1; revision <= 5; revision++) {
              together.await(30, TimeUnit.SECONDS);
              if (store.save(entry(1, revision, revision + name))) {
                won.add(revision + name);
              }
            }
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(RIVALS);
    try {
      for (Future<Void> rival : threads.invokeAll(rivals)) {
        rival.get();
      }
    } finally {
      threads.shutdown();
    }

    assertThat(won).map(text -> text.charAt(0)).containsExactly('1', '2', '3', '4', '5');
    assertThat(open().entries(PARTITION)).containsExactly(entry(1, 5, won.get(4)));
  }
}
