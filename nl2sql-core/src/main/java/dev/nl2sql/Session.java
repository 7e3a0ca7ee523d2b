package dev.nl2sql;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The calls that one user can make. A session keeps no state, so it is cheap and thread-safe.
 *
 * <p>Whatever becomes of a question is an {@link Answer}, never an exception. After the instance is
 * closed, every call throws {@link IllegalStateException}. Applications call this interface and do
 * not implement it: releases add methods.
 */
public interface Session {
  /** Answers a first question. */
  default Answer ask(String question) {
    return ask(Question.of(question));
  }

  /** Answers a question on the calling thread. */
  Answer ask(Question question);

  /** Answers a first question on the executor. */
  default CompletableFuture<Answer> askAsync(String question) {
    return askAsync(Question.of(question));
  }

  /** Answers on the executor. Cancelling the returned future stops the model call and the query. */
  CompletableFuture<Answer> askAsync(Question question);

  /** Writes and checks SQL for a first question, without executing it. */
  default Answer generate(String question) {
    return generate(Question.of(question));
  }

  /** Writes and checks SQL without executing it. Once it is approved, give it to {@link #run}. */
  Answer generate(Question question);

  /**
   * Runs the static checks on your own SQL: no dry run and no execution. The status is {@code
   * GENERATED} if it passes and {@code REFUSED} if not.
   */
  Answer check(String sql);

  /**
   * Like {@link #check}, but the database also plans the SQL, and the values that it compares with
   * are looked up. The query itself is not executed.
   */
  Answer dryRun(String sql);

  /**
   * Runs your own SQL, which may be semantic SQL, through the guard, the validators and the policy.
   * No model is called.
   */
  Answer run(String sql);

  /**
   * Like {@link #run}, but hands over any number of rows one by one, in constant memory. The
   * timeout covers the whole export. Check the status afterwards: an export can fail part-way.
   */
  Answer stream(String sql, RowHandler handler);

  /**
   * Returns at most {@code count} of the tables that retrieval would offer, best first. No chat
   * model is called.
   *
   * @throws IllegalArgumentException if the question is blank or too long
   * @throws PermissionsException if the policy does not admit the user
   */
  List<RankedTable> tables(String question, int count);

  /**
   * Returns the catalog and knowledge that this user may see now.
   *
   * @throws PermissionsException if the policy does not admit the user
   */
  UserView view();

  /**
   * Returns the language model, if there is one, with the instance's listeners applied. Each
   * request has the budget of one question.
   *
   * @throws PermissionsException if the policy does not admit the user
   */
  Optional<LanguageModel> model();
}
