package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.RowHandler;
import dev.nl2sql.Session;
import dev.nl2sql.Step;
import dev.nl2sql.Usage;
import dev.nl2sql.User;
import dev.nl2sql.internal.concurrent.Cancellable;
import dev.nl2sql.internal.evidence.Background;
import dev.nl2sql.internal.gateway.Allowance;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.gateway.Trace;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.ToolCall;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.KnowledgeRequest;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.view.UserView;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session whose calls all spend one allowance. */
final class UserScope implements Scope {
  private final Wiring wiring;
  private final Question settings;
  private final Budget budget;
  private final Allowance allowance;
  private final ZonedDateTime now;
  private final Executor executor;
  private final Session session;
  private final Session offstage;
  private final Calls calls;
  private final Trace trace;
  private final Cancellation.Registration alarm;
  private final Cancellation.Registration onClosing;
  private final Set<String> searchedTexts = new HashSet<>();
  private @Nullable Call direct;

  UserScope(Wiring wiring, Lifetime lifetime, User user, Question settings) {
    this.wiring = wiring;
    this.settings = settings;
    budget = settings.budget().orElse(wiring.defaults().budget());
    allowance = new Allowance(Optional.of(budget), new Cancellation());
    Clock clock = wiring.defaults().clock();
    now = clock.instant().atZone(settings.zone().orElse(clock.getZone()));
    executor = lifetime.executorFor(user);
    Optional<Shared> shared = Optional.of(new Shared(settings, allowance));
    session = new UserSession(wiring, lifetime, user, shared);
    Shared unheard = new Shared(Question.of(settings.text()), allowance);
    offstage = new UserSession(wiring.offstage(), lifetime, user, Optional.of(unheard));
    calls = new Calls(wiring, lifetime, user, shared);
    trace = calls.newTrace();
    alarm = lifetime.alarms().set(budget.deadline(), allowance::expire);
    onClosing = lifetime.closing().onCancel(allowance.cancellation()::cancel);
  }

  @Override
  public Answer ask(Question question) {
    return session.ask(inheriting(question));
  }

  @Override
  public CompletableFuture<Answer> askAsync(Question question) {
    return session.askAsync(inheriting(question));
  }

  @Override
  public Answer generate(Question question) {
    return session.generate(inheriting(question));
  }

  @Override
  public Answer check(String sql) {
    return session.check(sql);
  }

  @Override
  public Answer dryRun(String sql) {
    return session.dryRun(sql);
  }

  @Override
  public Answer run(String sql) {
    return session.run(sql);
  }

  @Override
  public Answer stream(String sql, RowHandler handler) {
    return session.stream(sql, handler);
  }

  @Override
  public List<RankedTable> tables(String question, int count) {
    return session.tables(question, count);
  }

  @Override
  public UserView view() {
    return session.view();
  }

  @Override
  public Optional<LanguageModel> model() {
    Call call = direct();
    return wiring
        .model()
        .filter(unused -> wiring.defaults().generation() != GenerationMode.RULES)
        .map(lineup -> request -> complete(call, lineup, request));
  }

  /** Any message may hold what a user typed. A long exchange repeats most of its messages. */
  private ModelReply complete(Call call, Lineup lineup, ModelRequest request) {
    synchronized (searchedTexts) {
      request.messages().stream()
          .flatMap(
              message ->
                  Stream.concat(
                      Stream.of(message.text()),
                      message.toolCalls().stream().map(ToolCall::arguments)))
          .filter(searchedTexts::add)
          .forEach(call.masking()::expect);
    }
    return call.chat(lineup).complete(request);
  }

  @Override
  public Usage usage() {
    return allowance.usage();
  }

  @Override
  public Cancellation cancellation() {
    return allowance.cancellation();
  }

  @Override
  public Optional<Problem> stopped() {
    return allowance.isStopped()
        ? Optional.of(allowance.lateness().orElseGet(Problems::cancelled))
        : Optional.empty();
  }

  @Override
  public Problem problemOf(RuntimeException failure) {
    return stopped().orElseGet(() -> Problems.thrown(failure));
  }

  @Override
  public ZonedDateTime now() {
    return now;
  }

  @Override
  public <T> CompletableFuture<T> async(Supplier<T> work) {
    return Cancellable.supply(executor, cancellation(), work, rejected -> close());
  }

  @Override
  public void announce(Function<Step, Event> event) {
    trace.emit(event.apply(trace.current()));
  }

  @Override
  public boolean showsValues() {
    return wiring.defaults().showsValues();
  }

  @Override
  public QueryResult rowsForModel(Answer answer) {
    QueryResult result = answer.result().orElseThrow();
    if (answer.reasons().generator().equals("catalog")) {
      return result;
    }
    Call call = direct();
    return answer
        .sql()
        .filter(sql -> showsValues())
        .flatMap(sql -> call.view().check(sql).query())
        .map(query -> call.masking().result(result, query))
        .orElseGet(() -> withheld(result));
  }

  @Override
  public String concealed(String arguments) {
    return direct().masking().conceal(arguments);
  }

  private static QueryResult withheld(QueryResult result) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : result.rows()) {
      List<@Nullable Object> cells = new ArrayList<>();
      row.forEach(cell -> cells.add(cell == null ? null : WITHHELD));
      rows.add(cells);
    }
    return QueryResult.of(result.columns(), rows).withTruncated(result.isTruncated());
  }

  @Override
  public List<KnowledgeHit> searchKnowledge(String words, int count) {
    Call call = direct();
    call.masking().expect(words);
    KnowledgeRequest.Builder search = KnowledgeRequest.builder(call.view(), words).maxHits(count);
    wiring.embeddings().map(call::embeddings).ifPresent(search::embeddingModel);
    wiring.searches().reranker().ifPresent(search::reranker);
    // An application's own search may know nothing of permissions.
    return wiring.searches().knowledge().search(search.build()).stream()
        .filter(hit -> Background.namesOnlyWhatIsVisible(call.view(), hit.item()))
        .limit(count)
        .toList();
  }

  @Override
  public Answer rehearse(Question question) {
    return offstage.generate(inheriting(question));
  }

  @Override
  public Answer rehearse(String sql) {
    return offstage.check(sql);
  }

  @Override
  public void close() {
    alarm.close();
    onClosing.close();
    allowance.cancellation().cancel();
  }

  /** The call of all that goes to a model outside a question. */
  private synchronized Call direct() {
    if (direct == null) {
      direct = calls.open(trace);
      direct.gateway().filterText(direct.masking()::restoring);
    }
    return direct;
  }

  private Question inheriting(Question own) {
    Question question = own.withBudget(own.budget().orElse(budget));
    question = own.zone().or(settings::zone).map(question::withZone).orElse(question);
    question = own.language().or(settings::language).map(question::withLanguage).orElse(question);
    question = own.effort().or(settings::effort).map(question::withEffort).orElse(question);
    question = own.limits().or(settings::limits).map(question::withLimits).orElse(question);
    return question
        .withInstruction(own.instruction().isEmpty() ? settings.instruction() : own.instruction())
        .withDatasets(own.datasets().isEmpty() ? settings.datasets() : own.datasets());
  }
}
