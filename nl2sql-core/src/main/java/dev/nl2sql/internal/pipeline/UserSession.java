package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Conversation;
import dev.nl2sql.Effort;
import dev.nl2sql.Event.Stage;
import dev.nl2sql.Problem;
import dev.nl2sql.Question;
import dev.nl2sql.Reasons;
import dev.nl2sql.RowHandler;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.concurrent.Parallel;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.UserView;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/** The API's calls, for one user. */
public final class UserSession implements Session {
  private final Wiring wiring;
  private final Lifetime lifetime;
  private final Calls calls;
  private final QueryGate gate;
  private final Executor executor;

  /** Creates the session. The policy is not consulted until a call is made. */
  public UserSession(Wiring wiring, Lifetime lifetime, User user) {
    this.wiring = wiring;
    this.lifetime = lifetime;
    this.calls = new Calls(wiring, lifetime, user);
    this.executor = lifetime.executorFor(user);
    this.gate = new QueryGate(wiring.database(), wiring.validators(), wiring.checks());
  }

  @Override
  public Answer ask(Question question) {
    lifetime.requireOpen();
    return answer(question, true, new Cancellation());
  }

  @Override
  public CompletableFuture<Answer> askAsync(Question question) {
    lifetime.requireOpen();
    Cancellation cancellation = new Cancellation();
    CompletableFuture<Answer> future =
        CompletableFuture.supplyAsync(() -> answer(question, true, cancellation), executor);
    // Whoever completes it first, by cancel() or orTimeout(), has stopped waiting.
    var unused = future.whenComplete((answer, failure) -> cancellation.cancel());
    return future;
  }

  @Override
  public Answer generate(Question question) {
    lifetime.requireOpen();
    return answer(question, false, new Cancellation());
  }

  @Override
  public Answer check(String sql) {
    return own(sql, Answer.Status.GENERATED, (call, trial) -> gate.advise(call, trial, false));
  }

  @Override
  public Answer run(String sql) {
    return own(
        sql,
        Answer.Status.ANSWERED,
        (call, admitted) ->
            readyToRun(call, admitted)
                .then(trial -> gate.execute(call, trial))
                .then(trial -> gate.advise(call, trial, true)));
  }

  @Override
  public Answer stream(String sql, RowHandler handler) {
    Objects.requireNonNull(handler, "handler");
    return own(
        sql,
        Answer.Status.ANSWERED,
        (call, admitted) ->
            readyToRun(call, admitted)
                .then(trial -> gate.advise(call, trial, true))
                .then(trial -> gate.stream(call, trial, handler)));
  }

  @Override
  public List<RankedTable> tables(String question, int count) {
    if (count < 1) {
      throw new IllegalArgumentException("The number of tables must be positive: " + count);
    }
    Optional<Problem> fault = Exchange.fault(Question.of(question));
    if (fault.isPresent()) {
      throw new IllegalArgumentException(fault.get().detail());
    }
    Call call = calls.open();
    return gatherer(call).ranking(inquiry(call, Question.of(question)), Intent.of(question), count);
  }

  @Override
  public UserView view() {
    return calls.open().view();
  }

  @Override
  public Optional<LanguageModel> model() {
    return wiring.model().map(calls.open().gateway()::chat);
  }

  private Answer answer(Question asked, boolean executes, Cancellation cancellation) {
    Optional<Problem> fault = Exchange.fault(asked);
    Question question = fault.isPresent() ? asked : Exchange.withOptionSpelledOut(asked);
    return calls.answer(
        question.limits().orElse(wiring.defaults().limits()),
        question.listener(),
        cancellation,
        call ->
            fault
                .or(() -> Exchange.unknownDataset(question, call.view()))
                .map(Outcome::failed)
                .or(
                    () ->
                        executes
                            ? CatalogQuestions.answer(question.text(), call.view(), call.limits())
                            : Optional.empty())
                .orElseGet(() -> throughPipeline(call, question, executes)),
        outcome -> {
          Conversation before = question.conversation();
          outcome
              .answer()
              .language(Languages.of(question))
              .conversation(
                  fault.isPresent()
                      ? before
                      : before.plus(outcome.memory().apply(Conversation.Turn.of(question.text()))));
          return outcome;
        });
  }

  private Outcome throughPipeline(Call call, Question question, boolean executes) {
    Effort effort = question.effort().orElse(wiring.defaults().effort());
    Stages stages = wiring.stages().apply(effort);
    CandidateRunner runner = new CandidateRunner(call, stages, gate, executes);
    Pipeline pipeline =
        new Pipeline(
            call,
            stages,
            gatherer(call),
            runner,
            new Recall(wiring.cache(), call, effort, stages, runner),
            new Parallel(lifetime.executor(), call.cancellation()));
    return pipeline.answer(inquiry(call, question), wiring.model().map(call.gateway()::chat));
  }

  /** Takes the caller's own SQL through the static checks, and then through {@code rest}. */
  private Answer own(String sql, Answer.Status success, BiFunction<Call, Trial, Trial> rest) {
    Objects.requireNonNull(sql, "sql");
    lifetime.requireOpen();
    return calls.answer(
        wiring.defaults().limits(),
        Optional.empty(),
        new Cancellation(),
        call -> {
          call.begin(Stage.VALIDATION, 1);
          Trial trial =
              compiled(call, sql)
                  .then(compiled -> gate.admit(call, compiled, null))
                  .withoutRepair()
                  .then(admitted -> rest.apply(call, admitted))
                  .forItsAuthor();
          Outcome outcome =
              Outcome.of(
                  new Attempts.Tried(trial, Reasons.none(), Locale.ENGLISH), success, call.view());
          outcome.answer().attempts(List.of(trial.attempt()));
          return outcome;
        },
        outcome -> outcome);
  }

  /** The caller may write semantic SQL too. Any other stays as it is. */
  private Trial compiled(Call call, String sql) {
    Stages stages = wiring.stages().apply(wiring.defaults().effort());
    return CandidateRunner.rewrite(
        Trial.of(sql), stages.compiler().stream().toList(), inquiry(call, Question.of(sql)));
  }

  private Trial readyToRun(Call call, Trial admitted) {
    return gate.dryRun(call, admitted)
        .then(
            trial -> {
              call.begin(Stage.EXECUTION, 1);
              return trial;
            });
  }

  private Inquiry inquiry(Call call, Question question) {
    Clock clock = wiring.defaults().clock();
    ZonedDateTime now = clock.instant().atZone(question.zone().orElse(clock.getZone()));
    return Inquiry.of(question, call.view(), now)
        .withMayClarify(
            Exchange.clarificationRounds(question) < wiring.defaults().maxClarifications());
  }

  private EvidenceGatherer gatherer(Call call) {
    return new EvidenceGatherer(
        call.view(),
        call.access().joins(),
        wiring.searches(),
        wiring.embeddings().map(call.gateway()::embeddings));
  }
}
