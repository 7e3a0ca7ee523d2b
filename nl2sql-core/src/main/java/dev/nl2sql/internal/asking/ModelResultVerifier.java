package dev.nl2sql.internal.asking;

import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.Verdict;
import dev.nl2sql.validation.VerificationRequest;

/** Asks the model whether a result answers its question. */
public final class ModelResultVerifier implements ResultVerifier {
  private final Prompts prompts;

  /** Creates a verifier that sends these prompts. */
  public ModelResultVerifier(Prompts prompts) {
    this.prompts = prompts;
  }

  @Override
  public Verdict verify(VerificationRequest request) {
    return ModelVerdict.ask(
        request.inquiry(),
        "verification",
        prompts.verification(request),
        ProblemCode.DOUBTFUL_RESULT);
  }
}
