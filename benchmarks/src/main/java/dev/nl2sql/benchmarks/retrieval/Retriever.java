package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.lucene.LuceneIndexProvider;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.onnx.OnnxEmbeddingModel;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** An index with its default settings, asked through the public API by a user who sees all. */
final class Retriever implements AutoCloseable {
  private static final LocalDate TODAY = LocalDate.of(2025, 6, 18);

  private final UserView view;
  private final SearchIndex index;

  Retriever(UserView view, Optional<EmbeddingModel> model) {
    this.view = view;
    IndexSource.Builder source = IndexSource.builder(view.catalog(), view.knowledge());
    model.ifPresent(
        found ->
            source
                .embeddingModel(found)
                .embeddingCache(
                    Path.of(System.getProperty("benchmarks.home", "."), "target", "embeddings")));
    index = new LuceneIndexProvider().open(source.build());
  }

  static UserView view(Catalog catalog, Knowledge knowledge) {
    SqlGuard guard = SqlGuard.builder(Dialect.sqlite(), catalog).build();
    return UserView.builder(guard).knowledge(BoundKnowledge.bind(knowledge, guard)).build();
  }

  /** Loads a model by hub name or folder; "none" is no model. */
  static Optional<EmbeddingModel> model(String name) {
    if (name.equals("none")) {
      return Optional.empty();
    }
    OnnxEmbeddingModel.Builder builder = OnnxEmbeddingModel.builder();
    Path folder = Path.of(name);
    return Optional.of(
        (Files.isDirectory(folder) ? builder.folder(folder) : builder.hubModel(name)).build());
  }

  List<TableName> tables(String question, int top) {
    RetrievalRequest request =
        RetrievalRequest.builder(view, question).today(TODAY).maxTables(top).build();
    return index.tables().retrieve(request).stream().map(RankedTable::name).toList();
  }

  @Override
  public void close() {
    index.close();
  }
}
