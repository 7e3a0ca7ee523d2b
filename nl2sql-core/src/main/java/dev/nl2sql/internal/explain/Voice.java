package dev.nl2sql.internal.explain;

import dev.nl2sql.internal.text.Wording;
import java.util.List;
import java.util.Locale;

/** Writes in the asker's language. */
record Voice(Locale language) {
  String say(String english, String chinese, Object... parts) {
    return say(new Wording(english, chinese), parts);
  }

  String say(Wording wording, Object... parts) {
    return wording.in(language).formatted(parts);
  }

  String list(List<String> items) {
    if (items.size() < 2) {
      return String.join("", items);
    }
    String allButLast = String.join(say(", ", "、"), items.subList(0, items.size() - 1));
    return say("%s and %s", "%s、%s", allButLast, items.get(items.size() - 1));
  }
}
