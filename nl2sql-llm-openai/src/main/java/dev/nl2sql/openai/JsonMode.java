package dev.nl2sql.openai;

/**
 * How a provider is told that a reply must be JSON. A mode that it refuses gives way to the next.
 */
public enum JsonMode {
  /** Sends the request's JSON Schema, if it has one. Helps small local models most. */
  SCHEMA,
  /** Asks for any JSON object, which nearly every provider supports. */
  OBJECT,
  /** Leaves it to the prompt. */
  OFF
}
