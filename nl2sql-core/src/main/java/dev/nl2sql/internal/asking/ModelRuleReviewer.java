package dev.nl2sql.internal.asking;

import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.Verdict;
import dev.nl2sql.validation.VerificationRequest;

/** Asks the model whether a query keeps the business's rules. */
public final class ModelRuleReviewer implements ResultVerifier {
  private final Prompts prompts;

  /** Creates a reviewer that sends these prompts. */
  public ModelRuleReviewer(Prompts prompts) {
    this.prompts = prompts;
  }

  @Override
  public Verdict verify(VerificationRequest request) {
    return ModelVerdict.ask(
        request.inquiry(), "review", prompts.review(request), ProblemCode.RULE_VIOLATED);
  }
}
