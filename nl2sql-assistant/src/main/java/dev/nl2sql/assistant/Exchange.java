package dev.nl2sql.assistant;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.History;
import dev.nl2sql.assistant.internal.request.Parts;
import dev.nl2sql.assistant.internal.request.PrivateValues;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.assistant.internal.routing.Destination;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One message, from its arrival to the reply and the dialogue after it. */
final class Exchange {
  private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);
  private static final int MAX_COLUMNS = 6;

  private final Request request;
  private final Parts parts;

  Exchange(Request request, Parts parts) {
    this.request = request;
    this.parts = parts;
  }

  /** Replies where {@code router} says, and closes the request's session. */
  Reply reply(Function<Request, Destination> router) {
    try (Scope session = request.session()) {
      Destination destination = new Destination(Route.QUERY, new Unrouted(), request);
      Reply reply;
      try {
        destination = session.stopped().isPresent() ? destination : router.apply(request);
        reply =
            withSuggestions(
                destination.request(), destination.handler().reply(destination.request()));
      } catch (RuntimeException e) {
        reply = request.failed(destination.route(), problemOf(e)).steps(request.reported()).build();
      }
      return reply.toBuilder()
          .language(request.language())
          .warnings(reply.warnings().stream().map(request::worded).toList())
          .usage(session.usage())
          .dialogue(new Dialogue(after(destination, reply)))
          .build();
    }
  }

  /** Has the session's executor reply. */
  CompletableFuture<Reply> replyAsync(Function<Request, Destination> router) {
    return request.session().async(() -> reply(router));
  }

  private Problem problemOf(RuntimeException failure) {
    Problem problem = request.session().problemOf(failure);
    if (problem.code().equals(ProblemCode.EXTENSION_FAILED)) {
      LOG.error("A message failed", Logs.withoutData(LOG, failure));
    }
    return problem;
  }

  /** A reply is worth more than its suggestions, so it survives their failure. */
  private Reply withSuggestions(Request routed, Reply reply) {
    if (reply.status() != Reply.Status.ANSWERED || !reply.suggestions().isEmpty()) {
      return reply;
    }
    try {
      return reply.toBuilder().suggestions(parts.followUps().apply(routed, reply)).build();
    } catch (RuntimeException e) {
      LOG.warn("No follow-up could be suggested", Logs.withoutData(LOG, e));
      return reply;
    }
  }

  private History after(Destination destination, Reply reply) {
    if (reply.problem().filter(problem -> isWorthRepeating(problem.code())).isPresent()) {
      return request.history();
    }
    if (!destination.handler().isRemembered()) {
      return request.history();
    }
    Request routed = destination.request();
    Optional<Answer> answered =
        reply.answer().filter(answer -> answer.status() == Answer.Status.ANSWERED);
    boolean waits = reply.status() == Reply.Status.NEEDS_CLARIFICATION;
    Turn turn =
        new Turn(
            routed.text(),
            destination.unsure() ? Optional.empty() : Optional.of(reply.route()),
            routed.standalone().orElse(routed.text()),
            answered.flatMap(Exchange::rememberedSql),
            reply.route() == Route.QUERY ? shape(reply) : Texts.oneLine(reply.text()),
            reply.clarification().filter(asked -> waits),
            isConfidential(routed, reply));
    return routed.history().plus(turn, routed.newPausedState().filter(state -> waits));
  }

  private static boolean isConfidential(Request routed, Reply reply) {
    return routed.quotesConfidentialTurn()
        || (!reply.steps().isEmpty() && new PrivateValues(routed.session()).readBy(reply.steps()));
  }

  /** These say nothing about the message, which can be sent again as if for the first time. */
  private static boolean isWorthRepeating(ProblemCode code) {
    return Set.of(
            ProblemCode.INVALID_QUESTION, ProblemCode.CANCELLED, ProblemCode.MODEL_UNAVAILABLE)
        .contains(code);
  }

  /** The answer's own conversation knows which form of its SQL a follow-up should build on. */
  private static Optional<String> rememberedSql(Answer answer) {
    List<Conversation.Turn> turns = answer.conversation().turns();
    return turns.isEmpty() ? answer.sql() : turns.get(turns.size() - 1).sql();
  }

  /** What a query gave, with none of its values. */
  private static String shape(Reply reply) {
    return reply
        .answer()
        .flatMap(Answer::result)
        .map(
            result ->
                result.rows().size()
                    + (result.isTruncated() ? "+" : "")
                    + " rows of "
                    + result.columns().stream()
                        .limit(MAX_COLUMNS)
                        .map(ResultColumn::name)
                        .collect(joining(", ")))
        .orElseGet(() -> reply.problem().map(problem -> problem.code().name()).orElse(""));
  }

  /** Replies to a message that was stopped before it was routed. */
  private static final class Unrouted implements Handler {
    @Override
    public Reply reply(Request request) {
      return request.failed(Route.QUERY, request.session().stopped().orElseThrow()).build();
    }
  }
}
