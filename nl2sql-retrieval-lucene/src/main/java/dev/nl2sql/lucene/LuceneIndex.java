package dev.nl2sql.lucene;

import dev.nl2sql.lucene.internal.knowledge.ItemSearch;
import dev.nl2sql.lucene.internal.tables.TableSearch;
import dev.nl2sql.lucene.internal.values.StoredValues;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.retrieval.ValueSearch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves questions from one generation of searches while it builds the next. */
final class LuceneIndex implements SearchIndex {
  private final AtomicReference<@Nullable Generation> current = new AtomicReference<>();

  private record Generation(
      IndexSource source,
      @Nullable Embedder embedder,
      TableSearch tables,
      ItemSearch knowledge,
      StoredValues values) {}

  LuceneIndex(IndexSource source) {
    current.set(build(source, null));
  }

  @Override
  public SchemaRetriever tables() {
    return request -> current().tables.retrieve(request);
  }

  @Override
  public KnowledgeSearch knowledge() {
    return request -> current().knowledge.search(request);
  }

  @Override
  public ValueSearch values() {
    return request -> current().values.search(request);
  }

  @Override
  public synchronized void update(IndexSource source) {
    Generation older = current();
    // An index that was closed meanwhile stays closed.
    current.compareAndSet(older, build(source, older));
  }

  @Override
  public void close() {
    current.set(null);
  }

  private Generation current() {
    Generation generation = current.get();
    if (generation == null) {
      throw new IllegalStateException("The search index is closed");
    }
    return generation;
  }

  private static Generation build(IndexSource source, @Nullable Generation older) {
    Embedder embedder = embedder(source, older);
    StoredValues values = new StoredValues(source.sampleValues());
    TableSearch tables =
        new TableSearch(source, embedder, values, older == null ? null : older.tables);
    ItemSearch knowledge = new ItemSearch(source, embedder);
    if (embedder != null) {
      embedder.prepare(Stream.concat(tables.texts().stream(), knowledge.texts().stream()).toList());
    }
    return new Generation(source, embedder, tables, knowledge, values);
  }

  /** Keeps the older embedder, and so its vectors, as long as they are of the same space. */
  private static @Nullable Embedder embedder(IndexSource source, @Nullable Generation older) {
    var model = source.embeddingModel().orElse(null);
    if (model == null) {
      return null;
    }
    if (older != null
        && older.embedder != null
        && older.source.embeddingCache().equals(source.embeddingCache())
        && older.embedder.adopt(model)) {
      return older.embedder;
    }
    return new Embedder(model, source.embeddingCache().orElse(null));
  }
}
