package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Texts to embed. Some models treat what is sought and what is searched differently. Immutable. */
public final class EmbeddingRequest {
  private final List<String> texts;
  private final boolean query;
  private final @Nullable Duration timeout;
  private final Cancellation cancellation;

  private EmbeddingRequest(
      List<String> texts, boolean query, @Nullable Duration timeout, Cancellation cancellation) {
    this.texts = List.copyOf(texts);
    this.query = query;
    this.timeout = timeout;
    this.cancellation = requireNonNull(cancellation, "cancellation");
  }

  /** Asks for the vector of something to search for. */
  public static EmbeddingRequest ofQuery(String text) {
    return new EmbeddingRequest(List.of(text), true, null, new Cancellation());
  }

  /** Asks for the vectors of texts to be searched. There may be any number: models batch them. */
  public static EmbeddingRequest ofDocuments(List<String> texts) {
    return new EmbeddingRequest(texts, false, null, new Cancellation());
  }

  /** Bounds the whole request, all batches and retries included. Zero or less has run out. */
  public EmbeddingRequest withTimeout(Duration timeout) {
    return new EmbeddingRequest(texts, query, requireNonNull(timeout, "timeout"), cancellation);
  }

  /** Sets the signal that stops the request. */
  public EmbeddingRequest withCancellation(Cancellation cancellation) {
    return new EmbeddingRequest(texts, query, timeout, cancellation);
  }

  /** Replaces the texts and keeps the rest. */
  public EmbeddingRequest withTexts(List<String> texts) {
    return new EmbeddingRequest(texts, query, timeout, cancellation);
  }

  /** The texts, in the order of the vectors to come. */
  public List<String> texts() {
    return texts;
  }

  /** Whether the text is searched for, rather than searched. */
  public boolean isQuery() {
    return query;
  }

  /** How long the caller will wait, if it has a limit. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(timeout);
  }

  /** The signal that stops the request. */
  public Cancellation cancellation() {
    return cancellation;
  }
}
