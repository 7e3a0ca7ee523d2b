package dev.nl2sql.internal.pipeline;

import dev.nl2sql.internal.evidence.JoinGraph;
import dev.nl2sql.internal.evidence.SchemaSize;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;

/** What all users with equal permissions share. */
record Access(
    Scope scope,
    SqlGuard guard,
    BoundKnowledge knowledge,
    SemanticModel semantics,
    JoinGraph joins,
    SchemaSize size) {
  /** Equal for equal permissions on one reading of the schema, which it does not keep alive. */
  record Scope(Object reading, Permissions permissions) {}

  Access(Scope scope, SqlGuard guard, BoundKnowledge knowledge, SemanticModel semantics) {
    this(scope, guard, knowledge, semantics, new JoinGraph(guard.catalog()), new SchemaSize());
  }
}
