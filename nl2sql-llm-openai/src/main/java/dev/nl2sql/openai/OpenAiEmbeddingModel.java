package dev.nl2sql.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.ApiClient;
import dev.nl2sql.http.internal.ClientSettings;
import dev.nl2sql.http.internal.Deadline;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.ProviderError;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An embedding model behind an OpenAI-compatible endpoint. Thread-safe; build one and share it.
 *
 * <p>Texts go in batches that the provider accepts, each distinct text once. Only the first 8,000
 * bytes of a text are sent, and a blank text is sent as a placeholder, since providers refuse it.
 */
public final class OpenAiEmbeddingModel implements EmbeddingModel, AutoCloseable {
  // A token is at least a byte, so these keep within 8,192 tokens a text and 300,000 a request.
  private static final int MAX_TEXT_BYTES = 8_000;
  private static final int MAX_BATCH_BYTES = 290_000;
  private static final long MAX_REPLY_BYTES = 192 << 20;
  private static final String BLANK = "(empty)";
  private static final Pattern BATCH_TOO_LARGE =
      Pattern.compile("batch|too many (inputs|texts)|(inputs|tokens) per request");

  private final ApiClient client;
  private final String name;
  private final String provider;
  private final String queryPrefix;
  private final String documentPrefix;
  private final VectorCache cache;
  private final AtomicInteger batchSize;
  private final AtomicInteger dimensions = new AtomicInteger();

  private OpenAiEmbeddingModel(Builder builder) {
    Address address = builder.server.address(builder.settings.model());
    this.client =
        builder.settings.client(
            address.base(), "embeddings", builder.server.key(address), MAX_REPLY_BYTES);
    this.queryPrefix = builder.queryPrefix;
    this.documentPrefix = builder.documentPrefix;
    this.cache = new VectorCache(builder.cacheSize);
    this.provider = address.provider();
    this.batchSize = new AtomicInteger(builder.batchSize.orElse(usualBatchSize(address)));
    String settings = String.join("|", client.extraFields(), queryPrefix, documentPrefix);
    this.name =
        "%s@%s#%08x"
            .formatted(client.endpoint().model(), address.base().host(), settings.hashCode());
  }

  /** Starts a model. Only its name is required; the key and URL default to the environment. */
  public static Builder builder() {
    return new Builder();
  }

  private static int usualBatchSize(Address address) {
    if (address.base().host().endsWith(".aliyuncs.com")) {
      return 10;
    }
    return address.isOpenAi() ? 256 : 100;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String provider() {
    return provider;
  }

  @Override
  public List<float[]> embed(EmbeddingRequest request) {
    Optional<Deadline> overall = request.timeout().map(Deadline::new);
    String prefix = request.isQuery() ? queryPrefix : documentPrefix;
    List<String> inputs = request.texts().stream().map(text -> input(prefix, text)).toList();
    Map<String, float[]> found = new HashMap<>();
    List<String> missing = new ArrayList<>();
    for (String input : new LinkedHashSet<>(inputs)) {
      cache.get(input).ifPresentOrElse(v -> found.put(input, v), () -> missing.add(input));
    }
    for (int done = 0; done < missing.size(); ) {
      List<String> batch = nextBatch(missing.subList(done, missing.size()));
      List<float[]> vectors = fetch(batch, overall, request);
      for (int i = 0; i < vectors.size(); i++) {
        found.put(batch.get(i), vectors.get(i));
        cache.put(batch.get(i), vectors.get(i));
      }
      done += vectors.size();
    }
    return inputs.stream().map(input -> requireNonNull(found.get(input)).clone()).toList();
  }

  private static String input(String prefix, String text) {
    ByteBuffer bytes = ByteBuffer.allocate(MAX_TEXT_BYTES);
    // The encoder stops before the first character that does not fit whole.
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(CharBuffer.wrap(prefix + (text.isBlank() ? BLANK : text.strip())), bytes, true);
    return UTF_8.decode(bytes.flip()).toString();
  }

  private List<String> nextBatch(List<String> waiting) {
    int most = Math.min(waiting.size(), batchSize.get());
    int bytes = 0;
    for (int i = 0; i < most; i++) {
      bytes += waiting.get(i).getBytes(UTF_8).length;
      if (bytes > MAX_BATCH_BYTES) {
        return waiting.subList(0, i);
      }
    }
    return waiting.subList(0, most);
  }

  /** Returns no vectors if the batch was too large; the next one will be smaller. */
  private List<float[]> fetch(
      List<String> batch, Optional<Deadline> overall, EmbeddingRequest request) {
    ObjectNode body = Json.object();
    body.set("input", Json.of(batch));
    Deadline deadline = client.deadline(overall.map(Deadline::remaining));
    ApiClient.Outcome outcome = client.post(body, deadline, request.cancellation());
    if (outcome.error().isPresent()) {
      ProviderError error = outcome.error().get();
      if (batch.size() == 1 || !error.objectsTo(BATCH_TOO_LARGE)) {
        throw error.toException(client.endpoint());
      }
      batchSize.accumulateAndGet(batch.size() / 2, Math::min);
      return List.of();
    }
    List<float[]> vectors =
        EmbeddingReplyReader.read(outcome.body(), batch.size())
            .orElseThrow(() -> client.unusable("something other than one vector for each text"));
    dimensions.compareAndSet(0, vectors.get(0).length);
    if (vectors.stream().anyMatch(vector -> vector.length != dimensions.get())) {
      throw client.unusable("vectors of different lengths");
    }
    return vectors;
  }

  /** Cancels the calls under way, and releases the connections and threads. */
  @Override
  public void close() {
    client.close();
  }

  @Override
  public String toString() {
    return "OpenAiEmbeddingModel[" + client.endpoint().model() + " at " + client.endpoint() + "]";
  }

  /** Builds an {@link OpenAiEmbeddingModel}. Not thread-safe. */
  public static final class Builder {
    private final ClientSettings settings = new ClientSettings(Protocol.OPENAI);
    private final Server server = Server.forEmbeddings();
    private OptionalInt batchSize = OptionalInt.empty();
    private int cacheSize = 2_000;
    private String queryPrefix = "";
    private String documentPrefix = "";

    private Builder() {}

    /** Names the model, or on Azure the deployment. Required. */
    public Builder model(String model) {
      settings.model(model);
      return this;
    }

    /**
     * Sets the URL that {@code /embeddings} is appended to. The default is {@code
     * NL2SQL_EMBEDDING_BASE_URL}, else {@code OPENAI_BASE_URL}, else {@code AZURE_OPENAI_ENDPOINT},
     * else OpenAI's own.
     */
    public Builder baseUrl(String baseUrl) {
      server.baseUrl(baseUrl);
      return this;
    }

    /** Uses the v1 API of an Azure resource, such as {@code https://shop.openai.azure.com}. */
    public Builder azure(String endpoint) {
      server.azure(endpoint, null);
      return this;
    }

    /** Uses a dated API of an Azure resource, with a version such as {@code 2024-10-21}. */
    public Builder azure(String endpoint, String apiVersion) {
      server.azure(endpoint, apiVersion.strip());
      return this;
    }

    /**
     * Sets the key; "" sends none. The default is {@code OPENAI_API_KEY}, or for Azure {@code
     * AZURE_OPENAI_API_KEY}. Unless a URL is set here, {@code NL2SQL_EMBEDDING_API_KEY} comes
     * first, and is the only one that a server named by {@code NL2SQL_EMBEDDING_BASE_URL} gets.
     * White space around it is dropped.
     */
    public Builder apiKey(String apiKey) {
      server.apiKey(apiKey);
      return this;
    }

    /**
     * Sends a header with each request. Its value is kept as secret as the key.
     *
     * @throws IllegalArgumentException if HTTP cannot carry the name or the value
     */
    public Builder header(String name, String value) {
      settings.header(name, value);
      return this;
    }

    /**
     * Adds a provider's own field, such as {@code input_type}, to each request. It replaces a field
     * of that name that the client would send, and null leaves that field out.
     *
     * @param value a string, number or boolean, or a list or map of them
     * @throws IllegalArgumentException if the field would replace the model or the input
     */
    public Builder extraBody(String field, @Nullable Object value) {
      settings.extraBody(field, value);
      return this;
    }

    /**
     * Bounds one batch, retries included; two minutes by default. A request's own timeout can only
     * shorten it.
     *
     * @throws IllegalArgumentException if {@code timeout} is not positive
     */
    public Builder timeout(Duration timeout) {
      settings.timeout(timeout);
      return this;
    }

    /**
     * Sets how often a call is repeated after a failure that may pass; 2 by default.
     *
     * @throws IllegalArgumentException if {@code maxRetries} is negative
     */
    public Builder maxRetries(int maxRetries) {
      settings.maxRetries(maxRetries);
      return this;
    }

    /** Takes the default URL and key from these variables instead of the process's. */
    public Builder environment(Map<String, String> environment) {
      server.environment(environment);
      return this;
    }

    /**
     * Asks for shorter vectors, from a model that can give them.
     *
     * @throws IllegalArgumentException if {@code dimensions} is not positive
     */
    public Builder dimensions(int dimensions) {
      if (dimensions < 1) {
        throw new IllegalArgumentException("dimensions must be positive: " + dimensions);
      }
      return extraBody("dimensions", dimensions);
    }

    /**
     * Caps the texts in a request: by default 256 for OpenAI and Azure, 10 for DashScope and 100
     * for others. It is halved whenever the provider says that a batch is too large.
     *
     * @throws IllegalArgumentException if {@code texts} is not from 1 to 2,048
     */
    public Builder batchSize(int texts) {
      if (texts < 1 || texts > 2_048) {
        throw new IllegalArgumentException("batchSize must be from 1 to 2048: " + texts);
      }
      this.batchSize = OptionalInt.of(texts);
      return this;
    }

    /**
     * Sets how many recent vectors are kept in memory; 2,000 by default, 0 for none.
     *
     * @throws IllegalArgumentException if {@code vectors} is negative
     */
    public Builder cacheSize(int vectors) {
      if (vectors < 0) {
        throw new IllegalArgumentException("cacheSize must not be negative: " + vectors);
      }
      this.cacheSize = vectors;
      return this;
    }

    /** Sets what models such as E5 expect before queries and documents; nothing by default. */
    public Builder prefixes(String query, String document) {
      this.queryPrefix = requireNonNull(query, "query");
      this.documentPrefix = requireNonNull(document, "document");
      return this;
    }

    /**
     * Builds the model, without contacting the server.
     *
     * @throws dev.nl2sql.ConfigurationException if the name, URL or key is missing or malformed
     */
    public OpenAiEmbeddingModel build() {
      return new OpenAiEmbeddingModel(this);
    }
  }
}
