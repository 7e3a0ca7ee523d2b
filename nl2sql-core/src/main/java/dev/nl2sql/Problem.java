package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why there is no answer, or what to know about one. Immutable. */
public final class Problem {
  private final ProblemCode code;
  private final String detail;
  private final @Nullable String message;

  private Problem(ProblemCode code, String detail, @Nullable String message) {
    this.code = requireNonNull(code, "code");
    this.detail = requireNonNull(detail, "detail");
    this.message = message;
  }

  /** Returns a problem with the code's standard message, which follows the asker's language. */
  public static Problem of(ProblemCode code, String detail) {
    return new Problem(code, detail, null);
  }

  /** Returns this problem with your own message for the end user. */
  public Problem withMessage(String message) {
    return new Problem(code, detail, requireNonNull(message, "message"));
  }

  /** The kind of problem. */
  public ProblemCode code() {
    return code;
  }

  /** What happened and how to mend it, for developers and for the model that repairs the SQL. */
  public String detail() {
    return detail;
  }

  /** A sentence that is fit to show an end user. */
  public String message() {
    return message == null ? StandardMessages.of(code).english() : message;
  }

  Problem in(Locale language) {
    return message == null ? withMessage(StandardMessages.of(code).in(language)) : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Problem that
        && code.equals(that.code)
        && detail.equals(that.detail)
        && message().equals(that.message());
  }

  @Override
  public int hashCode() {
    return Objects.hash(code, detail, message());
  }

  @Override
  public String toString() {
    return code + ": " + detail;
  }
}
