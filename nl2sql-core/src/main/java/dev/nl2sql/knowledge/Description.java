package dev.nl2sql.knowledge;

import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Joins the fields that are set into one line of sentences. */
final class Description {
  private final StringBuilder line = new StringBuilder();

  Description subject(String name, List<String> otherNames) {
    String others = otherNames.isEmpty() ? "" : " (also: " + String.join(", ", otherNames) + ")";
    return add(name + others + ":");
  }

  Description add(String sentence) {
    if (!sentence.isBlank()) {
      if (!line.isEmpty()) {
        line.append(".:;!?。；！？".indexOf(line.charAt(line.length() - 1)) < 0 ? ". " : " ");
      }
      line.append(Names.oneLine(sentence));
    }
    return this;
  }

  Description add(String label, String value) {
    return value.isEmpty() ? this : add(label + ": " + value);
  }

  Description add(String label, List<String> values) {
    return add(label, String.join(", ", values));
  }

  Description add(String label, @Nullable Enum<?> value) {
    return value == null
        ? this
        : add(label, value.name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  Description sentences(String label, List<String> sentences) {
    Description all = new Description();
    sentences.forEach(all::add);
    return add(label, all.toString());
  }

  Description draft(boolean draft) {
    return draft && !line.isEmpty() ? add(Texts.UNREVIEWED) : this;
  }

  @Override
  public String toString() {
    return line.toString();
  }
}
