package dev.nl2sql.cli.chat;

import dev.nl2sql.cli.text.Lines;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Where a chat's messages come from. */
@FunctionalInterface
public interface ChatInput extends Closeable {
  static ChatInput piped(InputStream in) throws IOException {
    return new Lines(in)::next;
  }

  /** Returns the next message, or null at the end. */
  Lines.@Nullable Line next() throws IOException;

  /** Sets what Ctrl-C does from now until the next message is read, if there is a keyboard. */
  default void onInterrupt(Runnable action) {}

  @Override
  default void close() throws IOException {}
}
