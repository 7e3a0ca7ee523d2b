package dev.nl2sql.view;

import dev.nl2sql.QueryType;
import dev.nl2sql.Question;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.List;

/** Knows no dataset, and so no entity, metric or tag. */
enum NoSemanticModel implements SemanticModel {
  INSTANCE;

  @Override
  public SemanticModel visibleTo(SqlGuard guard, BoundKnowledge knowledge) {
    return this;
  }

  @Override
  public boolean hasDataset(String name) {
    return false;
  }

  @Override
  public String describe(Question question, List<TableName> retrieved) {
    return "";
  }

  @Override
  public QueryType queryType(String draftSql, ResolvedQuery query) {
    return QueryType.DETAIL;
  }

  @Override
  public List<String> withheld() {
    return List.of();
  }
}
