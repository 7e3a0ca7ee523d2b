package dev.nl2sql.lucene.internal.vectors;

import dev.nl2sql.lucene.internal.cache.BoundedCache;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.ModelException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Embeds each text once. A model that fails gives no vectors rather than an exception, so that
 * search goes on by words. What users ask is remembered in memory only. Thread-safe.
 */
public final class Embedder {
  private static final Logger LOG = LoggerFactory.getLogger(Embedder.class);
  private static final int BATCH = 128;
  private static final int LONGEST_TEXT = 1_500;
  private static final int SPARE_VECTORS = 20_000;
  private static final Duration QUESTION_WAIT = Duration.ofSeconds(10);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private final @Nullable VectorFile file;
  private final Map<UUID, float[]> documents = new ConcurrentHashMap<>();
  private final BoundedCache<String, float[]> questions = new BoundedCache<>(256);
  private final BoundedCache<String, float[]> words = new BoundedCache<>(4_096);
  private final AtomicInteger dimensions = new AtomicInteger();
  private volatile EmbeddingModel model;
  private volatile long pausedUntil = System.nanoTime();

  /** Starts with the vectors kept in {@code cacheFolder}, if there is one. */
  public Embedder(EmbeddingModel model, @Nullable Path cacheFolder) {
    this.model = model;
    this.file = cacheFolder == null ? null : new VectorFile(cacheFolder, model.name());
    if (file != null) {
      documents.putAll(file.read());
      documents.values().stream().findAny().ifPresent(vector -> dimensions.set(vector.length));
    }
  }

  /** Goes on with {@code successor} if it has the same vector space, and returns whether it has. */
  public boolean adopt(EmbeddingModel successor) {
    boolean same = successor.name().equals(model.name());
    if (same) {
      model = successor;
    }
    return same;
  }

  /** Embeds those of the index's texts that are new, however long it takes. */
  public void prepare(List<String> texts) {
    // Spare vectors serve restricted views, and other databases that share the folder.
    if (documents.size() > 2 * texts.size() + SPARE_VECTORS) {
      Set<UUID> used = texts.stream().map(Embedder::key).collect(Collectors.toSet());
      documents.keySet().retainAll(used);
    }
    embedMissing(texts, model, null);
  }

  /** Returns the calls for one question, made through {@code gateway} if there is one. */
  public Calls through(Optional<EmbeddingModel> gateway) {
    return new Calls(gateway.orElse(model));
  }

  private void embedMissing(List<String> texts, EmbeddingModel via, @Nullable Duration wait) {
    List<String> missing =
        texts.stream().filter(text -> !documents.containsKey(key(text))).distinct().toList();
    long start = System.nanoTime();
    int done = 0;
    while (done < missing.size() && (wait == null || System.nanoTime() - start < wait.toNanos())) {
      List<String> batch = missing.subList(done, Math.min(done + BATCH, missing.size()));
      EmbeddingRequest request =
          EmbeddingRequest.ofDocuments(batch.stream().map(Embedder::cut).toList());
      List<float[]> vectors = call(via, wait == null ? request : request.withTimeout(wait));
      if (vectors.isEmpty()) {
        break;
      }
      for (int i = 0; i < batch.size(); i++) {
        documents.put(key(batch.get(i)), vectors.get(i));
      }
      done += batch.size();
    }
    if (done > 0 && file != null) {
      file.write(new HashMap<>(documents));
    }
  }

  /** Returns unit vectors, or none if the model fails. */
  private List<float[]> call(EmbeddingModel via, EmbeddingRequest request) {
    long start = System.nanoTime();
    if (start - pausedUntil < 0) {
      return List.of();
    }
    try {
      List<float[]> vectors = via.embed(request);
      if (vectors.size() != request.texts().size()
          || vectors.stream().anyMatch(v -> v.length == 0 || v.length != vectors.get(0).length)) {
        throw new IllegalStateException("it did not give one vector of one length for each text");
      }
      int length = vectors.get(0).length;
      if (dimensions.getAndSet(length) != length) {
        // Another model has taken this one's name, and the cache is stale.
        documents.values().removeIf(vector -> vector.length != length);
      }
      return vectors.stream().map(Embedder::unit).toList();
    } catch (RuntimeException e) {
      if (!(e instanceof ModelException failure
          && failure.kind() == ModelException.Kind.CANCELLED)) {
        // A provider's message can quote the text that it was sent, which may be a question.
        Object kind = e instanceof ModelException known ? known.kind() : e.getClass().getName();
        Object cause = request.timeout().isEmpty() || LOG.isTraceEnabled() ? e.toString() : kind;
        LOG.warn("Searching by words alone, because {} failed: {}", model.name(), cause);
        // A model that fails slowly must not hold up every question.
        long took = System.nanoTime() - start;
        if (took > Duration.ofMillis(500).toNanos()) {
          pausedUntil = System.nanoTime() + Math.min(10 * took, LONGEST_PAUSE.toNanos());
        }
      }
      return List.of();
    }
  }

  private static float[] unit(float[] vector) {
    for (float coordinate : vector) {
      if (!Float.isFinite(coordinate)) {
        throw new IllegalStateException("it gave a vector that holds " + coordinate);
      }
    }
    return VectorUtil.l2normalize(vector.clone(), /* throwOnZero= */ false);
  }

  private static String cut(String text) {
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(LONGEST_TEXT, -1));
  }

  private static UUID key(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The embedding calls of one question. */
  public final class Calls {
    private final EmbeddingModel via;

    private Calls(EmbeddingModel via) {
      this.via = via;
    }

    /** Returns the vector of a question; empty if it is blank or the model fails. */
    public Optional<float[]> question(String question) {
      String text = cut(question.strip());
      float[] known = questions.get(text);
      if (text.isEmpty() || isCurrent(known)) {
        return Optional.ofNullable(known);
      }
      Optional<float[]> vector =
          call(via, EmbeddingRequest.ofQuery(text).withTimeout(QUESTION_WAIT)).stream().findFirst();
      vector.ifPresent(found -> questions.put(text, found));
      return vector;
    }

    /** Returns the vectors of those of a question's words that can be had. */
    public Map<String, float[]> words(List<String> wanted) {
      Map<String, float[]> found = new HashMap<>();
      List<String> missing = new ArrayList<>();
      for (String word : wanted) {
        float[] vector = documents.getOrDefault(key(word), words.get(word));
        if (isCurrent(vector)) {
          found.put(word, vector);
        } else {
          missing.add(word);
        }
      }
      if (!missing.isEmpty()) {
        List<float[]> vectors =
            call(via, EmbeddingRequest.ofDocuments(missing).withTimeout(QUESTION_WAIT));
        for (int i = 0; i < vectors.size(); i++) {
          found.put(missing.get(i), vectors.get(i));
          words.put(missing.get(i), vectors.get(i));
        }
      }
      return found;
    }

    /** Returns the vectors of {@code texts}, none blank; empty until all have been embedded. */
    Optional<VectorSet> documents(List<String> texts) {
      embedMissing(texts, via, QUESTION_WAIT);
      List<float[]> vectors = new ArrayList<>(texts.size());
      for (String text : texts) {
        float[] vector = documents.get(key(text));
        if (!isCurrent(vector)) {
          return Optional.empty();
        }
        vectors.add(vector);
      }
      return Optional.of(new VectorSet(vectors));
    }

    private boolean isCurrent(float @Nullable [] vector) {
      return vector != null && vector.length == dimensions.get();
    }
  }
}
