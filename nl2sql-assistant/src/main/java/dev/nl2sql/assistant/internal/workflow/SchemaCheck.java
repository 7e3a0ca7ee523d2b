package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.message.Vocabulary;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.view.UserView;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks workflows against the database's schema and the declared metrics. Under a policy that
 * hides things from the anonymous user, a name that is missing may be there for others.
 */
final class SchemaCheck {
  private static final Set<ProblemCode> ALWAYS_WRONG =
      Set.of(ProblemCode.SYNTAX_ERROR, ProblemCode.NOT_READ_ONLY, ProblemCode.MULTIPLE_STATEMENTS);
  private static final Set<ProblemCode> MISSING =
      Set.of(ProblemCode.UNKNOWN_TABLE, ProblemCode.UNKNOWN_COLUMN);

  private final Session session;
  private final Vocabulary vocabulary;
  private final boolean seesAll;

  private SchemaCheck(Session session, UserView view) {
    this.session = session;
    this.vocabulary = new Vocabulary(view, List.of());
    this.seesAll = view.isUnrestricted();
  }

  /** Checks the workflows, and the names of the metrics that have forecasters. */
  static void run(Session session, Collection<Definition> workflows, Set<String> forecastMetrics) {
    UserView view;
    try {
      view = session.view();
    } catch (PermissionsException anonymousIsNotAdmitted) {
      return;
    }
    SchemaCheck check = new SchemaCheck(session, view);
    workflows.forEach(check::workflow);
    List<String> names = check.names();
    for (String metric : forecastMetrics) {
      if (check.seesAll && !names.contains(metric)) {
        throw new ConfigurationException(
            "There is a forecaster for '%s', which is no metric's name.%s"
                .formatted(metric, Spelling.didYouMean(metric, names)));
      }
    }
  }

  private List<String> names() {
    return vocabulary.subjects().stream().map(Subject::name).toList();
  }

  private void workflow(Definition workflow) {
    Optional.ofNullable(workflow.defaults().get("metric"))
        .ifPresent(metric -> requireMetric(metric, workflow.location()));
    for (Definition.Step step : workflow.everyStep()) {
      step.metric().ifPresent(metric -> requireMetric(metric.text(), metric.location()));
      if (step.action() instanceof Definition.Query query) {
        query(query);
      }
    }
  }

  private void requireMetric(String metric, Location at) {
    if (seesAll && vocabulary.metric(metric).isEmpty()) {
      throw at.error(
          "there is no metric '%s'.%s".formatted(metric, Spelling.didYouMean(metric, names())));
    }
  }

  /** SQL that is written for whatever metric is asked about can only be checked when it runs. */
  private void query(Definition.Query query) {
    if (!Collections.disjoint(query.sql().names(), List.of("metric", "dataset", "date"))) {
      return;
    }
    String sql =
        query
            .sql()
            .fill(name -> List.of("period", "segment", "filters").contains(name) ? "(1 = 1)" : "1");
    session
        .check(sql)
        .problem()
        .filter(
            problem ->
                ALWAYS_WRONG.contains(problem.code())
                    || (seesAll && MISSING.contains(problem.code())))
        .ifPresent(
            problem -> {
              throw query.node().error("cannot be used. " + problem.detail());
            });
  }
}
