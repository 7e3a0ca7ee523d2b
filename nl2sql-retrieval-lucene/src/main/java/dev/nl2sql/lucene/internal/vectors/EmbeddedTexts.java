package dev.nl2sql.lucene.internal.vectors;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Texts whose vectors are gathered when a question first needs them. Thread-safe. */
public final class EmbeddedTexts {
  private final List<String> texts;
  private final ReentrantLock gathering = new ReentrantLock();
  private volatile @Nullable VectorSet vectors;

  /** None of the texts may be blank. */
  public EmbeddedTexts(List<String> texts) {
    this.texts = texts;
  }

  /** The texts, in the order of their indexes. */
  public List<String> texts() {
    return texts;
  }

  /** Compares {@code vector} with the texts; empty if there are none or they cannot be embedded. */
  public Optional<VectorSet.Probe> probe(float[] vector, Embedder.Calls calls) {
    VectorSet set = vectors;
    if (!texts.isEmpty() && (set == null || !set.fits(vector))) {
      set = gather(vector, calls);
    }
    return set != null && set.fits(vector) ? Optional.of(set.probe(vector)) : Optional.empty();
  }

  private @Nullable VectorSet gather(float[] vector, Embedder.Calls calls) {
    try {
      // A question waits for another's work only briefly, and then goes by words.
      if (!gathering.tryLock(2, TimeUnit.SECONDS)) {
        return null;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
    try {
      VectorSet set = vectors;
      if (set == null || !set.fits(vector)) {
        set = calls.documents(texts).orElse(null);
        vectors = set;
      }
      return set;
    } finally {
      gathering.unlock();
    }
  }
}
