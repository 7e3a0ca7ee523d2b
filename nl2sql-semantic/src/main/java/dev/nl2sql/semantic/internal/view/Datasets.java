package dev.nl2sql.semantic.internal.view;

import dev.nl2sql.QueryType;
import dev.nl2sql.Question;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.SemanticModel;
import dev.nl2sql.view.UserView;
import java.util.List;

/** The datasets that one user may see. Immutable. */
public final class Datasets implements SemanticModel {
  private final List<Dataset> all;
  private final SqlGuard guard;
  private final List<String> withheld;

  /** Creates the model of what a guard admits. */
  public Datasets(List<Dataset> all, SqlGuard guard, List<String> withheld) {
    this.all = List.copyOf(all);
    this.guard = guard;
    this.withheld = List.copyOf(withheld);
  }

  /** The datasets, in the order in which they were declared. */
  public List<Dataset> datasets() {
    return all;
  }

  /** Returns a user's datasets. */
  public static List<Dataset> of(UserView view) {
    return view.semantics() instanceof Datasets datasets ? datasets.all : List.of();
  }

  /** Returns those of the asker's datasets that the question may use. */
  public static List<Dataset> of(Inquiry inquiry) {
    return allowed(of(inquiry.view()), inquiry.question());
  }

  private static List<Dataset> allowed(List<Dataset> all, Question question) {
    return question.datasets().isEmpty()
        ? all
        : question.datasets().stream()
            .flatMap(name -> Label.find(all, Dataset::label, name).stream())
            .distinct()
            .toList();
  }

  @Override
  public SemanticModel visibleTo(SqlGuard narrower, BoundKnowledge knowledge) {
    return new Datasets(
        all.stream()
            .flatMap(dataset -> new Narrowing(dataset, narrower, knowledge).visible().stream())
            .toList(),
        narrower,
        List.of());
  }

  @Override
  public List<DatasetOutline> outline() {
    return Outlines.of(all);
  }

  @Override
  public boolean hasDataset(String name) {
    return !Label.find(all, Dataset::label, name).isEmpty();
  }

  @Override
  public String describe(Question question, List<TableName> retrieved) {
    return Description.of(allowed(all, question), question, retrieved);
  }

  @Override
  public QueryType queryType(String draftSql, ResolvedQuery query) {
    return new QueryTypes(all, guard).of(draftSql, query);
  }

  @Override
  public List<String> withheld() {
    return withheld;
  }
}
