package dev.nl2sql.feedback;

import static dev.nl2sql.feedback.Entries.PARTITION;
import static dev.nl2sql.feedback.Entries.assertFails;
import static dev.nl2sql.feedback.Entries.entry;
import static dev.nl2sql.feedback.FeedbackException.Kind.UNAVAILABLE;
import static dev.nl2sql.feedback.FeedbackException.Kind.UNREADABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest {
  private static final FeedbackEntry FIRST = entry(1, 1, "first");
  private static final FeedbackEntry SECOND = entry(2, 1, "第二");
  private static final FeedbackEntry THIRD = entry(3, 1, "third");

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void name() {
    file = folder.resolve("feedback.jsonl");
  }

  private String withTwoEntries() throws IOException {
    FeedbackStore store = FeedbackStore.inFile(file);
    store.save(FIRST);
    store.save(SECOND);
    return Files.readString(file);
  }

  private List<FeedbackEntry> stored() {
    return FeedbackStore.inFile(file).entries(PARTITION);
  }

  @Test
  @Timeout(120)
  void twoProcessesThatWriteTogetherAndAreKilledLoseNothingAcknowledged() throws Exception {
    List<Path> logs = List.of(folder.resolve("one.log"), folder.resolve("two.log"));
    List<Process> writers = new ArrayList<>();
    try {
      for (Path log : logs) {
        writers.add(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Writer.class.getName(),
                    file.toString(),
                    String.valueOf(writers.size() * 1_000_000))
                .redirectOutput(log.toFile())
                .redirectError(folder.resolve("errors.log").toFile())
                .start());
      }
      // Neither stops by itself, so by now they have been writing side by side.
      while (Files.readAllLines(logs.get(0)).size() < 60
          || Files.readAllLines(logs.get(1)).size() < 60) {
        assertThat(writers)
            .as(Files.readString(folder.resolve("errors.log")))
            .allMatch(Process::isAlive);
        Thread.sleep(20);
      }
    } finally {
      for (Process writer : writers) {
        writer.destroyForcibly().waitFor();
      }
    }

    FeedbackEntry afterwards = entry(9_000_000, 1, "afterwards");
    assertThat(FeedbackStore.inFile(file).save(afterwards)).isTrue();
    List<String> ids = stored().stream().map(FeedbackEntry::id).toList();
    assertThat(ids).contains(afterwards.id());
    for (Path log : logs) {
      assertThat(ids).containsAll(Files.readAllLines(log));
    }
  }

  @Test
  void aFileCutAnywhereKeepsItsWholeRecordsAndTakesMore() throws IOException {
    String text = withTwoEntries();
    byte[] whole = text.getBytes(UTF_8);
    int firstEnds = text.indexOf('\n', text.indexOf('\n') + 1);

    for (int length = 0; length <= whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      List<FeedbackEntry> expected =
          new ArrayList<>(
              List.of(FIRST, SECOND)
                  .subList(0, length < firstEnds ? 0 : length < whole.length - 1 ? 1 : 2));
      assertThat(stored()).as("cut at %d", length).isEqualTo(expected);
      // Each save waits for the disk, so it is tried only at the edges of lines and now and then.
      if (length % 40 == 0
          || length == whole.length
          || whole[length] == '\n'
          || whole[length] < 0) {
        FeedbackStore.inFile(file).save(THIRD);
        expected.add(THIRD);
        assertThat(stored()).as("saved after a cut at %d", length).isEqualTo(expected);
      }
    }
  }

  @Test
  void zerosThatAPowerCutLeftInTheLastRecordAreDropped() throws IOException {
    Files.writeString(file, withTwoEntries() + "\0".repeat(300) + "\"pending\"}\n");

    FeedbackStore.inFile(file).save(THIRD);

    assertThat(stored()).containsExactly(FIRST, SECOND, THIRD);
  }

  @Test
  void aFileAsAnEditorSavesItReadsTheSame() throws IOException {
    Files.writeString(
        file, Character.toString(0xFEFF) + withTwoEntries().strip().replace("\n", " \r\n\r\n"));

    FeedbackStore.inFile(file).save(THIRD);

    assertThat(stored()).containsExactly(FIRST, SECOND, THIRD);
  }

  @Test
  void whatCannotBeReadIsRefusedWithItsCauseAndLeftAsItIs() throws IOException {
    String good = withTwoEntries();
    FeedbackStore running = FeedbackStore.inFile(file);
    String newerRecord = THIRD.toJson().replace("\"version\":1", "\"version\":2");
    Map<String, String> causes =
        Map.of(
            good.replace("\"version\":1}", "\"version\":22}"),
            "version 22, and this release reads up to version 1; upgrade",
            good + newerRecord,
            "Line 4 of the feedback file " + file + " cannot be read. It has version 2",
            good.replace("\"first\"", "\"first"),
            "Line 2 of",
            good + "{\"version\":1}\n",
            "'id' is missing",
            "my notes",
            "This is not a feedback file",
            "SQLite format 3\0",
            "This is not a feedback file");

    for (Map.Entry<String, String> bad : causes.entrySet()) {
      Files.writeString(file, bad.getKey());
      assertFails(UNREADABLE, bad.getValue(), () -> FeedbackStore.inFile(file));
      assertFails(UNREADABLE, bad.getValue(), () -> running.save(THIRD));
      assertThat(Files.readString(file)).isEqualTo(bad.getKey());
    }
    assertFails(UNAVAILABLE, "not a regular file", () -> FeedbackStore.inFile(folder));
  }

  @Test
  void anErasureThatACrashCutShortIsIgnoredAndFinishedByTheNext() throws IOException {
    Files.writeString(
        file, withTwoEntries().replace(FIRST.toJson(), "~  " + FIRST.toJson().substring(3)));
    assertThat(stored()).containsExactly(SECOND);

    FeedbackStore.inFile(file).erase(PARTITION, Set.of());

    assertThat(Files.readString(file)).doesNotContain("first");
    assertThat(stored()).containsExactly(SECOND);
  }

  @Test
  void aRunningStoreFollowsAFileThatIsRewrittenOrDeleted() throws IOException {
    String text = withTwoEntries();
    FeedbackStore running = FeedbackStore.inFile(file);
    String before = running.changeToken(PARTITION);

    Files.writeString(file, text.replace(FIRST.toJson() + "\n", ""));
    assertThat(running.entries(PARTITION)).containsExactly(SECOND);
    assertThat(running.changeToken(PARTITION)).isNotEqualTo(before);
    Files.delete(file);
    running.save(THIRD);

    assertThat(running.entries(PARTITION)).containsExactly(THIRD).isEqualTo(stored());
  }
}
