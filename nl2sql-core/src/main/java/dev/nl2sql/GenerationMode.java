package dev.nl2sql;

/**
 * Who writes the SQL: the rules of {@code nl2sql-semantic}, the language model, or both. Releases
 * may add more.
 */
public enum GenerationMode {
  /** The rules alone. No question costs a model call, even if a model is set up. */
  RULES,

  /** The model alone. */
  MODEL,

  /** The rules answer whatever they can, and the model the rest. */
  BOTH,

  /**
   * The rules answer questions about declared metrics, and the model the rest. This is the default.
   * With no model it is the same as {@link #RULES}, as is {@link #BOTH}.
   */
  METRICS_FIRST
}
