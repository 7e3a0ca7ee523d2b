package dev.nl2sql.assistant.internal.workflow.data;

import org.jspecify.annotations.Nullable;

/**
 * A field's value.
 *
 * @param shown the name of an entity, or else the value as text
 */
public record Label(@Nullable Object value, String shown) {
  public static Label of(@Nullable Object value) {
    return new Label(value, value == null ? "" : value.toString());
  }
}
