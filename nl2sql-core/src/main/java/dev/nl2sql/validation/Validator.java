package dev.nl2sql.validation;

/**
 * Your own rule for SQL. It sees every query that the built-in guard has passed, generated or given
 * to {@code run}, before the database does. If it throws, the query does not run. For you to
 * implement; it must be thread-safe.
 */
@FunctionalInterface
public interface Validator {
  /** Accepts the query, warns, asks for repair or refuses. */
  Verdict validate(ValidationRequest request);
}
