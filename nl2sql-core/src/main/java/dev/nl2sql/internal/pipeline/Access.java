package dev.nl2sql.internal.pipeline;

import dev.nl2sql.internal.evidence.JoinGraph;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;

/** What all users with equal permissions share. */
record Access(SqlGuard guard, BoundKnowledge knowledge, SemanticModel semantics, JoinGraph joins) {
  Access(SqlGuard guard, BoundKnowledge knowledge, SemanticModel semantics) {
    this(guard, knowledge, semantics, new JoinGraph(guard.catalog()));
  }
}
