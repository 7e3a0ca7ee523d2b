package dev.nl2sql;

/**
 * Watches questions being answered. It is called on the thread that does the work, for many
 * questions at once, so it must be quick and thread-safe. An exception is logged and otherwise
 * ignored.
 */
@FunctionalInterface
public interface Listener {
  /** Receives an event. Ignore the kinds that you do not know: releases add more. */
  void onEvent(Event event);
}
