package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.gateway.TextFilter;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A model that is sent placeholders in place of sensitive values.
 *
 * @param restores whether replies get their values back
 */
record MaskedModel(LanguageModel model, Masking masking, boolean restores)
    implements LanguageModel {
  @Override
  public ModelReply complete(ModelRequest request) {
    for (Message message : request.messages()) {
      masking.learn(message.text(), message.role() != Message.Role.SYSTEM);
      message.toolCalls().forEach(call -> masking.learn(call.arguments(), true));
    }
    Placeholders placeholders = masking.placeholders();
    if (placeholders.isEmpty()) {
      return model.complete(request);
    }
    List<Message> masked =
        request.messages().stream()
            .map(message -> changed(message, placeholders::mask, placeholders::mask))
            .toList();
    ModelRequest.Builder sent = request.toBuilder().messages(withLegend(masked, placeholders));
    Optional<TextFilter> stream =
        request.textReceiver().filter(unused -> restores).map(masking::restoring);
    stream.ifPresent(sent::textReceiver);
    ModelReply reply = model.complete(sent.build());
    stream.ifPresent(TextFilter::finish);
    if (!restores) {
      return reply;
    }
    UnaryOperator<String> inJson = text -> placeholders.restore(text, Placeholders::jsonEscaped);
    UnaryOperator<String> inText = text -> placeholders.restore(text, value -> value);
    return ModelReply.of(changed(reply.message(), request.wantsJson() ? inJson : inText, inJson))
        .withFinishReason(reply.finishReason())
        .withTokens(reply.inputTokens(), reply.outputTokens())
        .withCachedInputTokens(reply.cachedInputTokens());
  }

  /** Says what the placeholders are in the first user message, where it spoils no cached prefix. */
  private static List<Message> withLegend(List<Message> messages, Placeholders placeholders) {
    List<String> legend =
        placeholders.legend(messages.stream().map(Message::text).collect(joining("\n")));
    List<Message> noted = new ArrayList<>(messages);
    for (int i = 0; i < noted.size() && !legend.isEmpty(); i++) {
      if (noted.get(i).role() == Message.Role.USER) {
        noted.set(
            i,
            noted
                .get(i)
                .withText(
                    noted.get(i).text()
                        + "\n\nThese stand for private values, which are filled in later. Use each as if it were the value itself: "
                        + String.join(", ", legend)));
        break;
      }
    }
    return noted;
  }

  private static Message changed(
      Message message, UnaryOperator<String> text, UnaryOperator<String> arguments) {
    Message changed = message.withText(text.apply(message.text()));
    return message.toolCalls().isEmpty()
        ? changed
        : changed.withToolCalls(
            message.toolCalls().stream()
                .map(
                    call -> new ToolCall(call.id(), call.name(), arguments.apply(call.arguments())))
                .toList());
  }
}
