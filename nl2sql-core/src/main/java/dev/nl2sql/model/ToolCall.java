package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

/**
 * A model's wish to have a tool run. Immutable.
 *
 * @param id what {@link Message#toolResult} must quote
 * @param name the tool's name as the model wrote it, which may not be one that was offered
 * @param arguments JSON text as the model wrote it, which may be invalid
 */
public record ToolCall(String id, String name, String arguments) {
  /** Rejects nulls. */
  public ToolCall {
    requireNonNull(id, "id");
    requireNonNull(name, "name");
    requireNonNull(arguments, "arguments");
  }
}
