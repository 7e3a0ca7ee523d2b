package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.ChatFormat;
import dev.nl2sql.http.internal.ProviderError;
import dev.nl2sql.http.internal.ReplyAssembler;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.openai.OpenAiModel.JsonMode;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The parts of a request that providers disagree about.
 *
 * @param limitFieldIsSettled whether the other name for the token limit has been tried already
 */
record ChatParameters(
    OptionalDouble temperature,
    JsonMode jsonMode,
    String limitField,
    boolean limitFieldIsSettled,
    boolean asksForStreamUsage)
    implements ChatFormat {
  private static final Pattern TEMPERATURE = Pattern.compile("temperature");
  private static final Pattern FORMAT =
      Pattern.compile("response[_ ]?(format|mime)|json[_ ](object|schema|mode)|structured output");
  private static final Pattern STREAM_USAGE = Pattern.compile("stream_options|include_usage");
  private static final Pattern UNKNOWN =
      Pattern.compile("unsupported|not supported|unrecognized|unknown|not permitted|not allowed");

  static ChatParameters initial(Address address, JsonMode jsonMode) {
    // Ollama ignores the newer name without a word, so only OpenAI gets it unasked.
    String limitField = address.isOpenAi() ? "max_completion_tokens" : "max_tokens";
    return new ChatParameters(OptionalDouble.of(0), jsonMode, limitField, false, true);
  }

  @Override
  public ObjectNode write(ModelRequest request, boolean streamed) {
    ObjectNode body = ChatRequestWriter.write(request, this);
    if (streamed && asksForStreamUsage) {
      body.putObject("stream_options").put("include_usage", true);
    }
    return body;
  }

  @Override
  public Optional<ModelReply> read(JsonNode body) {
    return ChatReplyReader.read(body);
  }

  @Override
  public ReplyAssembler newAssembler(Consumer<String> text) {
    return new ChunkAssembler(text);
  }

  @Override
  public Optional<ChatFormat> adaptedTo(
      ProviderError error, ObjectNode sent, Predicate<String> fixed) {
    Predicate<String> negotiable = field -> sent.has(field) && !fixed.test(field);
    if (negotiable.test(limitField)
        && !limitFieldIsSettled
        && error.objectsTo(Pattern.compile(limitField))
        && error.objectsTo(UNKNOWN)) {
      String other = limitField.equals("max_tokens") ? "max_completion_tokens" : "max_tokens";
      return Optional.of(
          new ChatParameters(temperature, jsonMode, other, true, asksForStreamUsage));
    }
    if (negotiable.test("temperature") && error.objectsTo(TEMPERATURE)) {
      return Optional.of(
          new ChatParameters(
              OptionalDouble.empty(),
              jsonMode,
              limitField,
              limitFieldIsSettled,
              asksForStreamUsage));
    }
    if (negotiable.test("response_format") && error.objectsTo(FORMAT)) {
      JsonMode weaker =
          sent.path("response_format").has("json_schema") ? JsonMode.OBJECT : JsonMode.OFF;
      return Optional.of(
          new ChatParameters(
              temperature, weaker, limitField, limitFieldIsSettled, asksForStreamUsage));
    }
    if (negotiable.test("stream_options") && error.objectsTo(STREAM_USAGE)) {
      return Optional.of(
          new ChatParameters(temperature, jsonMode, limitField, limitFieldIsSettled, false));
    }
    return Optional.empty();
  }
}
