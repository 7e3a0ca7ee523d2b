package dev.nl2sql.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Stage;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.RewriteRequest;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.pipeline.Stages.NamedVerifier;
import dev.nl2sql.internal.text.Violations;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.Translation;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.Verdict;
import dev.nl2sql.validation.VerificationRequest;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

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
    int attempt = request.attempts().size() + 1;
    // Whether the semantic compiler wrote the SQL, which only compiling it can tell.
    AtomicBoolean byCompiler = new AtomicBoolean();
    Trial checked =
        call.stage(
            Stage.VALIDATION,
            attempt,
            () -> {
              Trial compiled =
                  rewrite(drafted, stages.compiler().stream().toList(), request.inquiry());
              boolean asDrafted = compiled.sql().equals(drafted.sql());
              byCompiler.set(!asDrafted);
              // What the compiler has written is in the engine's dialect already.
              return validate(compiled, candidate.isPortable() && asDrafted, request.inquiry())
                  .then(trial -> executes ? trial : gate.inspect(call, trial, byCompiler.get()));
            });
    if (!executes) {
      return checked;
    }
    return checked
        .then(trial -> call.stage(Stage.EXECUTION, attempt, () -> execute(trial)))
        .then(
            trial ->
                call.stage(
                    Stage.VERIFICATION,
                    attempt,
                    () -> verify(gate.inspect(call, trial, byCompiler.get()), request)));
  }

  private Trial validate(Trial compiled, boolean portable, Inquiry inquiry) {
    return compiled
        .then(trial -> portable ? translate(trial) : trial)
        .then(trial -> rewrite(trial, stages.rewriters(), inquiry))
        .then(trial -> gate.admit(call, trial, inquiry.question()))
        .then(trial -> gate.dryRun(call, trial));
  }

  /** The error of a query that failed on a row may quote it, and is about to go to repair. */
  private Trial execute(Trial checked) {
    ResolvedQuery query = checked.guarded().source();
    return gate.execute(call, checked)
        .reworded(problem -> call.masking().executionError(problem, query));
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

  private Trial verify(Trial executed, GenerationRequest generation) {
    ResolvedQuery query = executed.guarded().source();
    QueryResult rows = requireNonNull(executed.result());
    // Masking the rows also teaches the gateway their values, should another verifier send them.
    QueryResult masked =
        stages.verifiers().isEmpty() || generation.inquiry().model().isEmpty()
            ? rows
            : call.masking().result(rows, query);
    Trial trial = executed;
    for (NamedVerifier named : stages.verifiers()) {
      VerificationRequest request =
          VerificationRequest.of(
              generation.inquiry(),
              generation.intent(),
              generation.evidence(),
              query,
              named.needsModel() ? masked : rows);
      // A doubted result may yet be returned, so the application's verifier must have its say.
      boolean due =
          named.needsModel()
              ? trial.isSound() && generation.inquiry().model().isPresent()
              : trial.isSound() || trial.isDoubted();
      if (due && named.applies().test(request)) {
        Verdict verdict = verdict(named, request);
        trial =
            verdict.action() == Verdict.Action.ACCEPT
                ? trial.passed(named.name())
                : trial.judged(verdict);
      }
    }
    return trial;
  }

  /**
   * A result is kept if time or the model's context runs out before the model has judged it. The
   * application's verifier may be what refuses results, so none is kept without its word.
   */
  private Verdict verdict(NamedVerifier named, VerificationRequest request) {
    try {
      return fittingVerdict(named.verifier(), request);
    } catch (ModelException e) {
      if (!named.needsModel()) {
        throw e;
      }
      Problem cause = call.explained(Problems.of(e));
      if (cause.code().equals(ProblemCode.CANCELLED)) {
        throw e;
      }
      return Verdict.warn(
          Problem.of(ProblemCode.NOT_VERIFIED, "The model gave no verdict: " + cause.detail()));
    }
  }

  private Verdict fittingVerdict(ResultVerifier verifier, VerificationRequest request) {
    try {
      return Extensions.call(verifier, () -> verifier.verify(request));
    } catch (ModelException e) {
      if (e.kind() != ModelException.Kind.CONTEXT_OVERFLOW) {
        throw e;
      }
      call.gateway().warn(PromptFit.shortened());
      return Extensions.call(verifier, () -> verifier.verify(PromptFit.narrowed(request)));
    }
  }
}
