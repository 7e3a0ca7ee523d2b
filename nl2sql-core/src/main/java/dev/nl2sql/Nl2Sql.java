package dev.nl2sql;

import dev.nl2sql.internal.assembly.Engine;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Answers questions about one database. Thread-safe: build it once and share it.
 *
 * <pre>{@code
 * try (Nl2Sql nl2sql = Nl2Sql.builder().dataSource(dataSource).build()) {
 *   Answer answer = nl2sql.ask("How many orders shipped last week?");
 * }
 * }</pre>
 *
 * <p>Its own calls are those of the anonymous user, whom a policy file refuses: with a policy, go
 * through {@link #forUser}.
 */
public final class Nl2Sql implements Session, AutoCloseable {
  private final Engine engine;
  private final Session anonymous;

  Nl2Sql(Engine engine) {
    this.engine = engine;
    this.anonymous = engine.session(User.anonymous());
  }

  /** Starts an instance. Only the database is required. */
  public static Nl2SqlBuilder builder() {
    return new Nl2SqlBuilder();
  }

  /** Returns the same calls for one user. The policy is consulted anew at each of them. */
  public Session forUser(User user) {
    return engine.session(Objects.requireNonNull(user, "user"));
  }

  /**
   * Reads the schema and the knowledge files again, while questions go on. Knowledge that no longer
   * fits is {@linkplain #withheldKnowledge() withheld}.
   *
   * @throws ConfigurationException if they cannot be read, or the policy no longer fits; the
   *     instance then goes on as it was
   */
  public void refresh() {
    engine.refresh();
  }

  /**
   * The knowledge that is left out because it does not fit the schema, with file, line and cause.
   */
  public List<String> withheldKnowledge() {
    return engine.withheldKnowledge();
  }

  @Override
  public Answer ask(Question question) {
    return anonymous.ask(question);
  }

  @Override
  public CompletableFuture<Answer> askAsync(Question question) {
    return anonymous.askAsync(question);
  }

  @Override
  public Answer generate(Question question) {
    return anonymous.generate(question);
  }

  @Override
  public Answer check(String sql) {
    return anonymous.check(sql);
  }

  @Override
  public Answer dryRun(String sql) {
    return anonymous.dryRun(sql);
  }

  @Override
  public Answer run(String sql) {
    return anonymous.run(sql);
  }

  @Override
  public Answer stream(String sql, RowHandler handler) {
    return anonymous.stream(sql, handler);
  }

  @Override
  public List<RankedTable> tables(String question, int count) {
    return anonymous.tables(question, count);
  }

  @Override
  public UserView view() {
    return anonymous.view();
  }

  @Override
  public Optional<LanguageModel> model() {
    return anonymous.model();
  }

  /**
   * Cancels the questions under way and releases what the instance opened. What you gave the
   * builder, such as a data source, model or executor, stays open.
   */
  @Override
  public void close() {
    engine.lifetime().close();
  }
}
