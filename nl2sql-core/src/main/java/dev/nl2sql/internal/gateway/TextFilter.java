package dev.nl2sql.internal.gateway;

import java.util.function.Consumer;

/** Changes the streamed text of one reply on its way to a reader, and may hold some of it back. */
@FunctionalInterface
public interface TextFilter extends Consumer<String> {
  /** Passes on what was held, once the reply has ended. */
  default void finish() {}
}
