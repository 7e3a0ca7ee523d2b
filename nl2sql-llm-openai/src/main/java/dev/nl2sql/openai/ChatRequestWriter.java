package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.http.internal.JsonReminder;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import dev.nl2sql.openai.OpenAiModel.JsonMode;
import java.util.Locale;
import java.util.Optional;

/** Writes the body of a chat completion request. What is unset is left out. */
final class ChatRequestWriter {
  private ChatRequestWriter() {}

  static ObjectNode write(ModelRequest request, ChatParameters parameters) {
    ObjectNode body = Json.object();
    Optional<ObjectNode> format = responseFormat(request, parameters.jsonMode());
    ArrayNode messages = body.putArray("messages");
    // OpenAI and DashScope refuse JSON mode unless the prompt has the word in it.
    for (Message message :
        format.isPresent() ? JsonReminder.addedTo(request.messages()) : request.messages()) {
      messages.add(message(message, !request.tools().isEmpty()));
    }
    for (Tool tool : request.tools()) {
      body.withArrayProperty("tools")
          .addObject()
          .put("type", "function")
          .putObject("function")
          .put("name", tool.name())
          .put("description", tool.description())
          .set("parameters", Json.schema(tool.parameters(), "tool " + tool.name()));
    }
    format.ifPresent(value -> body.set("response_format", value));
    parameters.temperature().ifPresent(value -> body.put("temperature", value));
    request.maxOutputTokens().ifPresent(value -> body.put(parameters.limitField(), value));
    return body;
  }

  private static ObjectNode message(Message message, boolean inToolLoop) {
    ObjectNode node = Json.object().put("role", message.role().name().toLowerCase(Locale.ROOT));
    node.put("content", message.text());
    if (message.role() == Message.Role.TOOL) {
      node.put("tool_call_id", message.toolCallId());
    }
    for (ToolCall call : message.toolCalls()) {
      ObjectNode entry = node.withArrayProperty("tool_calls").addObject();
      entry.put("id", call.id()).put("type", "function");
      entry.putObject("function").put("name", call.name()).put("arguments", call.arguments());
      ProviderData.restore(message.providerData(), ProviderData.ofCall(call.id()), entry);
    }
    if (inToolLoop || !message.toolCalls().isEmpty()) {
      ProviderData.restore(message.providerData(), ProviderData.MESSAGE, node);
    }
    return node;
  }

  private static Optional<ObjectNode> responseFormat(ModelRequest request, JsonMode mode) {
    // Some providers refuse a format together with tools, and others then never call one.
    if (!request.wantsJson() || mode == JsonMode.OFF || !request.tools().isEmpty()) {
      return Optional.empty();
    }
    if (mode == JsonMode.OBJECT || request.jsonSchema().isEmpty()) {
      return Optional.of(Json.object().put("type", "json_object"));
    }
    JsonNode schema = Json.schema(request.jsonSchema().get(), "the reply");
    ObjectNode format = Json.object().put("type", "json_schema");
    format
        .putObject("json_schema")
        .put("name", "reply")
        .put("strict", StrictSchema.accepts(schema))
        .set("schema", schema);
    return Optional.of(format);
  }
}
