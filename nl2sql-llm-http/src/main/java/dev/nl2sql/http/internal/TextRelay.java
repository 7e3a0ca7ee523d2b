package dev.nl2sql.http.internal;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a reply's text to a request's receiver, and knows how much of it has been passed. */
final class TextRelay {
  private final @Nullable Consumer<String> receiver;
  private String heldBack = "";
  private int passed;

  TextRelay(Optional<Consumer<String>> receiver) {
    this.receiver = receiver.orElse(null);
  }

  void add(String fragment) {
    String text = heldBack + fragment;
    // Half a character is of no use to anyone who prints or encodes it.
    boolean split = !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
    int end = split ? text.length() - 1 : text.length();
    heldBack = text.substring(end);
    pass(text.substring(0, end));
  }

  /** Forgets a try that failed before any text was passed. */
  void restart() {
    heldBack = "";
  }

  /** Passes what is left of the whole text: all of it, if the server did not stream. */
  void finish(String whole) {
    pass(whole.substring(passed));
  }

  boolean hasPassedText() {
    return passed > 0;
  }

  private void pass(String text) {
    if (receiver != null && !text.isEmpty()) {
      passed += text.length();
      receiver.accept(text);
    }
  }
}
