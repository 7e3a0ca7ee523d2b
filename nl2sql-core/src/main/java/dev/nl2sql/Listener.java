package dev.nl2sql;

import static java.util.Objects.requireNonNull;

/**
 * Watches questions being answered. For you to implement. It is called on the thread that does the
 * work, for many questions at once, so it must be quick and thread-safe. An exception is logged and
 * otherwise ignored.
 */
@FunctionalInterface
public interface Listener {
  /** Receives an event. Ignore the kinds that you do not know: releases add more. */
  void onEvent(Event event);

  /**
   * Whether to receive {@link Event.ModelText} too; false by default. Replies are streamed only if
   * one of a question's listeners wants that.
   */
  default boolean wantsText() {
    return false;
  }

  /** Returns a listener that {@linkplain #wantsText() wants text} and passes every event on. */
  static Listener withText(Listener listener) {
    requireNonNull(listener, "listener");
    return new Listener() {
      @Override
      public void onEvent(Event event) {
        listener.onEvent(event);
      }

      @Override
      public boolean wantsText() {
        return true;
      }
    };
  }
}
