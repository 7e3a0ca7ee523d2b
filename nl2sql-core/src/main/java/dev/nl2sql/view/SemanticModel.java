package dev.nl2sql.view;

import dev.nl2sql.QueryType;
import dev.nl2sql.Question;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.List;

/**
 * The datasets that one user may see, as a {@link dev.nl2sql.generation.SemanticLayer} read them.
 * Immutable. Applications read its {@link #outline()} and do not implement it: releases add
 * methods.
 */
public interface SemanticModel {
  /** The model of an instance that has no semantic layer. */
  static SemanticModel none() {
    return NoSemanticModel.INSTANCE;
  }

  /** Returns what is left of this model for a narrower guard and its knowledge. */
  SemanticModel visibleTo(SqlGuard guard, BoundKnowledge knowledge);

  /** What each dataset offers, in the order declared. A model that does not say has none. */
  default List<DatasetOutline> outline() {
    return List.of();
  }

  /** Whether a text from elsewhere names no metric that is hidden here, by name or by alias. */
  default boolean mayShow(String text) {
    return true;
  }

  /** Whether there is a dataset with this name. */
  boolean hasDataset(String name);

  /** Describes, for a prompt, the datasets that bear on a question; empty if none does. */
  String describe(Question question, List<TableName> retrieved);

  /** Classifies a query by its generator's SQL and by what that was rewritten to. */
  QueryType queryType(String draftSql, ResolvedQuery query);

  /** What was left out at a refresh because it no longer fits, with file, line and cause. */
  List<String> withheld();
}
