package dev.nl2sql.opentelemetry;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ToolCall;
import java.util.List;

/** Writes prompts and replies as the JSON of the conventions. */
final class Messages {
  private Messages() {}

  static String input(List<Message> messages) {
    ArrayNode all = JsonNodeFactory.instance.arrayNode();
    messages.forEach(message -> write(message, all.addObject()));
    return all.toString();
  }

  static String output(ModelReply reply) {
    ArrayNode all = JsonNodeFactory.instance.arrayNode();
    write(reply.message(), all.addObject().put("finish_reason", finishReason(reply)));
    return all.toString();
  }

  static String finishReason(ModelReply reply) {
    return switch (reply.finishReason()) {
      case FILTERED -> "content_filter";
      case TOOL_CALLS -> "tool_call";
      default -> Keys.label(reply.finishReason());
    };
  }

  private static void write(Message message, ObjectNode into) {
    ArrayNode parts = into.put("role", Keys.label(message.role())).putArray("parts");
    if (message.role() == Message.Role.TOOL) {
      parts
          .addObject()
          .put("type", "tool_call_response")
          .put("id", message.toolCallId())
          .put("response", message.text());
    } else if (!message.text().isEmpty()) {
      parts.addObject().put("type", "text").put("content", message.text());
    }
    for (ToolCall call : message.toolCalls()) {
      parts
          .addObject()
          .put("type", "tool_call")
          .put("id", call.id())
          .put("name", call.name())
          .put("arguments", call.arguments());
    }
  }
}
