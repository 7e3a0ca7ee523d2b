package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.assistant.Source;
import dev.nl2sql.internal.text.Texts;
import java.util.List;

/**
 * Something that is known, as one user may be told it.
 *
 * @param kind the {@link Source#kind()}
 * @param names all that it goes by, its own name first
 * @param text what is known, which searches look at
 * @param more what to add for someone who asked for it by name
 */
public record Fact(String kind, String title, List<String> names, String text, String more) {
  private static final int MAX_EXCERPT = 600;

  /** Cites all of it. */
  public Source source() {
    return source(text);
  }

  Source source(String excerpt) {
    return Source.of(kind, title).withExcerpt(Texts.clip(Texts.oneLine(excerpt), MAX_EXCERPT));
  }

  boolean goesBy(String key) {
    return names.stream().map(Keywords::key).anyMatch(key::equals);
  }
}
