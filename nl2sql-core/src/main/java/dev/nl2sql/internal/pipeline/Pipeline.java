package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Event.Stage;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.intent.IntentRequest;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.stage.Inquiry;
import java.util.Optional;

/** The path of one question: retrieval, generators that need no model, intent, then the model. */
final class Pipeline {
  private static final String SET_UP_A_MODEL =
      "No language model is set up: set NL2SQL_MODEL with OPENAI_API_KEY or OPENAI_BASE_URL, or give the builder a model.";

  private final Call call;
  private final Stages stages;
  private final EvidenceGatherer gatherer;
  private final AttemptLoop loop;

  Pipeline(Call call, Stages stages, EvidenceGatherer gatherer, CandidateRunner runner) {
    this.call = call;
    this.stages = stages;
    this.gatherer = gatherer;
    this.loop = new AttemptLoop(call, runner, stages.retryPolicy());
  }

  Outcome answer(Inquiry inquiry, Optional<LanguageModel> model) {
    Outcome outcome;
    try {
      outcome = run(inquiry, model);
    } catch (ModelException e) {
      outcome = loop.endWith(Problems.of(e));
    } catch (Extensions.Failure e) {
      outcome = loop.endWith(Problems.of(e));
    }
    outcome.answer().attempts(loop.attempts());
    return outcome;
  }

  private Outcome run(Inquiry inquiry, Optional<LanguageModel> model) {
    Intent asAsked = Intent.of(inquiry.question().text());
    Findings findings = retrieve(inquiry, asAsked);
    return generate(false, inquiry, asAsked, findings)
        .or(() -> withModel(model.map(inquiry::withModel).orElse(inquiry), findings))
        .or(loop::giveUp)
        .orElseGet(() -> unanswered(model.isPresent()));
  }

  private Optional<Outcome> withModel(Inquiry inquiry, Findings asAsked) {
    Intent intent =
        stages
            .analyzer()
            .map(analyzer -> analyze(analyzer, inquiry, asAsked))
            .orElseGet(() -> Intent.of(inquiry.question().text()));
    if (intent.refusal().isPresent()) {
      String reason = intent.refusal().get();
      return Optional.of(
          Outcome.failed(Problem.of(ProblemCode.UNANSWERABLE, reason).withMessage(reason)));
    }
    if (intent.clarification().isPresent()) {
      return intent.clarification().map(Outcome::unclear);
    }
    Findings findings = stages.analyzer().isPresent() ? retrieve(inquiry, intent) : asAsked;
    return generate(true, inquiry, intent, findings)
        .map(
            outcome ->
                outcome
                    .rewrittenAs(intent.standalone())
                    .warned(intent.warning().stream().toList()));
  }

  private Intent analyze(IntentAnalyzer analyzer, Inquiry inquiry, Findings findings) {
    call.begin(Stage.INTENT, 1);
    Intent intent =
        Extensions.call(
            analyzer, () -> analyzer.analyze(IntentRequest.of(inquiry, findings.evidence())));
    if (intent.clarification().isEmpty() || inquiry.mayClarify()) {
      return intent;
    }
    Problem assumed =
        Problem.of(
            ProblemCode.ASSUMED, "This was still open: " + intent.clarification().get().question());
    return Intent.builder(inquiry.question().text()).warning(assumed).build();
  }

  private Findings retrieve(Inquiry inquiry, Intent intent) {
    call.begin(Stage.RETRIEVAL, 1);
    return gatherer.gather(inquiry, intent);
  }

  private Optional<Outcome> generate(
      boolean usingModel, Inquiry inquiry, Intent intent, Findings findings) {
    return loop.run(
        stages.generators(usingModel),
        inquiry,
        intent,
        findings,
        (before, failed) -> {
          call.begin(Stage.RETRIEVAL, loop.attempts().size() + 1);
          return gatherer.gatherAgain(inquiry, intent, before, failed);
        });
  }

  private Outcome unanswered(boolean hasModel) {
    String said = loop.abstentions();
    Problem problem =
        hasModel
            ? Problem.of(ProblemCode.UNANSWERABLE, ("Every generator abstained. " + said).strip())
            : Problem.of(ProblemCode.NO_MODEL, (said + " " + SET_UP_A_MODEL).strip());
    return Outcome.failed(said.isEmpty() ? problem : problem.withMessage(said));
  }
}
