package dev.nl2sql.http.internal;

import dev.nl2sql.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes sure that a prompt which wants JSON says so. */
public final class JsonReminder {
  private JsonReminder() {}

  /** Returns the messages as they are if one of them has the word in it. */
  public static List<Message> addedTo(List<Message> messages) {
    if (messages.stream().anyMatch(m -> m.text().toLowerCase(Locale.ROOT).contains("json"))) {
      return messages;
    }
    List<Message> amended = new ArrayList<>(messages);
    Message first = messages.get(0);
    amended.set(0, first.withText(first.text() + "\n\nReply with one JSON object."));
    return amended;
  }
}
