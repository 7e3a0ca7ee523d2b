package dev.nl2sql.eval.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.ToolCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A prompt with what the model replied, or how it failed. */
public record ModelCall(
    String purpose, String prompt, Optional<ModelReply> reply, Optional<ModelException> failure) {
  private static final Pattern PLACEHOLDER = Pattern.compile("Pii[A-Z][a-z]+\\d{6}");

  public static ModelCall replied(ModelRequest request, ModelReply reply) {
    return new ModelCall(
        request.purpose(), promptOf(request), Optional.of(reply), Optional.empty());
  }

  public static ModelCall failed(ModelRequest request, ModelException failure) {
    return new ModelCall(
        request.purpose(), promptOf(request), Optional.empty(), Optional.of(failure));
  }

  /** All of a request that bears on its reply, as text that people can compare. */
  public static String promptOf(ModelRequest request) {
    StringJoiner text = new StringJoiner("\n");
    for (Message message : request.messages()) {
      text.add("[" + message.role().name().toLowerCase(Locale.ROOT) + "]").add(message.text());
      message
          .toolCalls()
          .forEach(call -> text.add("[call] " + call.name() + " " + call.arguments()));
    }
    request
        .tools()
        .forEach(
            tool ->
                text.add(
                    "[tool] " + tool.name() + " " + tool.description() + " " + tool.parameters()));
    if (request.wantsJson()) {
      text.add("[json] " + request.jsonSchema().orElse(""));
    }
    return text.toString();
  }

  /** Returns a prompt with its placeholders, which differ in every run, numbered in their order. */
  public static String comparable(String prompt) {
    List<String> order = placeholders(prompt);
    return PLACEHOLDER.matcher(prompt).replaceAll(found -> "Pii#" + order.indexOf(found.group()));
  }

  /** Returns this call as it would have been with the placeholders of another run's prompt. */
  public ModelCall withPlaceholdersOf(String other) {
    List<String> before = placeholders(prompt);
    List<String> now = placeholders(other);
    UnaryOperator<String> renamed =
        text ->
            PLACEHOLDER
                .matcher(text)
                .replaceAll(
                    found -> {
                      int index = before.indexOf(found.group());
                      return index >= 0 && index < now.size() ? now.get(index) : found.group();
                    });
    return before.isEmpty()
        ? this
        : new ModelCall(purpose, other, reply.map(said -> changed(said, renamed)), failure);
  }

  private static List<String> placeholders(String text) {
    return PLACEHOLDER.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  private static ModelReply changed(ModelReply said, UnaryOperator<String> change) {
    List<ToolCall> toolCalls =
        said.message().toolCalls().stream()
            .map(call -> new ToolCall(call.id(), call.name(), change.apply(call.arguments())))
            .toList();
    return ModelReply.of(Message.assistant(change.apply(said.text())).withToolCalls(toolCalls))
        .withFinishReason(said.finishReason())
        .withTokens(said.inputTokens(), said.outputTokens());
  }

  /** Does again what the model did. */
  public ModelReply repeat() {
    if (failure.isPresent()) {
      throw new ModelException(failure.get().kind(), String.valueOf(failure.get().getMessage()));
    }
    return reply.orElseThrow();
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.mapper().createObjectNode().put("purpose", purpose).put("prompt", prompt);
    failure.ifPresent(e -> json.put("failure", e.kind().name()).put("reply", e.getMessage()));
    reply.ifPresent(
        said -> {
          json.put("reply", said.text())
              .put("finishReason", said.finishReason().name())
              .put("inputTokens", said.inputTokens())
              .put("outputTokens", said.outputTokens());
          for (ToolCall call : said.message().toolCalls()) {
            json.withArrayProperty("toolCalls")
                .addObject()
                .put("id", call.id())
                .put("name", call.name())
                .put("arguments", call.arguments());
          }
        });
    return json;
  }

  static ModelCall fromJson(JsonNode json) {
    String purpose = json.path("purpose").asText();
    String prompt = json.required("prompt").asText();
    String text = json.required("reply").asText();
    if (json.has("failure")) {
      ModelException.Kind kind = ModelException.Kind.valueOf(json.path("failure").asText());
      return new ModelCall(
          purpose, prompt, Optional.empty(), Optional.of(new ModelException(kind, text)));
    }
    List<ToolCall> toolCalls =
        json.path("toolCalls")
            .valueStream()
            .map(
                call ->
                    new ToolCall(
                        call.path("id").asText(),
                        call.path("name").asText(),
                        call.path("arguments").asText()))
            .toList();
    ModelReply reply =
        ModelReply.of(Message.assistant(text).withToolCalls(toolCalls))
            .withFinishReason(
                ModelReply.FinishReason.valueOf(json.required("finishReason").asText()))
            .withTokens(json.path("inputTokens").asLong(), json.path("outputTokens").asLong());
    return new ModelCall(purpose, prompt, Optional.of(reply), Optional.empty());
  }
}
