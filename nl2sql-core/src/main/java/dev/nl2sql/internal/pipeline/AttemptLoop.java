package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Attempt;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Reasons;
import dev.nl2sql.Stage;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.pipeline.Attempts.Tried;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.retry.RetryPolicy.Decision;
import dev.nl2sql.retry.RetryRequest;
import dev.nl2sql.stage.Inquiry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Generates, tries and retries for one candidate. It is used by one thread at a time. */
final class AttemptLoop {
  private final Call call;
  private final Trials trials;
  private final Answer.Status success;
  private final EvidenceGatherer gatherer;
  private final RetryPolicy retryPolicy;
  private final Attempts attempts;
  private final List<String> abstentions = new ArrayList<>();

  AttemptLoop(
      Call call,
      Trials trials,
      Answer.Status success,
      EvidenceGatherer gatherer,
      RetryPolicy retryPolicy) {
    this.call = call;
    this.trials = trials;
    this.success = success;
    this.gatherer = gatherer;
    this.retryPolicy = retryPolicy;
    this.attempts = new Attempts(call);
  }

  List<Attempt> attempts() {
    return attempts.all();
  }

  /** What the generators that abstained had to say. */
  String abstentions() {
    return String.join(" ", abstentions);
  }

  /** Returns empty when the generators all abstain. */
  Optional<Outcome> run(
      List<SqlGenerator> generators, Inquiry inquiry, Intent intent, Findings first) {
    PromptFit fit = new PromptFit(call, gatherer, inquiry, intent, first);
    Supplier<GenerationRequest> request =
        () ->
            GenerationRequest.of(fit.inquiry(), intent, fit.findings().evidence(), attempts.all());
    while (!generators.isEmpty()) {
      if (call.allowance().isStopped()) {
        return Optional.of(endWith(call.explained(Problems.cancelled())));
      }
      Optional<Proposal> proposal =
          fit.shrinking(attempts.all().size() + 1, () -> propose(generators, request.get()));
      if (proposal.isEmpty()) {
        break;
      }
      Findings findings = fit.findings();
      Optional<Outcome> outcome = attempt(proposal.get(), request.get(), findings);
      Decision decision = outcome.isPresent() ? Decision.STOP : decide();
      if (decision == Decision.STOP) {
        return Optional.of(outcome.or(this::giveUp).orElseThrow().warned(findings.warnings()));
      }
      if (decision == Decision.RETRIEVE_AGAIN && !findings.evidence().isWholeSchema()) {
        fit.lookAgain(attempts.all());
      }
    }
    return Optional.empty();
  }

  /** The best that the attempts so far amount to, if there were any. */
  Optional<Outcome> giveUp() {
    return attempts.lastProblem().map(this::endWith);
  }

  /** Does {@code work}, and ends with the failure of a model or an extension if there is one. */
  Optional<Outcome> orFailure(Supplier<Optional<Outcome>> work) {
    try {
      return work.get();
    } catch (ModelException e) {
      return Optional.of(endWith(call.explained(Problems.of(e))));
    } catch (Extensions.Failure e) {
      return Optional.of(endWith(Problems.of(e)));
    }
  }

  /** Ends on {@code problem}, unless there is a result that was only doubted. */
  private Outcome endWith(Problem problem) {
    Optional<Tried> doubted = attempts.bestDoubted();
    if (doubted.isPresent() && !problem.code().equals(ProblemCode.CANCELLED)) {
      return settleFor(doubted.get());
    }
    Outcome outcome = Outcome.failed(problem);
    attempts.last().ifPresent(tried -> outcome.answer().sql(tried.trial().sql()));
    return outcome;
  }

  private Optional<Proposal> propose(List<SqlGenerator> generators, GenerationRequest request) {
    call.offer(request.evidence());
    return call.stage(
        Stage.GENERATION, request.attempts().size() + 1, () -> firstProposal(generators, request));
  }

  private Optional<Proposal> firstProposal(
      List<SqlGenerator> generators, GenerationRequest request) {
    for (SqlGenerator generator : generators) {
      Candidate candidate =
          Extensions.call(generator, () -> call.masking().generate(generator, request));
      if (!candidate.abstains()) {
        return Optional.of(new Proposal(generator.name(), generator.usesModel(), candidate));
      }
      if (!candidate.explanation().isEmpty()) {
        abstentions.add(candidate.explanation());
      }
    }
    return Optional.empty();
  }

  /** Returns the outcome if this attempt ends the question, and otherwise records its failure. */
  private Optional<Outcome> attempt(
      Proposal proposal, GenerationRequest request, Findings findings) {
    Candidate candidate = proposal.candidate();
    if (candidate.sql().isPresent()) {
      return trySql(candidate.sql().get(), proposal, request, findings);
    }
    if (candidate.clarification().isPresent() && request.inquiry().mayClarify()) {
      return Optional.of(Outcome.unclear(candidate.clarification().get()));
    }
    Problem problem =
        candidate
            .problem()
            .orElseGet(
                () ->
                    Problem.of(
                        ProblemCode.NO_SQL,
                        "The asker can be asked nothing more; take the likeliest reading."));
    boolean declined = problem.code().equals(ProblemCode.UNANSWERABLE);
    if (declined && findings.mayHaveMissedTables()) {
      attempts.add(
          Attempt.withoutSql(
              problem,
              Problem.of(ProblemCode.WRONG_TABLES, "Only some of the tables were on offer.")));
      return Optional.empty();
    }
    attempts.add(Attempt.withoutSql(problem));
    return declined || problem.code().equals(ProblemCode.MODEL_REJECTED)
        ? Optional.of(endWith(problem))
        : Optional.empty();
  }

  private Optional<Outcome> trySql(
      String sql, Proposal proposal, GenerationRequest request, Findings findings) {
    Optional<Tried> earlier = attempts.earlier(sql);
    if (earlier.isPresent()) {
      attempts.addRepeat(sql, earlier.get());
      // The generator has heard the doubt and stands by its query.
      return earlier.filter(tried -> tried.trial().isDoubted()).map(this::settleFor);
    }
    Trial trial =
        attempts.notingDroppedConditions(
            trials.run(proposal.candidate(), proposal.byModel(), request));
    Reasons reasons =
        (trial.query() == null
                ? Reasons.none()
                : findings.reasonsFor(trial.guarded().source(), request.inquiry().language()))
            .withGenerator(proposal.generator())
            .withExplanation(proposal.candidate().explanation());
    Tried tried = new Tried(trial, reasons, request.inquiry().language());
    attempts.add(tried);
    return switch (trial.state()) {
      case SOUND -> Optional.of(outcome(tried));
      case REPAIRABLE -> Optional.empty();
      case REFUSED ->
          attempts.bestDoubted().map(this::settleFor).or(() -> Optional.of(outcome(tried)));
      case BROKEN -> Optional.of(endWith(trial.problems().get(0)));
    };
  }

  private Decision decide() {
    List<Attempt> failed = attempts.all();
    return failed.size() >= RetryPolicy.ATTEMPT_LIMIT
        ? Decision.STOP
        : Extensions.call(retryPolicy, () -> retryPolicy.decide(RetryRequest.of(failed)));
  }

  private Outcome settleFor(Tried doubted) {
    return outcome(
        new Tried(doubted.trial().despiteDoubt(), doubted.reasons(), doubted.language()));
  }

  private Outcome outcome(Tried tried) {
    return Outcome.of(tried, success, call.view());
  }

  private record Proposal(String generator, boolean byModel, Candidate candidate) {}
}
