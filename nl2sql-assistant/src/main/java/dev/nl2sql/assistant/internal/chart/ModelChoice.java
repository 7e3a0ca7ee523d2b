package dev.nl2sql.assistant.internal.chart;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Asks a model which of the fitting types answers the question best. */
public final class ModelChoice {
  private ModelChoice() {}

  /** Returns nothing if the model names no type that fits: a chart is not worth failing for. */
  public static Optional<ChartType> ask(LanguageModel model, Choices choices) {
    List<ChartType> types = choices.types();
    if (types.size() < 2) {
      return Optional.empty();
    }
    String instruction =
        "Choose how to show a query's result to the person who asked the question. Reply with"
            + " {\"type\": \"…\"} alone, naming one of: "
            + types.stream().map(ModelChoice::word).collect(joining(", "))
            + ". The first is the usual choice for a result of this shape.";
    ModelRequest request =
        ModelRequest.builder()
            .purpose("chart")
            .json(true)
            .message(Message.system(instruction))
            .message(Message.user(choices.outline()))
            .build();
    String reply;
    try {
      reply = ReplyText.withoutThinking(model.complete(request).text());
    } catch (ModelException e) {
      return Optional.empty();
    }
    String chosen =
        ReplyText.object(reply, "type")
            .map(object -> object.path("type").asText())
            .orElse(reply)
            .replaceAll("[^A-Za-z]", "");
    return types.stream()
        .filter(type -> type.name().replace("_", "").equalsIgnoreCase(chosen))
        .findFirst();
  }

  private static String word(ChartType type) {
    return type.name().toLowerCase(Locale.ROOT);
  }
}
