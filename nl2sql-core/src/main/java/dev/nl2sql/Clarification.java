package dev.nl2sql;

import java.util.List;

/**
 * A question back to the asker. It is answered like any follow-up, in free words, with an option,
 * or with an option's number counted from 1.
 *
 * @param question what must be known to go on
 * @param options likely answers, best first; possibly none
 */
public record Clarification(String question, List<String> options) {
  /** Copies the options. */
  public Clarification {
    options = List.copyOf(options);
  }
}
