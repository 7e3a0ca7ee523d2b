package dev.nl2sql.feedback;

import static dev.nl2sql.feedback.Entries.PARTITION;
import static dev.nl2sql.feedback.Entries.assertFails;
import static dev.nl2sql.feedback.FeedbackException.Kind.UNREADABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.User;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples are what release 1 stored. Never change them: every later release must open them. */
class FormatsTest {
  private static final Path SAMPLES = Path.of("src/test/resources/formats/v1");

  @TempDir Path folder;

  private static void assertHoldsTheSample(FeedbackStore store) throws IOException {
    List<String> lines = Files.readAllLines(SAMPLES.resolve("feedback.jsonl"));
    FeedbackLoop loop = FeedbackLoop.builder(store).build();
    User boss = User.named("boss");

    assertThat(
            Stream.of(boss, boss.withTenant("acme"))
                .flatMap(user -> loop.reviewAll(user).entries().stream()))
        .map(FeedbackEntry::toJson)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(2, 3, 5, 7, 10, 11).map(lines::get).toList());
  }

  @Test
  void theFileOpensWithEveryField() throws IOException {
    assertHoldsTheSample(
        FeedbackStore.inFile(
            Files.copy(SAMPLES.resolve("feedback.jsonl"), folder.resolve("copy"))));
  }

  @Test
  void theTableOpensWithEveryFieldAndANewerRowIsRefused() throws IOException {
    try (TestDatabase database = TestEngine.SQLITE.create()) {
      database.execute(
          Files.readAllLines(SAMPLES.resolve("feedback-table.sql")).toArray(String[]::new));
      FeedbackStore store = FeedbackStore.inDatabase(database.url());
      assertHoldsTheSample(store);

      database.execute(
          "UPDATE nl2sql_feedback SET entry = replace(entry, '\"version\":1', '\"version\":2')");

      assertFails(
          UNREADABLE,
          "version 2, and this release reads up to version 1; upgrade",
          () -> store.entries(PARTITION));
    }
  }
}
