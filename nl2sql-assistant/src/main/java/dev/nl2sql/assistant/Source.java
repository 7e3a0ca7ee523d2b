package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a reply rests on, such as a term of the glossary or a table. Immutable. */
public final class Source {
  private final String kind;
  private final String name;
  private final String excerpt;

  private Source(String kind, String name, String excerpt) {
    this.kind = requireNonNull(kind, "kind");
    this.name = requireNonNull(name, "name");
    this.excerpt = requireNonNull(excerpt, "excerpt");
  }

  /** Returns a source with no excerpt. */
  public static Source of(String kind, String name) {
    return new Source(kind, name, "");
  }

  /** Returns this source with the words of it that were used. */
  public Source withExcerpt(String excerpt) {
    return new Source(kind, name, excerpt);
  }

  /** What it is, in lower-case English, such as "metric", "term" or "table". Releases add kinds. */
  public String kind() {
    return kind;
  }

  /** Its name or title. */
  public String name() {
    return name;
  }

  /** The words of it that were used, or empty. */
  public String excerpt() {
    return excerpt;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Source that
        && kind.equals(that.kind)
        && name.equals(that.name)
        && excerpt.equals(that.excerpt);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, name, excerpt);
  }

  @Override
  public String toString() {
    return kind + " " + name;
  }
}
