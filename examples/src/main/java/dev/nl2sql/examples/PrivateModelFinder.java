package dev.nl2sql.examples;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.privacy.SensitiveValueFinder;
import dev.nl2sql.privacy.SensitiveValueRequest;
import java.util.List;

/**
 * Has a model on your own hardware find the names and addresses in each message, so that the hosted
 * model which writes the SQL sees placeholders instead.
 *
 * <pre>{@code
 * LanguageModel local =
 *     OpenAiModel.builder().baseUrl("http://localhost:11434/v1").apiKey("").model("qwen2.5").build();
 * builder.sensitiveValueFinder(new PrivateModelFinder(local));
 * }</pre>
 */
public final class PrivateModelFinder implements SensitiveValueFinder {
  private static final String TASK =
      "List every person's name and street address in the user's text, one a line, copied exactly."
          + " Write nothing else. If there are none, write NONE.";

  private final LanguageModel privateModel;

  /** Takes a model that may be shown anything. */
  public PrivateModelFinder(LanguageModel privateModel) {
    this.privateModel = privateModel;
  }

  @Override
  public List<String> find(SensitiveValueRequest request) {
    ModelReply reply =
        privateModel.complete(
            ModelRequest.builder()
                .message(Message.system(TASK))
                .message(Message.user(request.text()))
                .cancellation(request.cancellation())
                .build());
    if (reply.finishReason() != ModelReply.FinishReason.STOP) {
      // Throwing keeps the text at home, which half a list would not.
      throw new IllegalStateException("The list is incomplete: " + reply.finishReason());
    }
    return reply
        .text()
        .lines()
        .map(line -> line.replaceFirst("^\\s*(?:[-*]|\\d+\\.)\\s+", "").strip())
        .filter(value -> !value.isEmpty() && request.text().contains(value))
        .toList();
  }
}
