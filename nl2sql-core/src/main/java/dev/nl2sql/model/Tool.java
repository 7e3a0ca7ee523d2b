package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function that a model may ask to have run. Immutable. */
public final class Tool {
  private final String name;
  private final String description;
  private final String parameters;

  private Tool(String name, String description, String parameters) {
    this.name = requireNonNull(name, "name");
    this.description = requireNonNull(description, "description");
    this.parameters = requireNonNull(parameters, "parameters");
  }

  /** Returns a tool. */
  public static Tool of(String name, String description, String parameters) {
    return new Tool(name, description, parameters);
  }

  /** What the model calls it by. */
  public String name() {
    return name;
  }

  /** What it does and when to use it. */
  public String description() {
    return description;
  }

  /** The JSON Schema of its arguments, as text. */
  public String parameters() {
    return parameters;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tool that
        && name.equals(that.name)
        && description.equals(that.description)
        && parameters.equals(that.parameters);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, description, parameters);
  }

  @Override
  public String toString() {
    return "Tool[name=%s, description=%s, parameters=%s]".formatted(name, description, parameters);
  }
}
