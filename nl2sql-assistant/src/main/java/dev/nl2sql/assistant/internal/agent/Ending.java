package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;

/** How an executor's work ends. */
sealed interface Ending {
  /** With a text whose figures were all found, and whose references are not filled in yet. */
  record Concluded(String text) implements Ending {}

  /** With a question to the user. */
  record Asked(Clarification question) implements Ending {}

  /** With a call that the user must approve, perhaps again because the last seal did not hold. */
  record Proposed(Action action, Arguments arguments, boolean again) implements Ending {}

  /** At a bound or a failure, with no conclusion. */
  record Stopped(Problem problem) implements Ending {}
}
