package dev.nl2sql.internal.privacy;

import dev.nl2sql.internal.gateway.TextFilter;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes on streamed text with its values back, holding only what may be half a placeholder. */
final class RestoredStream implements TextFilter {
  private static final Pattern UNFINISHED =
      Pattern.compile("(?i)P(?:i(?:i[a-z]{0,20}\\d{0,5})?)?$");

  private final Placeholders placeholders;
  private final Consumer<String> receiver;
  private String held = "";

  RestoredStream(Placeholders placeholders, Consumer<String> receiver) {
    this.placeholders = placeholders;
    this.receiver = receiver;
  }

  @Override
  public void accept(String fragment) {
    String text = held + fragment;
    Matcher unfinished = UNFINISHED.matcher(text);
    int ready = !placeholders.isEmpty() && unfinished.find() ? unfinished.start() : text.length();
    held = text.substring(ready);
    pass(text.substring(0, ready));
  }

  @Override
  public void finish() {
    pass(held);
    held = "";
  }

  private void pass(String text) {
    if (!text.isEmpty()) {
      receiver.accept(placeholders.restore(text, value -> value));
    }
  }
}
