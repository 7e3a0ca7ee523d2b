package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place that a reply points to, such as a dashboard. Immutable. */
public final class Link {
  private final String title;
  private final String url;
  private final String description;

  private Link(String title, String url, String description) {
    this.title = requireNonNull(title, "title");
    this.url = requireNonNull(url, "url");
    this.description = requireNonNull(description, "description");
  }

  /** Returns a link with no description. */
  public static Link of(String title, String url) {
    return new Link(title, url, "");
  }

  /** Returns this link with a sentence on what is there. */
  public Link withDescription(String description) {
    return new Link(title, url, description);
  }

  /** What to call it. */
  public String title() {
    return title;
  }

  /** The address, which the assistant never opens. */
  public String url() {
    return url;
  }

  /** What is there, or empty. */
  public String description() {
    return description;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Link that
        && title.equals(that.title)
        && url.equals(that.url)
        && description.equals(that.description);
  }

  @Override
  public int hashCode() {
    return Objects.hash(title, url, description);
  }

  @Override
  public String toString() {
    return title + " <" + url + ">";
  }
}
