package dev.nl2sql.examples;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.exception.TimeoutException;
import dev.langchain4j.exception.UnresolvedModelServerException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts a LangChain4j {@link ChatModel} behind the {@link LanguageModel} SPI. A deadline or a
 * cancellation interrupts the call. It does not stream, and leaves JSON to the prompt, since not
 * every provider takes a response format. A model that wants its thinking back in a tool loop also
 * needs that kept in {@link Message#providerData()}.
 */
public final class LangChain4jModel implements LanguageModel {
  private final ChatModel model;

  public LangChain4jModel(ChatModel model) {
    this.model = model;
  }

  @Override
  public ModelReply complete(ModelRequest request) {
    ChatRequest.Builder chat =
        ChatRequest.builder()
            .messages(messages(request.messages()))
            .toolSpecifications(request.tools().stream().map(LangChain4jModel::tool).toList());
    request.maxOutputTokens().ifPresent(chat::maxOutputTokens);
    try {
      return reply(model.chat(chat.build()));
    } catch (RuntimeException e) {
      // The provider's own words may quote the key, so they stay in the cause.
      throw new ModelException(kind(e), "The model failed: " + e.getClass().getSimpleName(), e);
    }
  }

  @Override
  public String name() {
    return requireNonNullElse(model.defaultRequestParameters().modelName(), "");
  }

  private static List<ChatMessage> messages(List<Message> messages) {
    // Some providers want a result to name its tool, and not only its call.
    Map<String, String> toolOfCall = new HashMap<>();
    List<ChatMessage> converted = new ArrayList<>();
    for (Message message : messages) {
      message.toolCalls().forEach(call -> toolOfCall.put(call.id(), call.name()));
      String text = message.text();
      converted.add(
          switch (message.role()) {
            case SYSTEM -> SystemMessage.from(text);
            case USER -> UserMessage.from(text);
            case ASSISTANT ->
                AiMessage.builder()
                    .text(text.isEmpty() ? null : text)
                    .toolExecutionRequests(
                        message.toolCalls().stream().map(LangChain4jModel::call).toList())
                    .build();
            case TOOL ->
                ToolExecutionResultMessage.from(
                    message.toolCallId(), toolOfCall.get(message.toolCallId()), text);
          });
    }
    return converted;
  }

  private static ToolSpecification tool(Tool tool) {
    return ToolSpecification.fromJson(
        JsonNodeFactory.instance
            .objectNode()
            .put("name", tool.name())
            .put("description", tool.description())
            .putRawValue("parameters", new RawValue(tool.parameters()))
            .toString());
  }

  private static ToolExecutionRequest call(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(call.name())
        .arguments(call.arguments())
        .build();
  }

  private static ModelReply reply(ChatResponse response) {
    AiMessage said = response.aiMessage();
    List<ToolCall> calls = new ArrayList<>();
    for (ToolExecutionRequest call : said.toolExecutionRequests()) {
      String id = requireNonNullElse(call.id(), "call-" + calls.size());
      calls.add(new ToolCall(id, call.name(), requireNonNullElse(call.arguments(), "{}")));
    }
    TokenUsage usage = requireNonNullElse(response.tokenUsage(), new TokenUsage());
    ModelReply reply =
        ModelReply.of(Message.assistant(requireNonNullElse(said.text(), "")).withToolCalls(calls))
            .withTokens(
                requireNonNullElse(usage.inputTokenCount(), 0),
                requireNonNullElse(usage.outputTokenCount(), 0));
    // SQL that was cut off may look whole; only this keeps it from being run.
    return switch (requireNonNullElse(response.finishReason(), FinishReason.STOP)) {
      case LENGTH -> reply.withFinishReason(ModelReply.FinishReason.LENGTH);
      case CONTENT_FILTER -> reply.withFinishReason(ModelReply.FinishReason.FILTERED);
      default -> reply;
    };
  }

  /** The kind becomes the answer's problem code, and decides whether a standby takes over. */
  private static ModelException.Kind kind(RuntimeException failure) {
    if (failure instanceof AuthenticationException) {
      return ModelException.Kind.CREDENTIALS;
    }
    if (failure instanceof TimeoutException) {
      return ModelException.Kind.TIMEOUT;
    }
    return failure instanceof NonRetriableException
            && !(failure instanceof UnresolvedModelServerException)
        ? ModelException.Kind.REJECTED
        : ModelException.Kind.UNAVAILABLE;
  }
}
