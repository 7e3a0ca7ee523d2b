package dev.nl2sql.assistant.internal.suggest;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Collects the ideas that prove answerable. It calls no chat model. Not thread-safe. */
final class Shortlist {
  private static final int MAX_TRIES_OF_A_KIND = 3;
  private static final int MAX_TRIES = 24;
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Limits PROBE =
      Limits.defaults().withMaxRows(1).withTimeout(Duration.ofMillis(500));

  private final Request request;
  private final Conversation conversation;
  private final Handler workflows;
  private final int size;
  private final List<Words> asked = new ArrayList<>();
  private final List<String> chosen = new ArrayList<>();
  private final long start = System.nanoTime();
  private int tries;

  /** Starts a list of questions that are to follow a conversation. */
  Shortlist(Request request, Conversation conversation, Handler workflows, int size) {
    this.request = request;
    this.conversation = conversation;
    this.workflows = workflows;
    this.size = size;
    asked.add(Words.of(request.text()));
    request.history().turns().forEach(turn -> asked.add(Words.of(turn.message())));
  }

  boolean wantsMore() {
    return chosen.size() < size
        && tries < MAX_TRIES
        && System.nanoTime() - start < PATIENCE.toNanos()
        && request.session().stopped().isEmpty();
  }

  /** Takes the first of the alternatives that is new and can be answered. */
  void offer(List<Idea> alternatives) {
    alternatives.stream()
        .filter(idea -> asked.stream().noneMatch(each -> each.likeness(Words.of(idea.text())) == 1))
        .limit(MAX_TRIES_OF_A_KIND)
        .filter(idea -> wantsMore() && isAnswerable(idea) && hasData(idea))
        .findFirst()
        .ifPresent(
            idea -> {
              chosen.add(idea.text());
              asked.add(Words.of(idea.text()));
            });
  }

  /** Whether the user sees a row of a table. One that is slow to say surely has many. */
  boolean hasRows(UserView view, TableName table) {
    String any = "SELECT 1 FROM " + view.dialect().tableName(table, view.catalog());
    return findsRow(view, view.dialect().limit(any, 1));
  }

  private boolean hasData(Idea idea) {
    if (idea.rowOfPeriod().isEmpty()) {
      return true;
    }
    Answer compiled = request.session().rehearse(idea.rowOfPeriod());
    return compiled.status() == Answer.Status.GENERATED
        && findsRow(request.session().view(), compiled.sql().orElseThrow());
  }

  private static boolean findsRow(UserView view, String sql) {
    return view.probe(sql, PROBE).map(result -> !result.rows().isEmpty()).orElse(true);
  }

  /**
   * With no model, the rules must read the very words. With one, it is enough that the query passes
   * guard, validators and policy: trying the words would cost model calls.
   */
  private boolean isAnswerable(Idea idea) {
    if (idea.sql().isEmpty()) {
      return workflows.claims(request.withText(idea.text()));
    }
    tries++;
    Scope session = request.session();
    Answer answer =
        session.model().isPresent()
            ? session.rehearse(idea.sql())
            : session.rehearse(Question.of(idea.text()).after(conversation));
    return answer.status() == Answer.Status.GENERATED
        && answer.warnings().stream()
            .map(Problem::code)
            .noneMatch(Set.of(ProblemCode.ASSUMED, ProblemCode.RULE_VIOLATED)::contains);
  }

  List<String> questions() {
    return List.copyOf(chosen);
  }
}
