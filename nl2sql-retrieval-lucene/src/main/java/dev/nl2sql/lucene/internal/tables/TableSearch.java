package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.cache.ViewCache;
import dev.nl2sql.lucene.internal.values.StoredValues;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.SchemaRetriever;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks tables, each question in an index of exactly what its user may see. Thread-safe. */
public final class TableSearch implements SchemaRetriever {
  /** The indexes of restricted views may hold this many columns, or three times the catalog's. */
  private static final long VIEW_COLUMNS = 500_000;

  private final ViewCache<Corpus, TableIndex> indexes;
  private final TableIndex whole;
  private final @Nullable Embedder embedder;
  private final StoredValues values;

  /** Indexes {@code source}, or keeps {@code older}'s index if the source is unchanged. */
  public TableSearch(
      IndexSource source,
      @Nullable Embedder embedder,
      StoredValues values,
      @Nullable TableSearch older) {
    this.embedder = embedder;
    this.values = values;
    boolean embedded = embedder != null;
    long columns =
        source.catalog().tables().stream().mapToLong(table -> table.columns().size()).sum();
    indexes =
        new ViewCache<>(
            Corpus::of,
            corpus -> new TableIndex(corpus, embedded),
            TableSearch::weight,
            VIEW_COLUMNS + 3 * columns);
    if (older != null && Objects.equals(older.embedder, embedder)) {
      indexes.inherit(older.indexes, source.catalog(), source.knowledge());
    }
    whole = indexes.get(source.catalog(), source.knowledge());
  }

  /** The texts to embed ahead of the first question. */
  public List<String> texts() {
    return Stream.of(whole.meanings.tables, whole.meanings.words, whole.precedents.questions)
        .flatMap(texts -> texts.texts().stream())
        .toList();
  }

  @Override
  public List<RankedTable> retrieve(RetrievalRequest request) {
    return ranking(request).tables();
  }

  Ranking ranking(RetrievalRequest request) {
    TableIndex index = indexes.get(request.view().catalog(), request.view().knowledge());
    return new Ranking(
        index,
        request,
        embedder == null ? null : embedder.through(request.embeddingModel()),
        values);
  }

  private static long weight(Corpus corpus) {
    return 2_000
        + corpus.tables().stream().mapToLong(table -> table.columns().size()).sum()
        + corpus.texts().values().stream().mapToLong(List::size).sum();
  }
}
