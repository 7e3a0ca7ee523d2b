package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Stage;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.intent.IntentRequest;
import dev.nl2sql.internal.concurrent.Parallel;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.linking.Linked;
import dev.nl2sql.internal.linking.SchemaLinker;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.stage.Inquiry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The path of one question: retrieval, generators that need no model, the cache, intent, then the
 * model or a vote.
 */
final class Pipeline {
  private static final Wording SET_UP_A_MODEL =
      new Wording(
          "No language model is set up: set NL2SQL_MODEL with OPENAI_API_KEY, OPENAI_BASE_URL or ANTHROPIC_API_KEY, or give the builder a model.",
          "尚未配置语言模型：请设置 NL2SQL_MODEL 以及 OPENAI_API_KEY、OPENAI_BASE_URL 或 ANTHROPIC_API_KEY，或在 builder 中指定模型。");

  private final Call call;
  private final Stages stages;
  private final EvidenceGatherer gatherer;
  private final Recall recall;
  private final Parallel parallel;
  private final AttemptLoop loop;
  private final Election election;

  Pipeline(
      Call call,
      Stages stages,
      EvidenceGatherer gatherer,
      CandidateRunner runner,
      Recall recall,
      Parallel parallel) {
    this.call = call;
    this.stages = stages;
    this.gatherer = gatherer;
    this.recall = recall;
    this.parallel = parallel;
    Function<Trials, AttemptLoop> loopOver =
        trials -> new AttemptLoop(call, trials, runner.success(), gatherer, stages.retryPolicy());
    Trials shared = new SharedTrials(recall.trials());
    this.loop = loopOver.apply(recall.trials());
    this.election = new Election(call, stages.voters(), parallel, () -> loopOver.apply(shared));
  }

  Outcome answer(Inquiry inquiry, Optional<LanguageModel> model) {
    Outcome outcome =
        loop.orFailure(() -> run(inquiry, model))
            .orElseGet(
                () ->
                    unanswered(
                        model.isPresent() || !stages.voters().isEmpty(), inquiry.language()));
    outcome
        .answer()
        .attempts(
            Stream.of(loop.attempts(), recall.attempts(), election.attempts())
                .flatMap(List::stream)
                .toList());
    return outcome;
  }

  private Optional<Outcome> run(Inquiry inquiry, Optional<LanguageModel> model) {
    Intent asAsked = Intent.of(inquiry.question().text());
    Findings findings = retrieve(inquiry, asAsked);
    Inquiry equipped = model.map(inquiry::withModel).orElse(inquiry);
    return loop.run(stages.generators(false), inquiry, asAsked, findings)
        .or(() -> recall.orElse(equipped, findings, () -> withModel(equipped, findings)))
        .or(loop::giveUp);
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
    Linked linked = link(inquiry, intent, findings);
    return loop.run(stages.generators(true), inquiry, intent, linked.chosen())
        .or(() -> election.hold(inquiry, intent, linked))
        .map(
            outcome ->
                outcome
                    .rewrittenAs(intent.standalone())
                    .warned(Trial.concat(intent.warning().stream().toList(), linked.warnings())));
  }

  private Intent analyze(IntentAnalyzer analyzer, Inquiry inquiry, Findings findings) {
    PromptFit fit =
        new PromptFit(call, gatherer, inquiry, Intent.of(inquiry.question().text()), findings);
    Supplier<Intent> analysis =
        () -> analyzer.analyze(IntentRequest.of(fit.inquiry(), fit.findings().evidence()));
    Intent intent =
        fit.shrinking(
            1, () -> call.stage(Stage.INTENT, 1, () -> Extensions.call(analyzer, analysis)));
    if (intent.clarification().isEmpty() || inquiry.mayClarify()) {
      return intent;
    }
    Problem assumed =
        Problem.of(
            ProblemCode.ASSUMED, "This was still open: " + intent.clarification().get().question());
    return Intent.builder(inquiry.question().text()).warning(assumed).build();
  }

  private Findings retrieve(Inquiry inquiry, Intent intent) {
    return call.stage(Stage.RETRIEVAL, 1, () -> gatherer.gather(inquiry, intent));
  }

  private Linked link(Inquiry inquiry, Intent intent, Findings found) {
    if (stages.linking().isEmpty()) {
      return Linked.asRetrieved(found);
    }
    PromptFit fit = new PromptFit(call, gatherer, inquiry, intent, found);
    Supplier<Linked> linking =
        () -> {
          SchemaLinker linker =
              new SchemaLinker(stages.linking().get(), gatherer, parallel, fit.inquiry());
          return Extensions.call(linker, () -> linker.link(intent, fit.findings()));
        };
    try {
      return fit.shrinking(1, () -> call.stage(Stage.LINKING, 1, linking));
    } catch (ModelException e) {
      if (e.kind() != ModelException.Kind.CONTEXT_OVERFLOW) {
        throw e;
      }
      String detail = "No prompt for linking fits the model, so what retrieval found was used.";
      return new Linked(found, found, List.of(Problem.of(ProblemCode.RETRIEVAL_DEGRADED, detail)));
    }
  }

  private Outcome unanswered(boolean hasModel, Locale language) {
    String said = loop.abstentions();
    String detail =
        hasModel
            ? (said.isEmpty() ? "Every generator abstained." : said)
            : (said + "\n" + SET_UP_A_MODEL.in(language)).strip();
    Problem problem =
        Problem.of(hasModel ? ProblemCode.UNANSWERABLE : ProblemCode.NO_MODEL, detail);
    return Outcome.failed(said.isEmpty() ? problem : problem.withMessage(detail));
  }
}
