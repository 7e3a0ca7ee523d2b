package dev.nl2sql.lucene.internal.knowledge;

import dev.nl2sql.knowledge.Item;
import dev.nl2sql.lucene.internal.cache.ViewCache;
import dev.nl2sql.lucene.internal.knowledge.ItemIndex.Entry;
import dev.nl2sql.lucene.internal.knowledge.ItemIndex.Matches;
import dev.nl2sql.lucene.internal.vectors.Best;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import dev.nl2sql.lucene.internal.vectors.VectorSet;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.KnowledgeRequest;
import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.Reranker;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds knowledge by words, meaning, related concepts and the chosen tables. Thread-safe. */
public final class ItemSearch implements KnowledgeSearch {
  private static final long VIEW_ITEMS = 50_000;
  private static final int LONGEST_QUESTION = 4_000;
  private static final int BY_MEANING = 50;
  private static final float LEAST_MEANING = 0.25f;
  private static final float LEAST_SCORE = 0.12f;
  private static final float RELATED_CONCEPT = 0.4f;

  /** A reranker sees this many times the hits that are wanted. */
  private static final int RERANKED = 4;

  private final ViewCache<List<Entry>, Optional<ItemIndex>> indexes;
  private final Optional<ItemIndex> whole;
  private final @Nullable Embedder embedder;

  /** Indexes the knowledge of {@code source}. */
  public ItemSearch(IndexSource source, @Nullable Embedder embedder) {
    this.embedder = embedder;
    indexes =
        new ViewCache<>(
            (catalog, knowledge) -> knowledge.items().stream().map(Entry::of).toList(),
            entries -> entries.isEmpty() ? Optional.empty() : Optional.of(new ItemIndex(entries)),
            entries -> 200 + entries.size(),
            VIEW_ITEMS + 3L * source.knowledge().items().size());
    whole = indexes.get(source.catalog(), source.knowledge());
  }

  /** The texts to embed ahead of the first question. */
  public List<String> texts() {
    return whole.map(index -> index.meanings.texts()).orElse(List.of());
  }

  @Override
  public List<KnowledgeHit> search(KnowledgeRequest request) {
    ItemIndex index =
        indexes.get(request.view().catalog(), request.view().knowledge()).orElse(null);
    if (index == null) {
      return List.of();
    }
    float[] scores = scores(index, request);
    int wanted =
        Math.min(request.maxHits(), scores.length)
            * (request.reranker().isPresent() ? RERANKED : 1);
    List<KnowledgeHit> hits = new ArrayList<>();
    for (int i : Best.of(scores, wanted)) {
      request
          .view()
          .knowledge()
          .item(index.entries.get(i).id())
          .ifPresent(item -> hits.add(KnowledgeHit.of(item, scores[i])));
    }
    return request
        .reranker()
        .map(reranker -> rerank(reranker, request, hits))
        .orElse(List.copyOf(hits));
  }

  private float[] scores(ItemIndex index, KnowledgeRequest request) {
    String question =
        request.question().substring(0, Math.min(request.question().length(), LONGEST_QUESTION));
    Matches matches = index.match(question);
    float best = 1e-6f;
    for (float bm25 : matches.bm25()) {
      best = Math.max(best, bm25);
    }
    float[] scores = new float[index.entries.size()];
    for (int i = 0; i < scores.length; i++) {
      float named = matches.named()[i];
      // BM25 alone would give the best of poor matches full marks.
      scores[i] =
          (float) Math.sqrt(matches.covered()[i]) * (0.5f + 0.5f * matches.bm25()[i] / best) * 0.6f
              + named * named;
    }
    meaning(index, question, request)
        .ifPresent(
            probe -> {
              for (int i : probe.nearest(BY_MEANING)) {
                scores[i] += probe.similarity(i) >= LEAST_MEANING ? probe.similarity(i) : 0;
              }
            });
    spreadToRelatedConcepts(index.entries, matches.named(), scores);
    Set<TableName> chosen = new HashSet<>(request.tables());
    for (int i = 0; i < scores.length; i++) {
      Entry entry = index.entries.get(i);
      float score = withTables(entry, scores[i], chosen);
      scores[i] = request.kinds().contains(entry.kind()) && score >= LEAST_SCORE ? score : 0;
    }
    return scores;
  }

  private Optional<VectorSet.Probe> meaning(
      ItemIndex index, String question, KnowledgeRequest request) {
    if (embedder == null) {
      return Optional.empty();
    }
    Embedder.Calls calls = embedder.through(request.embeddingModel());
    return calls.question(question).flatMap(vector -> index.meanings.probe(vector, calls));
  }

  private static void spreadToRelatedConcepts(List<Entry> entries, float[] named, float[] scores) {
    Map<String, Float> pulls = new HashMap<>();
    for (int i = 0; i < scores.length; i++) {
      for (String target : named[i] > 0.7f ? entries.get(i).related() : List.<String>of()) {
        pulls.merge(target, RELATED_CONCEPT * scores[i], Math::max);
      }
    }
    for (int i = 0; i < scores.length && !pulls.isEmpty(); i++) {
      if (entries.get(i).kind() == Item.Kind.CONCEPT) {
        scores[i] = Math.max(scores[i], pulls.getOrDefault(entries.get(i).names().get(0), 0f));
      }
    }
  }

  /** An example over the chosen tables shows how to use them, even if it asks something else. */
  private static float withTables(Entry entry, float score, Set<TableName> chosen) {
    if (chosen.isEmpty() || entry.tables().isEmpty()) {
      return score;
    }
    float share =
        (float) entry.tables().stream().filter(chosen::contains).count() / entry.tables().size();
    return entry.kind() == Item.Kind.EXAMPLE
        ? score * (0.4f + 0.6f * share) + 0.15f * share * share
        : score * (share > 0 ? 1.1f : 0.7f);
  }

  private static List<KnowledgeHit> rerank(
      Reranker reranker, KnowledgeRequest request, List<KnowledgeHit> hits) {
    Map<String, Item> offered = new HashMap<>();
    hits.forEach(hit -> offered.put(hit.item().id(), hit.item()));
    List<KnowledgeHit> kept = new ArrayList<>();
    for (KnowledgeHit hit : hits.isEmpty() ? hits : reranker.rerank(request, List.copyOf(hits))) {
      Item item = offered.remove(hit.item().id());
      if (item != null && kept.size() < request.maxHits()) {
        kept.add(KnowledgeHit.of(item, hit.score()));
      }
    }
    return List.copyOf(kept);
  }
}
