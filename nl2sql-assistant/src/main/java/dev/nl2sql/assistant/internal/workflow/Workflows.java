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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The application's workflows and the built-in ones. Thread-safe. */
public final class Workflows implements Handler {
  /** With a model, a message with more words than this that are not understood is the agent's. */
  private static final int MAX_UNREAD = 4;

  private final Map<String, Definition> all;
  private final Forecasters forecasters;

  /** What a planner needs to know of a workflow. */
  public record Summary(
      String name, String description, List<String> parameters, List<String> steps) {}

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
                        .toList()))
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
    return match(request).filter(match -> match.fit().unread().isEmpty()).isPresent();
  }

  @Override
  public boolean covers(Request request) {
    return match(request)
        .filter(
            match ->
                match.fit().unread().cardinality() <= MAX_UNREAD
                    || request.session().model().isEmpty())
        .isPresent();
  }

  @Override
  public Reply reply(Request request) {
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
    Definition workflow = all.get(name);
    if (workflow == null) {
      String detail =
          "There is no workflow '%s'. There are: %s."
              .formatted(Texts.clip(name, 80), String.join(", ", all.keySet()));
      return request
          .failed(
              Route.ANALYSIS, Problem.of(ProblemCode.INVALID_QUESTION, detail).withMessage(detail))
          .build();
    }
    return new Call(request, workflow, Matching.vocabulary(request), forecasters).named(parameters);
  }

  private Optional<Matching.Match> match(Request request) {
    return new Matching(all.values(), request).find();
  }
}
