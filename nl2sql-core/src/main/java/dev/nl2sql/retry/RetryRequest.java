package dev.nl2sql.retry;

import dev.nl2sql.Attempt;
import java.util.List;

/** What a {@link RetryPolicy} is given. Immutable. */
public final class RetryRequest {
  private final List<Attempt> attempts;

  private RetryRequest(List<Attempt> attempts) {
    this.attempts = List.copyOf(attempts);
  }

  /**
   * Returns a request of your own making, as for a test.
   *
   * @throws IllegalArgumentException if there is no attempt
   */
  public static RetryRequest of(List<Attempt> attempts) {
    if (attempts.isEmpty()) {
      throw new IllegalArgumentException("A retry follows at least one attempt");
    }
    return new RetryRequest(attempts);
  }

  /** The attempts so far, oldest first. There is at least one, and all have failed. */
  public List<Attempt> attempts() {
    return attempts;
  }
}
