package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Event;
import dev.nl2sql.Step;

/**
 * A step of an analysis finished. It goes to the instance's listeners and to the message's own, on
 * the thread that does the work. Its {@link #answerId()} is the same throughout one message, and is
 * that of no answer. Immutable.
 */
public final class ReplyProgress extends Event {
  private final ReplyStep finished;

  /** Creates the event. */
  public ReplyProgress(Step step, ReplyStep finished) {
    super(step);
    this.finished = requireNonNull(finished, "finished");
  }

  /** The step, as {@link Reply#steps()} will list it. */
  public ReplyStep finished() {
    return finished;
  }
}
