package dev.nl2sql.validation;

import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.view.UserView;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Validator} is given. Immutable. */
public final class ValidationRequest {
  private final UserView view;
  private final ResolvedQuery query;
  private final @Nullable Question question;

  private ValidationRequest(UserView view, ResolvedQuery query, @Nullable Question question) {
    this.view = view;
    this.query = query;
    this.question = question;
  }

  /** Returns a request of your own making, as for a test. */
  public static ValidationRequest of(UserView view, ResolvedQuery query) {
    return new ValidationRequest(view, query, null);
  }

  /** Returns this request with a {@link #question()}. */
  public ValidationRequest withQuestion(Question question) {
    return new ValidationRequest(view, query, question);
  }

  /** Who asks. */
  public User user() {
    return view.user();
  }

  /** What they may see. */
  public UserView view() {
    return view;
  }

  /** The query before permissions, with its tables, columns, functions and predicates resolved. */
  public ResolvedQuery query() {
    return query;
  }

  /** The question, unless the caller wrote the SQL. */
  public Optional<Question> question() {
    return Optional.ofNullable(question);
  }
}
