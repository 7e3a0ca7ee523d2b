package dev.nl2sql.internal.asking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.validation.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Asks the model to judge a query. No verdict costs only a warning. */
final class ModelVerdict {
  private static final String REPLY =
      """
      {"type": "object", "required": ["verdict"], "additionalProperties": false, "properties": {
        "verdict": {"enum": ["ok", "wrong", "wrong_tables"]}, "reason": {"type": "string"}}}
      """;

  private ModelVerdict() {}

  /** A verdict of "wrong" becomes a problem with the code {@code fault}. */
  static Verdict ask(Inquiry inquiry, String purpose, List<Message> messages, ProblemCode fault) {
    ModelRequest call =
        ModelRequest.builder().purpose(purpose).jsonSchema(REPLY).messages(messages).build();
    ModelReply reply;
    try {
      reply = inquiry.model().orElseThrow().complete(call);
    } catch (ModelException e) {
      if (e.kind() == ModelException.Kind.CANCELLED
          || e.kind() == ModelException.Kind.CONTEXT_OVERFLOW) {
        throw e;
      }
      return unverified("The model could not be asked for a verdict: " + e.getMessage());
    }
    return ReplyText.object(ReplyText.withoutThinking(reply.text()), "verdict")
        .flatMap(object -> read(object, fault))
        .orElseGet(() -> unverified("The model's verdict could not be read."));
  }

  private static Optional<Verdict> read(JsonNode object, ProblemCode fault) {
    String reason = ReplyText.line(object.path("reason"));
    return switch (ReplyText.line(object.path("verdict")).toLowerCase(Locale.ROOT)) {
      case "ok" -> Optional.of(Verdict.accept());
      case "wrong" -> Optional.of(doubt(fault, reason));
      case "wrong_tables" -> Optional.of(doubt(ProblemCode.WRONG_TABLES, reason));
      default -> Optional.empty();
    };
  }

  /** A doubt without a reason gives a repair nothing to go on, so it is only passed on. */
  private static Verdict doubt(ProblemCode code, String reason) {
    return ReplyText.hasWords(reason)
        ? Verdict.repair(Problem.of(code, reason).withMessage(reason))
        : Verdict.warn(
            Problem.of(
                ProblemCode.DOUBTFUL_RESULT, "The model doubted the result, and gave no reason."));
  }

  private static Verdict unverified(String detail) {
    return Verdict.warn(Problem.of(ProblemCode.NOT_VERIFIED, detail));
  }
}
