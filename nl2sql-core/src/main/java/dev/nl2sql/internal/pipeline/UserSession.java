package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Effort;
import dev.nl2sql.Event.Operation;
import dev.nl2sql.Problem;
import dev.nl2sql.Question;
import dev.nl2sql.Reasons;
import dev.nl2sql.RowHandler;
import dev.nl2sql.Session;
import dev.nl2sql.Stage;
import dev.nl2sql.User;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.concurrent.Parallel;
import dev.nl2sql.internal.evidence.EvidenceGatherer;
import dev.nl2sql.internal.scope.Scope;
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
public final class UserSession implements Session, Scope.Source {
  private final Wiring wiring;
  private final Lifetime lifetime;
  private final User user;
  private final Calls calls;
  private final QueryGate gate;
  private final Executor executor;

  /** Creates the session. The policy is not consulted until a call is made. */
  public UserSession(Wiring wiring, Lifetime lifetime, User user) {
    this(wiring, lifetime, user, Optional.empty());
  }

  UserSession(Wiring wiring, Lifetime lifetime, User user, Optional<Shared> shared) {
    this.user = user;
    this.wiring = wiring;
    this.lifetime = lifetime;
    this.calls = new Calls(wiring, lifetime, user, shared);
    this.executor = lifetime.executorFor(user);
    this.gate = new QueryGate(wiring.database(), wiring.validators(), wiring.checks());
  }

  @Override
  public Answer ask(Question question) {
    return answer(begin(Operation.ASK, question), question, true);
  }

  @Override
  public CompletableFuture<Answer> askAsync(Question question) {
    Running running = begin(Operation.ASK, question);
    return running.on(executor, () -> answer(running, question, true));
  }

  @Override
  public Answer generate(Question question) {
    return answer(begin(Operation.GENERATE, question), question, false);
  }

  @Override
  public Answer check(String sql) {
    return own(Operation.CHECK, sql, (call, trial) -> trial);
  }

  @Override
  public Answer dryRun(String sql) {
    return own(Operation.DRY_RUN, sql, (call, trial) -> trial);
  }

  @Override
  public Answer run(String sql) {
    return own(
        Operation.RUN,
        sql,
        (call, trial) -> gate.execute(call, trial).then(ran -> gate.advise(call, ran, true)));
  }

  @Override
  public Answer stream(String sql, RowHandler handler) {
    Objects.requireNonNull(handler, "handler");
    return own(
        Operation.STREAM,
        sql,
        (call, trial) ->
            gate.advise(call, trial, true).then(advised -> gate.stream(call, advised, handler)));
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
    call.masking().expect(question);
    return gatherer(call)
        .ranking(inquiry(call.view(), Question.of(question)), Intent.of(question), count);
  }

  @Override
  public UserView view() {
    return calls.open().view();
  }

  @Override
  public Optional<LanguageModel> model() {
    Call call = calls.open();
    return wiring.model().map(lineup -> request -> calls.alone(call, lineup, request));
  }

  @Override
  public Scope open(Question settings) {
    lifetime.requireOpen();
    return new UserScope(wiring, lifetime, user, settings);
  }

  private Running begin(Operation operation, Question question) {
    return calls.begin(operation, Optional.of(Objects.requireNonNull(question, "question")));
  }

  private Answer answer(Running running, Question asked, boolean executes) {
    Optional<Problem> fault = Exchange.fault(asked);
    Question question = fault.isPresent() ? asked : Exchange.withOptionSpelledOut(asked);
    return calls.answer(
        running,
        question.limits().orElse(wiring.defaults().limits()),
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
            new Parallel(lifetime.executor(), call.cancellation(), call.trace()));
    call.masking().expect(question);
    call.gateway().filterText(call.masking()::restoring);
    return pipeline.answer(inquiry(call.view(), question), wiring.model().map(call::chat));
  }

  /** Takes the caller's own SQL through validation and, unless that is all, {@code execution}. */
  private Answer own(Operation operation, String sql, BiFunction<Call, Trial, Trial> execution) {
    Objects.requireNonNull(sql, "sql");
    boolean executes = operation == Operation.RUN || operation == Operation.STREAM;
    Answer.Status success = executes ? Answer.Status.ANSWERED : Answer.Status.GENERATED;
    return calls.answer(
        calls.begin(operation, Optional.empty()),
        calls.limits(),
        call -> {
          Trial valid = call.stage(Stage.VALIDATION, 1, () -> validated(call, sql, operation));
          Trial trial =
              (executes && valid.isSound()
                      ? call.stage(Stage.EXECUTION, 1, () -> execution.apply(call, valid))
                      : valid)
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
  private Trial compiled(String sql, UserView view) {
    Stages stages = wiring.stages().apply(wiring.defaults().effort());
    return CandidateRunner.rewrite(
        Trial.of(sql), stages.compiler().stream().toList(), inquiry(view, Question.of(sql)));
  }

  private Trial validated(Call call, String sql, Operation operation) {
    return compiled(sql, operation == Operation.CHECK ? withoutProbes(call) : call.view())
        .then(compiled -> gate.admit(call, compiled, null))
        .withoutRepair()
        .then(
            trial ->
                operation == Operation.CHECK
                    ? gate.advise(call, trial, false)
                    : gate.dryRun(call, trial))
        .then(trial -> operation == Operation.DRY_RUN ? gate.advise(call, trial, true) : trial);
  }

  private static UserView withoutProbes(Call call) {
    return UserView.builder(call.access().guard())
        .user(call.view().user())
        .knowledge(call.access().knowledge())
        .semantics(call.access().semantics())
        .build();
  }

  private Inquiry inquiry(UserView view, Question question) {
    Clock clock = wiring.defaults().clock();
    ZonedDateTime now = clock.instant().atZone(question.zone().orElse(clock.getZone()));
    return Inquiry.of(question, view, now)
        .withMayClarify(
            Exchange.clarificationRounds(question) < wiring.defaults().maxClarifications());
  }

  private EvidenceGatherer gatherer(Call call) {
    return new EvidenceGatherer(
        call.view(),
        call.access().joins(),
        call.access().size(),
        wiring.searches(),
        wiring.embeddings().map(call::embeddings),
        call.masking()::expect);
  }
}
