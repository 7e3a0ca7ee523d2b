package dev.nl2sql;

/**
 * A stage of the pipeline, as events name it and as a model is chosen for it. Releases may add
 * more.
 */
public enum Stage {
  /** Working out what is asked. */
  INTENT,
  /** Choosing tables, values and knowledge. */
  RETRIEVAL,
  /** Letting the model choose among the tables, columns and knowledge. */
  LINKING,
  /** Writing the SQL. */
  GENERATION,
  /** Checking the SQL. */
  VALIDATION,
  /** Running the SQL. */
  EXECUTION,
  /** Judging the result. */
  VERIFICATION,
  /** Comparing the candidates' results. */
  VOTE
}
