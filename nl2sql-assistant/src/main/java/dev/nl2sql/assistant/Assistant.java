package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Budget;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.History;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.routing.Destination;
import dev.nl2sql.assistant.internal.routing.Router;
import dev.nl2sql.assistant.internal.suggest.Suggestions;
import dev.nl2sql.assistant.internal.workflow.Workflows;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.sql.PermissionsException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Holds a conversation about data: it answers with a query, an analysis, a dashboard or what is
 * known. Immutable and thread-safe: build it once and share it.
 *
 * <pre>{@code
 * Assistant assistant = Assistant.builder(nl2sql).build();
 * Reply first = assistant.forUser(ana).reply("Revenue by week");
 * Reply next = assistant.forUser(ana).reply("Why did it drop last week?", first.dialogue());
 * }</pre>
 *
 * <p>It reaches data and models only as its user, so guard, policy and privacy hold throughout. One
 * {@link Budget} bounds all that a message leads to. Whatever becomes of a message is a {@link
 * Reply}, never an exception; but once the {@link Nl2Sql} is closed, every call throws {@link
 * IllegalStateException}. There is nothing else to close. A {@link dev.nl2sql.Listener} gets each
 * step of an analysis as a {@link ReplyProgress}.
 */
public final class Assistant {
  private final Setup setup;
  private final User user;

  /** What all users of an assistant share. */
  record Setup(
      Workflows workflows, Nl2Sql nl2sql, Optional<Budget> budget, Parts parts, Router router) {}

  Assistant(Setup setup, User user) {
    this.setup = setup;
    this.user = user;
  }

  /** Starts an assistant. Nothing else is required, not even a model. */
  public static AssistantBuilder builder(Nl2Sql nl2sql) {
    return new AssistantBuilder(nl2sql);
  }

  /** Returns this assistant for one user, instead of the anonymous one. This is cheap. */
  public Assistant forUser(User user) {
    return new Assistant(setup, requireNonNull(user, "user"));
  }

  /** Replies to a first message. */
  public Reply reply(String message) {
    return reply(message, Dialogue.empty());
  }

  /** Replies to the next message of a dialogue. */
  public Reply reply(String message, Dialogue dialogue) {
    return reply(Question.of(message), dialogue);
  }

  /**
   * Replies on the calling thread. The question's settings hold for all that the message leads to.
   * The dialogue takes the place of its {@link Question#conversation()}.
   */
  public Reply reply(Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts()).reply(setup.router()::route);
  }

  /** Replies to a first message on the instance's executor. */
  public CompletableFuture<Reply> replyAsync(String message) {
    return replyAsync(Question.of(message), Dialogue.empty());
  }

  /**
   * Replies on the instance's executor. Cancelling the returned future stops the model call, the
   * query or the tool that is under way.
   */
  public CompletableFuture<Reply> replyAsync(Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts()).replyAsync(setup.router()::route);
  }

  /**
   * Returns the route that a message would take, without replying to it; or nothing if the router
   * would ask back. It makes at most one model call.
   *
   * @throws dev.nl2sql.sql.PermissionsException if the policy does not admit the user
   * @throws dev.nl2sql.model.ModelException if the model refuses the key, or the deadline passes
   */
  public Optional<Route> route(String message, Dialogue dialogue) {
    Request request = open(Question.of(message), dialogue);
    try (Scope unused = request.session()) {
      Destination destination = setup.router().route(request);
      return destination.unsure() ? Optional.empty() : Optional.of(destination.route());
    }
  }

  /** Gives a first message to the agent, wherever the router would have sent it. */
  public Reply investigate(String message) {
    return investigate(Question.of(message), Dialogue.empty());
  }

  /** Gives a message to the agent, which resumes if the dialogue is paused. It needs a model. */
  public Reply investigate(Question question, Dialogue dialogue) {
    return replyWith(Route.ANALYSIS, setup.parts().agent(), question, dialogue);
  }

  /**
   * Returns up to six questions to start with, which this user's data can answer: in Chinese for a
   * Chinese locale, and otherwise in English. No chat model is called. There are none for a user
   * whom the policy does not admit.
   */
  public List<String> suggestions(Locale language) {
    Request request = open(Question.of("?").withLanguage(language), Dialogue.empty());
    try (Scope unused = request.session()) {
      return new Suggestions(setup.parts().workflows()).starting(request);
    } catch (PermissionsException notAdmitted) {
      return List.of();
    }
  }

  /** The names of the workflows: the application's, and then the built-in ones. */
  public List<String> workflows() {
    return setup.workflows().summaries().stream().map(Workflows.Summary::name).toList();
  }

  /**
   * Runs a workflow by name, with no model. Each takes {@code metric}, {@code period} (such as
   * "last week") and {@code segment} (such as "east"), beside its own parameters. An unknown name
   * or a bad parameter gives a failed reply that says so.
   */
  public Reply runWorkflow(String name, Map<String, String> parameters) {
    return runWorkflow(name, parameters, Question.of(name), Dialogue.empty());
  }

  /**
   * Runs a workflow by name, with a question's settings. A metric, period or segment that the
   * parameters leave out is read from its text.
   */
  public Reply runWorkflow(
      String name, Map<String, String> parameters, Question question, Dialogue dialogue) {
    requireNonNull(name, "name");
    Map<String, String> given = Map.copyOf(parameters);
    return replyWith(
        Route.ANALYSIS, request -> setup.workflows().run(request, name, given), question, dialogue);
  }

  /** Replies with one handler, which the router does not choose. */
  private Reply replyWith(Route route, Handler handler, Question question, Dialogue dialogue) {
    return new Exchange(open(question, dialogue), setup.parts())
        .reply(request -> new Destination(route, handler, request));
  }

  /** Starts the clock. The request's session must be closed. */
  private Request open(Question asked, Dialogue dialogue) {
    History history = dialogue.history();
    Question question = asked.withLanguage(history.languageOf(asked));
    question = asked.budget().or(setup::budget).map(question::withBudget).orElse(question);
    Scope session = ((Scope.Source) setup.nl2sql().forUser(user)).open(question);
    return new Request(session, question, history);
  }
}
