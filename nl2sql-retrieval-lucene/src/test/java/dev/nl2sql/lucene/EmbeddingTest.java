package dev.nl2sql.lucene;

import static dev.nl2sql.lucene.Fixtures.tables;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.view.UserView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  private final Fixtures music =
      Fixtures.of("singers: id age", "venues: id capacity refunds", "_: _");
  private final WordModel model = new WordModel();

  @TempDir Path folder;

  private SearchIndex open(WordModel with) {
    return new LuceneIndexProvider()
        .open(music.source().embeddingModel(with).embeddingCache(folder).build());
  }

  @Test
  void findsTablesByMeaningThoughOneHasNoWords() {
    SearchIndex index = open(model);

    assertThat(music.tables("vocalists")).isEmpty();
    assertThat(tables(index, music.view, "vocalists")).startsWith("singers");
    assertThat(tables(index, music.view, "有多少歌手")).startsWith("singers");
  }

  @Test
  void wordsThatTheKnowledgeSettlesAreNotGuessedAt() {
    Fixtures shop =
        Fixtures.of(
            Knowledge.builder().term(Term.builder("GMV").definition("All revenue.").build()),
            "sales: revenue 销售额");
    SearchIndex index = new LuceneIndexProvider().open(shop.source().embeddingModel(model).build());
    model.embedded.clear();

    tables(index, shop.view, "GMV of vocalists 销售额增长");

    assertThat(model.embedded).contains("vocalists", "增长").doesNotContain("gmv", "额增");
  }

  @Test
  void aHiddenColumnDoesNotMatchByMeaning() {
    SearchIndex index = open(model);
    UserView view =
        music.restrictedTo(TableRule.allow("singers"), TableRule.allow("venues").hiding("refunds"));

    assertThat(tables(index, music.view, "reimbursement")).startsWith("venues");
    assertThat(tables(index, view, "reimbursement")).isEmpty();
    assertThat(tables(index, view, "vocalists")).startsWith("singers");
  }

  @Test
  void questionsGoThroughTheRequestsModel() {
    SearchIndex index = open(model);
    WordModel gateway = new WordModel();
    model.embedded.clear();

    index
        .tables()
        .retrieve(Fixtures.request(music.view, "old vocalists").embeddingModel(gateway).build());

    assertThat(gateway.embedded).contains("old vocalists");
    assertThat(model.embedded).isEmpty();
  }

  @Test
  void aRestartEmbedsNothingAgain() {
    open(model).close();
    WordModel restarted = new WordModel();

    SearchIndex index = open(restarted);

    assertThat(restarted.embedded).isEmpty();
    assertThat(tables(index, music.view, "vocalists")).startsWith("singers");
  }

  @Test
  void rebuildsADamagedCache() throws IOException {
    open(model).close();
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      file = files.findAny().orElseThrow();
    }
    byte[] good = Files.readAllBytes(file);
    List<byte[]> damaged =
        new ArrayList<>(List.of(new byte[0], Arrays.copyOf(good, good.length / 2)));
    for (int position : new int[] {2, 26, 45, good.length / 2}) {
      byte[] flipped = good.clone();
      flipped[position] ^= 0x55;
      damaged.add(flipped);
    }

    for (byte[] bytes : damaged) {
      Files.write(file, bytes);
      WordModel restarted = new WordModel();
      open(restarted).close();
      assertThat(restarted.embedded).isEqualTo(model.embedded);
      assertThat(file).hasSize(good.length);
    }
  }

  @Test
  void rebuildsTheCacheOfAnotherModel() {
    open(model).close();

    for (WordModel other : List.of(new WordModel("other", 256), new WordModel("words", 300))) {
      assertThat(tables(open(other), music.view, "vocalists")).startsWith("singers");
      assertThat(other.embedded).containsAll(model.embedded);
    }
  }

  @Test
  void worksWithoutAFolderThatCannotBeWritten() throws IOException {
    folder = Files.createFile(folder.resolve("a file"));

    assertThat(tables(open(model), music.view, "vocalists")).startsWith("singers");
  }

  @Test
  void goesByWordsWhileTheModelIsDown() {
    model.beforeEachCall =
        () -> {
          throw new ModelException(ModelException.Kind.UNAVAILABLE, "down");
        };
    SearchIndex index = open(model);
    assertThat(tables(index, music.view, "singers")).containsExactly("singers");

    model.beforeEachCall = () -> {};

    assertThat(tables(index, music.view, "vocalists")).startsWith("singers");
  }

  @Test
  void anUpdateEmbedsOnlyWhatChangedWhileQuestionsGoOn() {
    SearchIndex index =
        new LuceneIndexProvider().open(music.source().embeddingModel(model).build());
    Fixtures changed = Fixtures.of("singers: id age", "venues: id capacity refunds", "tours: id");
    assertThat(tables(index, music.view, "vocalists")).startsWith("singers");
    model.embedded.clear();
    CompletableFuture<Void> updating = new CompletableFuture<>();
    CompletableFuture<Void> answered = new CompletableFuture<>();
    model.beforeEachCall =
        () -> {
          if (updating.complete(null)) {
            answered.join();
          }
        };

    var update =
        CompletableFuture.runAsync(
            () -> index.update(changed.source().embeddingModel(model).build()));
    updating.join();
    List<String> meanwhile = tables(index, music.view, "vocalists");
    answered.complete(null);
    update.join();

    assertThat(meanwhile).startsWith("singers");
    assertThat(model.embedded).isNotEmpty().allMatch(text -> text.contains("tours"));
  }
}
