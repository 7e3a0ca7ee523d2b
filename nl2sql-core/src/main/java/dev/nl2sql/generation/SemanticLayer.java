package dev.nl2sql.generation;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;
import dev.nl2sql.view.UserView;

/**
 * Gives meaning to the {@code datasets} of the knowledge files; {@code nl2sql-semantic} provides
 * one. Its stages find the asker's part of the model in {@link UserView#semantics()}. Thread-safe.
 * Applications pass one to the builder, and neither call nor implement it: releases add methods.
 */
public interface SemanticLayer {
  /**
   * Reads the datasets at start-up.
   *
   * @throws dev.nl2sql.ConfigurationException if one does not fit the guard's catalog
   */
  SemanticModel open(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted);

  /** Reads them after a change of schema, withholding those that no longer fit. */
  SemanticModel reopen(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted);

  /** Compiles semantic SQL. It runs before the application's own rewriters. */
  SqlRewriter compiler();
}
