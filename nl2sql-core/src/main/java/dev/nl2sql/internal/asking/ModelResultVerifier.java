package dev.nl2sql.internal.asking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.stage.Verdict;
import dev.nl2sql.verification.ResultVerifier;
import dev.nl2sql.verification.VerificationRequest;
import java.util.Locale;
import java.util.Optional;

/** Asks the model whether a result answers its question. No verdict costs only a warning. */
public final class ModelResultVerifier implements ResultVerifier {
  private static final String REPLY =
      """
      {"type": "object", "required": ["verdict"], "additionalProperties": false, "properties": {
        "verdict": {"enum": ["ok", "wrong", "wrong_tables"]}, "reason": {"type": "string"}}}
      """;

  private final Prompts prompts;

  /** Creates a verifier that sends these prompts. */
  public ModelResultVerifier(Prompts prompts) {
    this.prompts = prompts;
  }

  @Override
  public Verdict verify(VerificationRequest request) {
    ModelRequest call =
        ModelRequest.builder()
            .purpose("verification")
            .jsonSchema(REPLY)
            .messages(prompts.verification(request))
            .build();
    ModelReply reply;
    try {
      reply = request.inquiry().model().orElseThrow().complete(call);
    } catch (ModelException e) {
      if (e.kind() == ModelException.Kind.CANCELLED) {
        throw e;
      }
      return unverified("The model could not be asked for a verdict: " + e.getMessage());
    }
    return ReplyText.object(ReplyText.withoutThinking(reply.text()), "verdict")
        .flatMap(ModelResultVerifier::read)
        .orElseGet(() -> unverified("The model's verdict could not be read."));
  }

  private static Optional<Verdict> read(JsonNode object) {
    String reason = ReplyText.line(object.path("reason"));
    return switch (ReplyText.line(object.path("verdict")).toLowerCase(Locale.ROOT)) {
      case "ok" -> Optional.of(Verdict.accept());
      case "wrong" -> Optional.of(doubt(ProblemCode.DOUBTFUL_RESULT, reason));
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
