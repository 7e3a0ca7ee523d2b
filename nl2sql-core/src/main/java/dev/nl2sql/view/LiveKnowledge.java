package dev.nl2sql.view;

import dev.nl2sql.User;

/**
 * Examples and terms that change while the application runs. The core narrows them to the asker's
 * view, and shows them beside the question, never in a system prompt. For you to implement; it must
 * be thread-safe.
 */
@FunctionalInterface
public interface LiveKnowledge {
  /**
   * Returns the lessons of the user's tenant, and the user's own. It is called at most once for a
   * question, so return the same {@link Lessons} until they change. If it throws, the question goes
   * on without any, and its answer has a warning.
   */
  Lessons lessonsFor(User user);
}
