package dev.nl2sql.internal.text;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.slf4j.Logger;

/** Keeps questions, SQL and rows out of the log. */
public final class Logs {
  private Logs() {}

  /**
   * Returns {@code failure} as {@code log} may show it. A message can quote anything, so unless the
   * level is TRACE only the classes and stack traces of it and its causes remain.
   */
  public static Throwable withoutData(Logger log, Throwable failure) {
    return log.isTraceEnabled()
        ? failure
        : outline(failure, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static Throwable outline(Throwable failure, Set<Throwable> seen) {
    seen.add(failure);
    Throwable cause = failure.getCause();
    Throwable outline =
        new Throwable(
            failure.getClass().getName() + " (its message is logged at TRACE)",
            cause == null || seen.contains(cause) ? null : outline(cause, seen));
    outline.setStackTrace(failure.getStackTrace());
    return outline;
  }
}
