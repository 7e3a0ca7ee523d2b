package dev.nl2sql.privacy;

/**
 * What may reach a chat or embedding model. Names, comments and knowledge always do. Releases may
 * add more.
 */
public enum Privacy {
  /**
   * Nothing that is read from a table: no samples, no rows and no values in errors. The question is
   * masked as for {@link #MASKED_VALUES}.
   */
  SCHEMA_ONLY,
  /**
   * Stored values and the first rows of a result too, but every sensitive value becomes a random
   * placeholder, which is put back in the SQL and in the reply. The default.
   */
  MASKED_VALUES,
  /** The question, values, rows and errors as they are. */
  VALUES
}
