package dev.nl2sql.privacy;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import dev.nl2sql.User;

/** What a {@link SensitiveValueFinder} is given. Immutable. */
public final class SensitiveValueRequest {
  private final String text;
  private final User user;
  private final Cancellation cancellation;

  private SensitiveValueRequest(String text, User user, Cancellation cancellation) {
    this.text = requireNonNull(text, "text");
    this.user = requireNonNull(user, "user");
    this.cancellation = requireNonNull(cancellation, "cancellation");
  }

  /** Returns a request of your own making, as for a test. */
  public static SensitiveValueRequest of(String text, User user, Cancellation cancellation) {
    return new SensitiveValueRequest(text, user, cancellation);
  }

  /** A message that is about to be sent: it may hold the question, SQL, stored values or rows. */
  public String text() {
    return text;
  }

  /** Who asked. */
  public User user() {
    return user;
  }

  /** The signal that the question was cancelled or ran out of time. */
  public Cancellation cancellation() {
    return cancellation;
  }
}
