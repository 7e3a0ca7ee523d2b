package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

/**
 * A function that a model may ask to have run.
 *
 * @param name what the model calls it by
 * @param description what it does and when to use it
 * @param parameters the JSON Schema of its arguments, as text
 */
public record Tool(String name, String description, String parameters) {
  /** Rejects nulls. */
  public Tool {
    requireNonNull(name, "name");
    requireNonNull(description, "description");
    requireNonNull(parameters, "parameters");
  }
}
