package dev.nl2sql.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Event.Stage;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.RewriteRequest;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.internal.pipeline.Stages.NamedVerifier;
import dev.nl2sql.internal.text.Violations;
import dev.nl2sql.sql.Translation;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.stage.Verdict;
import dev.nl2sql.verification.VerificationRequest;
import java.util.List;

/** Takes one generated query from rewriting to a verified result. */
final class CandidateRunner implements Trials {
  private final Call call;
  private final Stages stages;
  private final QueryGate gate;
  private final boolean executes;

  CandidateRunner(Call call, Stages stages, QueryGate gate, boolean executes) {
    this.call = call;
    this.stages = stages;
    this.gate = gate;
    this.executes = executes;
  }

  /** Returns a runner with every check but those that ask the library's model. */
  CandidateRunner withoutModelVerdicts() {
    return new CandidateRunner(call, stages.withoutModelVerdicts(), gate, executes);
  }

  /** The status of an answer whose trial is sound. */
  Answer.Status success() {
    return executes ? Answer.Status.ANSWERED : Answer.Status.GENERATED;
  }

  @Override
  public Trial run(Candidate candidate, boolean byModel, GenerationRequest request) {
    Trial drafted = Trial.of(candidate.sql().orElseThrow()).warned(candidate.warnings());
    boolean portable = candidate.isPortable();
    int attempt = request.attempts().size() + 1;
    call.begin(Stage.VALIDATION, attempt);
    Trial compiled = rewrite(drafted, stages.compiler().stream().toList(), request.inquiry());
    boolean modelsOwn = byModel && compiled.sql().equals(drafted.sql());
    Trial checked =
        compiled
            // What the compiler has written is in the engine's dialect already.
            .then(trial -> portable && trial.sql().equals(drafted.sql()) ? translate(trial) : trial)
            .then(trial -> rewrite(trial, stages.rewriters(), request.inquiry()))
            .then(trial -> gate.admit(call, trial, request.inquiry().question()))
            .then(trial -> gate.dryRun(call, trial));
    if (!executes || !checked.isSound()) {
      return checked.then(trial -> gate.inspect(call, trial, modelsOwn));
    }
    call.begin(Stage.EXECUTION, attempt);
    Trial executed =
        gate.execute(call, checked).then(trial -> gate.inspect(call, trial, modelsOwn));
    return executed.isSound() || executed.isDoubted()
        ? verify(executed, request, attempt)
        : executed;
  }

  private Trial translate(Trial trial) {
    Translation translation = call.view().translate(trial.sql());
    return translation
        .sql()
        .map(trial::rewritten)
        .orElseGet(
            () ->
                trial.faulted(
                    Trial.State.REPAIRABLE,
                    translation.violations().stream().map(Violations::problem).toList()));
  }

  static Trial rewrite(Trial drafted, List<SqlRewriter> rewriters, Inquiry inquiry) {
    Trial trial = drafted;
    for (SqlRewriter rewriter : rewriters) {
      RewriteRequest current = RewriteRequest.of(inquiry, trial.sql());
      Candidate rewritten = Extensions.call(rewriter, () -> rewriter.rewrite(current));
      if (rewritten.problem().isPresent()) {
        return trial.faulted(Trial.State.REPAIRABLE, List.of(rewritten.problem().get()));
      }
      trial = trial.rewritten(rewritten.sql().orElse(trial.sql())).warned(rewritten.warnings());
    }
    return trial;
  }

  private Trial verify(Trial executed, GenerationRequest generation, int attempt) {
    call.begin(Stage.VERIFICATION, attempt);
    VerificationRequest request =
        VerificationRequest.of(
            generation.inquiry(),
            generation.intent(),
            generation.evidence(),
            executed.guarded().source(),
            requireNonNull(executed.result()));
    Trial trial = executed;
    for (NamedVerifier named : stages.verifiers()) {
      // A doubted result may yet be returned, so the application's verifier must have its say.
      boolean due =
          named.needsModel()
              ? trial.isSound() && generation.inquiry().model().isPresent()
              : trial.isSound() || trial.isDoubted();
      if (due && named.applies().test(request)) {
        Verdict verdict = Extensions.call(named.verifier(), () -> named.verifier().verify(request));
        trial =
            verdict.action() == Verdict.Action.ACCEPT
                ? trial.passed(named.name())
                : trial.judged(verdict);
      }
    }
    return trial;
  }
}
