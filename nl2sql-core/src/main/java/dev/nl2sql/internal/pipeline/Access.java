package dev.nl2sql.internal.pipeline;

import dev.nl2sql.internal.evidence.JoinGraph;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.SqlGuard;

/** What all users with equal permissions share. */
record Access(SqlGuard guard, BoundKnowledge knowledge, JoinGraph joins) {
  Access(SqlGuard guard, BoundKnowledge knowledge) {
    this(guard, knowledge, new JoinGraph(guard.catalog()));
  }
}
