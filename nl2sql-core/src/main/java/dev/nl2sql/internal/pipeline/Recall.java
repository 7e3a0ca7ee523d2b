package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Attempt;
import dev.nl2sql.Effort;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Reasons;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.asking.ModelIntentAnalyzer;
import dev.nl2sql.internal.asking.ModelSqlGenerator;
import dev.nl2sql.internal.cache.CacheKey;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.internal.cache.SqlCache.Written;
import dev.nl2sql.internal.evidence.Findings;
import dev.nl2sql.internal.pipeline.Attempts.Tried;
import dev.nl2sql.stage.Inquiry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One question's use of the SQL cache: earlier SQL is tried before a model is asked for any. */
final class Recall {
  private static final Logger LOG = LoggerFactory.getLogger(Recall.class);

  /** Every other warning is a doubt about the SQL, or about what it was written from. */
  private static final Set<ProblemCode> HARMLESS =
      Set.of(ProblemCode.TRUNCATED, ProblemCode.CORRECTED);

  private final Optional<SqlCache> cache;
  private final Call call;
  private final Effort effort;
  private final Stages stages;
  private final CandidateRunner runner;
  private final Attempts attempts;

  /** The sound queries of this question by their text. Voters add to it side by side. */
  private final Map<String, Sound> sound = new ConcurrentHashMap<>();

  private record Sound(Candidate candidate, Intent intent) {}

  Recall(
      Optional<SqlCache> cache, Call call, Effort effort, Stages stages, CandidateRunner runner) {
    this.cache = cache;
    this.call = call;
    this.effort = effort;
    this.stages = stages;
    this.runner = runner;
    this.attempts = new Attempts(call);
  }

  /** Returns the runner, watched so that the query that wins can be kept as it was written. */
  Trials trials() {
    return (candidate, byModel, request) -> {
      Trial trial = runner.run(candidate, byModel, request);
      if (cache.isPresent() && byModel && trial.isSound()) {
        sound.put(trial.draft(), new Sound(candidate, request.intent()));
      }
      return trial;
    };
  }

  /** The attempt with cached SQL, if that settled the question. */
  List<Attempt> attempts() {
    return attempts.all();
  }

  /** Answers with cached SQL if there is some that still works, and otherwise by {@code anew}. */
  Optional<Outcome> orElse(Inquiry inquiry, Findings findings, Supplier<Optional<Outcome>> anew) {
    if (cache.isEmpty()) {
      return anew.get();
    }
    SqlCache present = cache.get();
    CacheKey key =
        CacheKey.of(
            call.access().scope(),
            inquiry,
            findings.evidence(),
            effort,
            call.limits(),
            mayReadTheUser());
    if (inquiry.question().wantsFreshSql()) {
      present.drop(key);
    }
    Optional<Outcome> recalled =
        present
            .find(key, inquiry.now())
            .flatMap(written -> retry(written, inquiry, findings, () -> present.drop(key)));
    if (recalled.isPresent()) {
      return recalled;
    }
    Optional<Outcome> outcome = anew.get();
    outcome.flatMap(this::worthKeeping).ifPresent(written -> present.keep(key, inquiry, written));
    return outcome;
  }

  private Optional<Outcome> retry(
      Written written, Inquiry inquiry, Findings findings, Runnable drop) {
    Trial trial =
        runner
            .withoutModelVerdicts()
            .run(
                written.candidate(),
                /* byModel= */ true,
                GenerationRequest.of(inquiry, written.intent(), findings.evidence(), List.of()));
    // An outage or a cancellation says nothing against the SQL.
    if (trial.state() != Trial.State.BROKEN && !(trial.isSound() && harmless(trial.warnings()))) {
      drop.run();
      LOG.debug("The cached SQL for {} no longer works, and was dropped", call.id());
      // After a timeout, the database is spared another.
      if (!trial.isSound() && !trial.attempt().has(ProblemCode.QUERY_TIMEOUT)) {
        return Optional.empty();
      }
    }
    Reasons reasons =
        (trial.query() == null
                ? Reasons.none()
                : findings.reasonsFor(trial.guarded().source(), inquiry.language()))
            .withGenerator(written.generator())
            .withExplanation(written.candidate().explanation());
    Tried tried = new Tried(trial, reasons, inquiry.language());
    attempts.add(tried);
    Outcome outcome = Outcome.of(tried, runner.success(), call.view());
    outcome.answer().fromCache(true);
    return Optional.of(
        outcome.rewrittenAs(written.intent().standalone()).warned(findings.warnings()));
  }

  private Optional<Written> worthKeeping(Outcome outcome) {
    Answer answer = outcome.answer().build();
    if (answer.status() != Answer.Status.ANSWERED
        || !harmless(outcome.warnings())
        || !harmless(call.gateway().warnings())
        || call.allowance().shortage().isPresent()) {
      return Optional.empty();
    }
    return answer
        .draftSql()
        .or(answer::sql)
        .map(sound::get)
        .map(won -> new Written(answer.reasons().generator(), won.candidate(), won.intent()));
  }

  /** The library's prompts never name the user, but an application's own stage may. */
  private boolean mayReadTheUser() {
    return !stages.analyzer().map(ModelIntentAnalyzer.class::isInstance).orElse(true)
        || !Stream.concat(
                stages.generators(true).stream(), stages.voters().stream().map(Voter::generator))
            .allMatch(ModelSqlGenerator.class::isInstance);
  }

  private static boolean harmless(List<Problem> warnings) {
    return warnings.stream().allMatch(warning -> HARMLESS.contains(warning.code()));
  }
}
