package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A question back to the asker. It is answered like any follow-up, in free words, with an option,
 * or with an option's number counted from 1. Immutable.
 */
public final class Clarification {
  private final String question;
  private final List<String> options;

  private Clarification(String question, List<String> options) {
    this.question = requireNonNull(question, "question");
    this.options = List.copyOf(options);
  }

  /** Returns a clarifying question. */
  public static Clarification of(String question, List<String> options) {
    return new Clarification(question, options);
  }

  /** What must be known to go on. */
  public String question() {
    return question;
  }

  /** Likely answers, best first; possibly none. */
  public List<String> options() {
    return options;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clarification that
        && question.equals(that.question)
        && options.equals(that.options);
  }

  @Override
  public int hashCode() {
    return Objects.hash(question, options);
  }

  @Override
  public String toString() {
    return "Clarification[question=" + question + ", options=" + options + "]";
  }
}
