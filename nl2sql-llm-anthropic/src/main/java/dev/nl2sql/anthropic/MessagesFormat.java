package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.ChatFormat;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.http.internal.JsonReminder;
import dev.nl2sql.http.internal.ProviderError;
import dev.nl2sql.http.internal.ReplyAssembler;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The Messages API, less what one server has refused.
 *
 * @param ceiling the most output tokens that the model allows, as far as is known
 * @param refusedSchemas the hash codes of schemas that it could not enforce, though it can others
 */
record MessagesFormat(
    PromptCache cache, Set<Concession> concessions, int ceiling, Set<Integer> refusedSchemas)
    implements ChatFormat {
  enum Concession {
    NO_TEMPERATURE,
    NO_SCHEMAS,
    /** For one request: its thinking blocks come from another model or another prompt. */
    NO_THINKING,
    /** For one request: its prompt leaves no room for a reply of the usual length. */
    SHORT_REPLY
  }

  private static final int USUAL_REPLY = 8_192;
  private static final int SHORT_REPLY = 1_024;
  private static final int MAX_REFUSED_SCHEMAS = 64;

  private static final Pattern TEMPERATURE = Pattern.compile("temperature");
  private static final Pattern CACHE = Pattern.compile("cache_control|prompt caching|\\bttl\\b");
  private static final Pattern LIFETIME = Pattern.compile("\\bttl\\b");
  private static final Pattern SCHEMA = Pattern.compile("(?<!input_)schema|grammar");
  private static final Pattern FORMAT =
      Pattern.compile("output[_ ](config(?!\\.effort)|format)|structured output");
  private static final Pattern THINKING = Pattern.compile("signature|thinking`? blocks?");
  private static final Pattern LIMIT = Pattern.compile("max_(completion_)?tokens|output tokens");
  private static final Pattern CEILING =
      Pattern.compile("(?:max_tokens: \\d+ > |exceeds the model limit of )([1-9]\\d{0,8})\\b");

  static MessagesFormat initial(PromptCache cache, boolean structuredOutput) {
    Set<Concession> concessions = structuredOutput ? Set.of() : Set.of(Concession.NO_SCHEMAS);
    return new MessagesFormat(cache, concessions, Integer.MAX_VALUE, Set.of());
  }

  @Override
  public ObjectNode write(ModelRequest request, boolean streamed) {
    int usual = concessions.contains(Concession.SHORT_REPLY) ? SHORT_REPLY : USUAL_REPLY;
    ObjectNode body = Json.object();
    body.put("max_tokens", Math.min(ceiling, request.maxOutputTokens().orElse(usual)));
    if (!concessions.contains(Concession.NO_TEMPERATURE)) {
      body.put("temperature", 0);
    }
    Optional<ObjectNode> schema =
        request
            .jsonSchema()
            .filter(unused -> !concessions.contains(Concession.NO_SCHEMAS))
            .flatMap(text -> OutputSchema.enforceable(Json.schema(text, "the reply")))
            .filter(node -> !refusedSchemas.contains(node.hashCode()));
    schema.ifPresent(
        node ->
            body.putObject("output_config")
                .putObject("format")
                .put("type", "json_schema")
                .set("schema", node));
    // Also with a schema: servers other than Anthropic's may ignore it without a word.
    List<Message> messages =
        request.wantsJson() ? JsonReminder.addedTo(request.messages()) : request.messages();
    new PromptWriter(body, cache, !concessions.contains(Concession.NO_THINKING))
        .write(request.tools(), messages);
    return body;
  }

  @Override
  public Optional<ModelReply> read(JsonNode body) {
    return MessageReader.read(body);
  }

  @Override
  public ReplyAssembler newAssembler(Consumer<String> text) {
    return new EventAssembler(text);
  }

  @Override
  public Optional<ChatFormat> adaptedTo(
      ProviderError error, ObjectNode sent, Predicate<String> fixed) {
    if (sent.has("temperature") && !fixed.test("temperature") && error.objectsTo(TEMPERATURE)) {
      return conceding(Concession.NO_TEMPERATURE);
    }
    if (cache != PromptCache.OFF && error.objectsTo(CACHE)) {
      boolean shorter = cache == PromptCache.ONE_HOUR && error.objectsTo(LIFETIME);
      PromptCache less = shorter ? PromptCache.FIVE_MINUTES : PromptCache.OFF;
      return Optional.of(new MessagesFormat(less, concessions, ceiling, refusedSchemas));
    }
    JsonNode schema = sent.at("/output_config/format/schema");
    if (schema.isObject() && error.objectsTo(SCHEMA)) {
      return refusing(schema);
    }
    if (schema.isObject() && error.objectsTo(FORMAT)) {
      return conceding(Concession.NO_SCHEMAS);
    }
    if (ThinkingBlocks.areIn(sent.path("messages")) && error.objectsTo(THINKING)) {
      return conceding(Concession.NO_THINKING);
    }
    return fixed.test("max_tokens")
        ? Optional.empty()
        : withLowerLimit(error, sent.path("max_tokens").asInt());
  }

  private Optional<ChatFormat> withLowerLimit(ProviderError error, int sent) {
    int allowed = error.find(CEILING).map(Integer::parseInt).orElse(sent);
    if (allowed < sent) {
      return Optional.of(new MessagesFormat(cache, concessions, allowed, refusedSchemas));
    }
    return sent == USUAL_REPLY && error.overflowsWith(LIMIT)
        ? conceding(Concession.SHORT_REPLY)
        : Optional.empty();
  }

  private Optional<ChatFormat> refusing(JsonNode schema) {
    if (refusedSchemas.size() >= MAX_REFUSED_SCHEMAS) {
      return conceding(Concession.NO_SCHEMAS);
    }
    Set<Integer> refused = new HashSet<>(refusedSchemas);
    refused.add(schema.hashCode());
    return Optional.of(new MessagesFormat(cache, concessions, ceiling, Set.copyOf(refused)));
  }

  private Optional<ChatFormat> conceding(Concession concession) {
    Set<Concession> more = EnumSet.of(concession);
    more.addAll(concessions);
    return concessions.contains(concession)
        ? Optional.empty()
        : Optional.of(new MessagesFormat(cache, Set.copyOf(more), ceiling, refusedSchemas));
  }

  @Override
  public ChatFormat forLaterRequests() {
    Set<Concession> lasting = new HashSet<>(concessions);
    lasting.remove(Concession.NO_THINKING);
    lasting.remove(Concession.SHORT_REPLY);
    return new MessagesFormat(cache, Set.copyOf(lasting), ceiling, refusedSchemas);
  }
}
