package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.History;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides where a message goes: by the question that it answers, by rules, or by the model. */
public final class Router {
  private final Parts parts;
  private final Rules rules;
  private final Optional<ModelRouter> byModel;
  private final Handler queries = new QueryHandler();
  private final Handler courtesy = new Courtesy();
  private final Handler redrawing = new Redrawing();

  /**
   * Creates a router.
   *
   * @param dialogueTokens what the conversation may add to the model's prompt
   */
  public Router(Parts parts, RoutingExamples examples, boolean usesModel, int dialogueTokens) {
    this.parts = parts;
    this.rules = new Rules(parts, examples);
    this.byModel =
        usesModel ? Optional.of(new ModelRouter(examples, dialogueTokens)) : Optional.empty();
  }

  /** Returns where a message goes. */
  public Destination route(Request request) {
    String text = request.text();
    if (text.length() > Question.MAX_LENGTH || text.codePoints().noneMatch(Router::isVisible)) {
      // The core says what is wrong with it.
      return to(Route.QUERY, request);
    }
    Reading reading = read(request);
    Optional<Turn> waiting = request.history().last().filter(turn -> turn.asked().isPresent());
    if (waiting.isPresent() && waiting.get().route().isEmpty()) {
      return afterAskingBack(request, reading, waiting.get());
    }
    if (waiting.isPresent() && !changesSubject(request, reading, waiting.get())) {
      return answering(request, waiting.get());
    }
    Request unpaused = request.after(request.history().unpaused());
    if (courtesy.claims(request)) {
      return new Destination(Route.KNOWLEDGE, courtesy, unpaused);
    }
    return redrawing.claims(request)
        ? new Destination(Route.QUERY, redrawing, unpaused)
        : fresh(unpaused, reading, true);
  }

  private Destination fresh(Request request, Reading reading, boolean mayAsk) {
    return rules
        .plain(request, reading)
        .map(route -> to(route, request))
        .orElseGet(() -> doubtful(request, reading, mayAsk));
  }

  private Destination doubtful(Request request, Reading reading, boolean mayAsk) {
    Optional<LanguageModel> model = request.session().model();
    if (byModel.isEmpty() || model.isEmpty()) {
      return unaided(request, reading, mayAsk);
    }
    ModelRouter.Opinion opinion;
    try {
      opinion = byModel.get().ask(model.get(), request);
    } catch (ModelException e) {
      // Rules and workflows can do without the model, and whatever cannot will say so itself.
      if (request.session().stopped().isPresent() || e.kind() == ModelException.Kind.CREDENTIALS) {
        throw e;
      }
      return warned(unaided(request, reading, mayAsk), String.valueOf(e.getMessage()));
    }
    if (opinion.route().isPresent()) {
      return to(opinion.route().get(), request);
    }
    if (opinion.unclear()) {
      return mayAsk ? askingBack(request, reading) : unaided(request, reading, false);
    }
    return warned(unaided(request, reading, mayAsk), "The model's reply named no route.");
  }

  private Destination unaided(Request request, Reading reading, boolean mayAsk) {
    if (reading.plain().size() > 1 && mayAsk) {
      return askingBack(request, reading);
    }
    Optional<Route> other = rules.guess(request, reading).filter(route -> route != Route.QUERY);
    if (!reading.plain().isEmpty()) {
      return to(other.orElse(reading.plain().get(0)), request);
    }
    return to(
        other
            .filter(route -> !reading.shadowed() && reading.request() == DataRequest.DOUBTFUL)
            .orElse(Route.QUERY),
        request);
  }

  private Destination askingBack(Request request, Reading reading) {
    List<Route> routes = rules.likeliest(request, reading);
    return new Destination(
        routes.get(0), same -> RouteQuestion.ask(routes, same.language()), request, true);
  }

  /** The answer brings back the message that was unclear. Nobody is asked twice in a row. */
  private Destination afterAskingBack(Request request, Reading reading, Turn unclear) {
    Request earlier = request.after(request.history().withoutLast());
    Optional<Route> chosen = RouteQuestion.chosen(unclear.asked().orElseThrow(), request.text());
    if (chosen.isPresent()) {
      return to(chosen.get(), earlier.withText(unclear.message()));
    }
    if (reading.namesData() && rules.plain(earlier, reading).isPresent()) {
      return fresh(earlier, reading, false);
    }
    Request both = earlier.withText(joined(unclear, request.text()));
    return fresh(both, read(both), false);
  }

  /** An answer may look like any short request, so only a whole, plain question is not one. */
  private boolean changesSubject(Request request, Reading reading, Turn waiting) {
    return RouteQuestion.numbered(waiting.asked().orElseThrow(), request.text()).isEmpty()
        && reading.isQuestion()
        && !reading.elliptical()
        && (reading.namesData() || reading.plain().contains(Route.DASHBOARD))
        && rules.plain(request.after(History.empty()), reading).isPresent();
  }

  private Destination answering(Request request, Turn waiting) {
    if (request.pausedState().isPresent()) {
      return new Destination(Route.ANALYSIS, parts.agent(), request);
    }
    Route route = waiting.route().orElseThrow();
    Request spelled =
        RouteQuestion.numbered(waiting.asked().orElseThrow(), request.text())
            .map(request::withText)
            .orElse(request);
    if (route == Route.ANALYSIS && !parts.workflows().covers(spelled)) {
      return to(route, spelled.withText(joined(waiting, spelled.text())));
    }
    return to(route, spelled);
  }

  private Destination to(Route route, Request request) {
    Handler handler =
        switch (route) {
          case QUERY -> queries;
          case ANALYSIS -> parts.workflows().covers(request) ? parts.workflows() : parts.agent();
          case DASHBOARD -> parts.dashboards();
          case KNOWLEDGE -> parts.knowledge();
        };
    return new Destination(
        route, handler, route == Route.QUERY ? AfterDefinition.completed(request) : request);
  }

  private static Destination warned(Destination destination, String cause) {
    Problem warning =
        Problem.of(
            ProblemCode.INTENT_UNKNOWN, "The message was routed without the model. " + cause);
    Handler handler =
        request -> {
          Reply reply = destination.handler().reply(request);
          return reply.problem().isPresent()
              ? reply
              : reply.toBuilder()
                  .warnings(Stream.concat(Stream.of(warning), reply.warnings().stream()).toList())
                  .build();
        };
    return new Destination(
        destination.route(), handler, destination.request(), destination.unsure());
  }

  private static Reading read(Request request) {
    return Reading.of(request.text(), request.session().view());
  }

  private static String joined(Turn asked, String answer) {
    return Texts.clip(asked.message() + " " + answer, Question.MAX_LENGTH);
  }

  private static boolean isVisible(int c) {
    return !Character.isSpaceChar(c)
        && !Character.isISOControl(c)
        && Character.getType(c) != Character.FORMAT;
  }
}
