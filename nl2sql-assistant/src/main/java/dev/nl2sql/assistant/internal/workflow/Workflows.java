package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workflow.steps.Forecasters;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The application's workflows and the built-in ones. Thread-safe. */
public final class Workflows implements Handler {
  /** With a model, a message with more words than this that are not understood is the agent's. */
  private static final int MAX_UNREAD = 4;

  private final Map<String, Definition> all;
  private final Forecasters forecasters;

  /** What a planner needs to know of a workflow. */
  public record Summary(
      String name,
      String description,
      List<String> parameters,
      List<String> steps,
      boolean analysesMetrics) {}

  Workflows(Map<String, Definition> all, Forecasters forecasters) {
    this.all = all;
    this.forecasters = forecasters;
  }

  /** The workflows, in the order in which they are tried. */
  public List<Summary> summaries() {
    return all.values().stream()
        .map(
            each ->
                new Summary(
                    each.name(),
                    each.description(),
                    Stream.concat(Definition.FOCUS.stream(), each.parameters().keySet().stream())
                        .toList(),
                    each.everyStep().stream()
                        .filter(
                            step ->
                                step.action() instanceof Definition.Query
                                    || step.action() instanceof Definition.Analyse)
                        .map(Definition.Step::name)
                        .toList(),
                    !each.algorithms().isEmpty()))
        .toList();
  }

  /** Hands each metric to the application's forecaster for it, or else to the standard one. */
  public Forecaster forecaster() {
    return request ->
        forecasters
            .of(request.metric().orElse(""))
            .orElseGet(Forecaster::standard)
            .forecast(request);
  }

  @Override
  public boolean claims(Request request) {
    return Order.in(request.text()).isPresent()
        || match(request).filter(match -> match.fit().unread().isEmpty()).isPresent();
  }

  @Override
  public boolean covers(Request request) {
    return Order.in(request.text()).isPresent()
        || match(request)
            .filter(
                match ->
                    match.fit().unread().cardinality() <= MAX_UNREAD
                        || request.session().model().isEmpty())
            .isPresent();
  }

  @Override
  public Reply reply(Request request) {
    Order order = Order.in(request.text()).orElse(null);
    if (order != null) {
      return call(request, order.name(), call -> call.ordered(order));
    }
    Matching.Match match = match(request).orElse(null);
    if (match == null) {
      return request
          .failed(
              Route.ANALYSIS,
              Problem.of(ProblemCode.UNANSWERABLE, "No workflow covers the message."))
          .build();
    }
    Call call = new Call(request, match.workflow(), match.vocabulary(), forecasters);
    return call.covering(match.message(), match.fit(), match.focus());
  }

  /** Runs a workflow by name. A metric, period or segment that is not given is the message's. */
  public Reply run(Request request, String name, Map<String, String> parameters) {
    return call(request, name, call -> call.named(parameters));
  }

  private Reply call(Request request, String name, Function<Call, Reply> how) {
    Definition workflow = all.get(name);
    if (workflow == null) {
      Wording wording =
          new Wording("There is no workflow '%s'. There are: %s.", "没有工作流“%s”。现有工作流：%s。")
              .with(Texts.clip(Texts.oneLine(name), 80), String.join(", ", all.keySet()));
      Problem problem =
          Problem.of(ProblemCode.INVALID_QUESTION, wording.english())
              .withMessage(wording.in(request.language()));
      return request.failed(Route.ANALYSIS, problem).build();
    }
    return how.apply(new Call(request, workflow, Matching.vocabulary(request), forecasters));
  }

  private Optional<Matching.Match> match(Request request) {
    return new Matching(all.values(), request).find();
  }
}
