package dev.nl2sql.internal.scope;

import dev.nl2sql.Answer;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.Session;
import dev.nl2sql.Step;
import dev.nl2sql.Usage;
import dev.nl2sql.retrieval.KnowledgeHit;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One user's calls for one piece of work, which share a budget, a count of usage and a
 * cancellation. Thread-safe.
 *
 * <p>A question asked here takes the zone, language, effort, limits, instruction, datasets and
 * listener of the scope's settings, unless it has its own. Placeholders of {@link #model()} last as
 * long as the scope.
 */
public interface Scope extends Session, AutoCloseable {
  /** What stands in a cell that may not reach a model. */
  String WITHHELD = "<withheld>";

  /** What {@code Nl2Sql.forUser} returns is one of these. */
  interface Source {
    /** Starts the clock of the settings' budget, or else of the instance's. */
    Scope open(Question settings);
  }

  /** What all model calls have cost so far. */
  Usage usage();

  /** Stops every call. The deadline, closing the scope and closing the instance give it too. */
  Cancellation cancellation();

  /** Why no work may begin any more: the deadline or a cancellation. */
  Optional<Problem> stopped();

  /** The problem to report for a failed model call, a refused user or any other exception. */
  Problem problemOf(RuntimeException failure);

  /** When the scope was opened, by the instance's clock, in the settings' zone. */
  ZonedDateTime now();

  /**
   * Has this user's executor do the scope's work. If the scope is stopped while that waits, whoever
   * stops it does the work instead. Cancelling the future stops the scope, as a rejection closes
   * it.
   */
  <T> CompletableFuture<T> async(Supplier<T> work);

  /** Tells the listeners of an event, which is made for the step that this thread is in. */
  void announce(Function<Step, Event> event);

  /** Whether anything that was read from a table, or computed from it, may reach a model. */
  boolean showsValues();

  /**
   * Returns an answer's rows as {@link #model()} may be sent them. Sensitive cells of the first ten
   * rows are placeholders, which its replies have replaced again; others are {@link #WITHHELD}, as
   * all are unless {@link #showsValues()}.
   *
   * @throws java.util.NoSuchElementException if the answer has no result
   */
  QueryResult rowsForModel(Answer answer);

  /**
   * Returns a tool call's JSON arguments with their placeholders again. It is for a tool that could
   * hand a value back in a form that masking would not know, as a script can.
   */
  String concealed(String arguments);

  /** Returns at most {@code count} items of the user's knowledge, best first. */
  List<KnowledgeHit> searchKnowledge(String words, int count);

  /**
   * Like {@link #generate}, for a question that nobody asked: no listener hears of it, no model is
   * called, and nothing is cached. It is of use only where there is no {@link #model()}.
   */
  Answer rehearse(Question question);

  /** Like {@link #check}, but no listener hears of it. */
  Answer rehearse(String sql);

  /** Stops whatever is still running. */
  @Override
  void close();
}
