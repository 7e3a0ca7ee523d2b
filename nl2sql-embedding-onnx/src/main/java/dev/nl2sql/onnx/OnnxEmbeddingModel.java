package dev.nl2sql.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtException;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.onnx.internal.HubNames;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * An embedding model that runs in this process, on the CPU. Vectors have unit length. Thread-safe;
 * build one, share it, and close it to free its native memory.
 *
 * <pre>{@code
 * OnnxEmbeddingModel model = OnnxEmbeddingModel.builder().hubModel("Xenova/all-MiniLM-L6-v2").build();
 * }</pre>
 *
 * <p>The network is used only to download a model named with {@link Builder#hubModel}, once. A
 * request's timeout and cancellation take effect between batches of about 1,000 tokens.
 */
public final class OnnxEmbeddingModel implements EmbeddingModel, AutoCloseable {
  private static final int BATCH_TOKENS = 1_024;
  private static final int FEWEST_TOKENS = 8;

  private final String name;
  private final String queryPrefix;
  private final String documentPrefix;
  private final Tokenizer tokenizer;
  private final Encoder encoder;

  // Freeing native memory that is in use would crash the JVM.
  private final ReadWriteLock use = new ReentrantReadWriteLock();
  private volatile boolean closed;

  private OnnxEmbeddingModel(Builder builder, ModelFolder folder) {
    Pooling pooling =
        builder.pooling != null ? builder.pooling : folder.pooling().orElse(Pooling.MEAN);
    int maxTokens = Math.max(FEWEST_TOKENS, Math.min(builder.maxTokens, folder.maxTokens()));
    this.queryPrefix = builder.queryPrefix != null ? builder.queryPrefix : folder.prefix("query");
    this.documentPrefix =
        builder.documentPrefix != null
            ? builder.documentPrefix
            : folder.prefix("document", "passage");
    String settings = pooling + "|" + maxTokens + "|" + queryPrefix + "|" + documentPrefix;
    this.name = "onnx-%08x-%08x".formatted(folder.checksum(), settings.hashCode());
    this.tokenizer = new Tokenizer(folder.tokenizer(), maxTokens);
    try {
      this.encoder = new Encoder(folder.graph(), pooling, builder.threads);
    } catch (OrtException | LinkageError e) {
      tokenizer.close();
      throw new ConfigurationException(
          "ONNX Runtime cannot load %s (%s); if the file is damaged, delete it and fetch it again."
              .formatted(folder.graph(), String.valueOf(e.getMessage()).strip()),
          e);
    } catch (RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }

  /** Starts a model, which needs a {@link Builder#hubModel} or a {@link Builder#folder}. */
  public static Builder builder() {
    return new Builder();
  }

  /** A digest of the weights, the tokenizer and the settings that shape the vectors. */
  @Override
  public String name() {
    return name;
  }

  @Override
  public String provider() {
    return "onnx";
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalStateException if the model has been closed
   */
  @Override
  public List<float[]> embed(EmbeddingRequest request) {
    use.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("The model has been closed");
      }
      Map<String, float[]> vectors = vectorsByText(request);
      return request.texts().stream().map(t -> requireNonNull(vectors.get(t)).clone()).toList();
    } catch (OrtException e) {
      throw new ModelException(Kind.REJECTED, "The ONNX model failed: " + e.getMessage(), e);
    } finally {
      use.readLock().unlock();
    }
  }

  private Map<String, float[]> vectorsByText(EmbeddingRequest request) throws OrtException {
    long startNanos = System.nanoTime();
    String prefix = request.isQuery() ? queryPrefix : documentPrefix;
    List<Map.Entry<String, long[]>> texts = new ArrayList<>();
    for (String text : new LinkedHashSet<>(request.texts())) {
      checkStillWanted(request, startNanos);
      texts.add(Map.entry(text, tokenizer.encode(prefix + text)));
    }
    // A batch is padded to its longest text, so like lengths go together.
    texts.sort(Comparator.comparingInt(text -> -text.getValue().length));
    Map<String, float[]> vectors = new HashMap<>();
    for (int done = 0; done < texts.size(); ) {
      checkStillWanted(request, startNanos);
      int size = BATCH_TOKENS / Math.max(1, texts.get(done).getValue().length);
      var batch = texts.subList(done, Math.min(texts.size(), done + size));
      for (float[] vector : encoder.encode(batch.stream().map(Map.Entry::getValue).toList())) {
        vectors.put(texts.get(done++).getKey(), vector);
      }
    }
    return vectors;
  }

  private void checkStillWanted(EmbeddingRequest request, long startNanos) {
    if (closed || request.cancellation().isCancelled() || Thread.currentThread().isInterrupted()) {
      throw new ModelException(Kind.CANCELLED, "The embedding was cancelled.");
    }
    Duration spent = Duration.ofNanos(System.nanoTime() - startNanos);
    if (request.timeout().filter(allowed -> spent.compareTo(allowed) >= 0).isPresent()) {
      throw new ModelException(
          Kind.TIMEOUT, "The embedding ran out of time; allow more, or use a smaller model.");
    }
  }

  /** Cancels the calls under way, waits for their current batch, and frees the model. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    use.writeLock().lock();
    try {
      tokenizer.close();
      encoder.close();
    } catch (OrtException e) {
      throw new IllegalStateException("ONNX Runtime could not free the model", e);
    } finally {
      use.writeLock().unlock();
    }
  }

  @Override
  public String toString() {
    return "OnnxEmbeddingModel[" + name + "]";
  }

  /** Builds an {@link OnnxEmbeddingModel}. Not thread-safe. */
  public static final class Builder {
    private @Nullable String hubModel;
    private @Nullable Path folder;
    private @Nullable Path hubCache;
    private List<String> graphs = ModelFolder.GRAPHS;
    private @Nullable Pooling pooling;
    private @Nullable String queryPrefix;
    private @Nullable String documentPrefix;
    private int maxTokens = Integer.MAX_VALUE;
    private int threads = Math.min(4, Runtime.getRuntime().availableProcessors());
    private Map<String, String> environment = System.getenv();

    private Builder() {}

    /**
     * Uses a model on Hugging Face, which {@link #build} downloads unless it is in the cache.
     * {@code HF_ENDPOINT}, {@code HF_TOKEN} and {@code HF_HUB_OFFLINE} are honoured.
     *
     * @throws IllegalArgumentException if the name is not of the form {@code owner/model}
     */
    public Builder hubModel(String name) {
      if (!HubNames.isName(name)) {
        throw new IllegalArgumentException("A hub model is named like owner/model: " + name);
      }
      this.hubModel = name;
      return this;
    }

    /** Uses a folder with an ONNX file and {@code tokenizer.json}. Nothing is downloaded. */
    public Builder folder(Path folder) {
      this.folder = requireNonNull(folder, "folder");
      return this;
    }

    /** Sets where hub models are kept; {@code ~/.cache/nl2sql/onnx} by default. */
    public Builder hubCache(Path folder) {
      this.hubCache = requireNonNull(folder, "folder");
      return this;
    }

    /**
     * Names the ONNX file within the model. The default is {@code model_quantized.onnx}, else
     * {@code model.onnx}, at the top or under {@code onnx/}.
     *
     * @throws IllegalArgumentException if the path leaves the model's folder
     */
    public Builder file(String path) {
      if (!path.matches("\\w[\\w.-]*(/\\w[\\w.-]*)*")) {
        throw new IllegalArgumentException("Not a path within a model's folder: " + path);
      }
      this.graphs = List.of(path);
      return this;
    }

    /** Sets the pooling; by default the model's {@code 1_Pooling/config.json}, else the mean. */
    public Builder pooling(Pooling pooling) {
      this.pooling = requireNonNull(pooling, "pooling");
      return this;
    }

    /**
     * Sets what models such as E5 expect before queries and documents; by default the prompts in
     * the model's {@code config_sentence_transformers.json}, else nothing.
     */
    public Builder prefixes(String query, String document) {
      this.queryPrefix = requireNonNull(query, "query");
      this.documentPrefix = requireNonNull(document, "document");
      return this;
    }

    /**
     * Cuts texts shorter than the model does, which is at its own limit and at most 512 tokens.
     *
     * @throws IllegalArgumentException if {@code tokens} is less than 8
     */
    public Builder maxTokens(int tokens) {
      if (tokens < FEWEST_TOKENS) {
        throw new IllegalArgumentException("maxTokens must be at least 8: " + tokens);
      }
      this.maxTokens = tokens;
      return this;
    }

    /**
     * Sets the threads that compute a batch; by default one a processor, and at most 4.
     *
     * @throws IllegalArgumentException if {@code threads} is not positive
     */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IllegalArgumentException("threads must be positive: " + threads);
      }
      this.threads = threads;
      return this;
    }

    /** Takes the hub's and the cache's variables from here instead of from the process. */
    public Builder environment(Map<String, String> environment) {
      this.environment = Map.copyOf(environment);
      return this;
    }

    /**
     * Loads the model, downloading it first if need be.
     *
     * @throws ConfigurationException if it cannot be had or cannot be run
     */
    public OnnxEmbeddingModel build() {
      return new OnnxEmbeddingModel(this, new ModelFolder(location(), graphs));
    }

    private Path location() {
      if (folder != null && hubModel == null) {
        return folder;
      }
      if (hubModel != null && folder == null) {
        var hub = new ModelHub(environment);
        return hub.fetch(hubModel, graphs, hubCache != null ? hubCache : hub.defaultCache());
      }
      throw new ConfigurationException("Call either hubModel(...) or folder(...) on the builder.");
    }
  }
}
