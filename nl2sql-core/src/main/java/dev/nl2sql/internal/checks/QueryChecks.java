package dev.nl2sql.internal.checks;

import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.internal.inspect.Experiment;
import dev.nl2sql.sql.internal.inspect.Fault;
import dev.nl2sql.sql.internal.inspect.Inspection;
import dev.nl2sql.sql.internal.inspect.SoughtValue;
import dev.nl2sql.sql.internal.inspect.Suspicion;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks for the mistakes by which SQL runs and is wrong, without a model. Thread-safe. */
public final class QueryChecks {
  private static final Logger LOG = LoggerFactory.getLogger(QueryChecks.class);
  private static final int MAX_FINDINGS = 8;
  private static final Set<ProblemCode> CODES =
      Stream.concat(
              Stream.of(ProblemCode.UNKNOWN_VALUE, ProblemCode.TABLE_RULE_BROKEN),
              Stream.of(Fault.values()).map(QueryChecks::code))
          .collect(Collectors.toUnmodifiableSet());

  /**
   * A query to check.
   *
   * @param result empty if it has not run, in which case no probe runs any part of it
   * @param probing the query's limits, of which probes get a share; empty if there are to be none
   * @param deliberate whether the semantic compiler wrote it, so that only its values are in doubt
   */
  public record Request(
      UserView view,
      ResolvedQuery query,
      Optional<QueryResult> result,
      Optional<Limits> probing,
      boolean deliberate) {}

  /**
   * All that was found.
   *
   * @param repairable whether any finding gives a repair something to go on
   */
  public record Report(List<Problem> findings, boolean repairable) {}

  private final Optional<ValueSearch> search;
  private final ProbeMemory memory = new ProbeMemory();

  /** Creates checks whose findings show stored values only if {@code showValues}. */
  public QueryChecks(ValueSearch search, boolean showValues) {
    this.search = showValues ? Optional.of(search) : Optional.empty();
  }

  /** Whether a problem is of a kind that these checks find. */
  public static boolean isFinding(Problem problem) {
    return CODES.contains(problem.code());
  }

  /** Returns what is wrong with a query, as far as can be told. */
  public Report check(Request request) {
    if (request.deliberate() && request.result().filter(Results::foundNothing).isEmpty()) {
      return new Report(List.of(), false);
    }
    try {
      return report(request);
    } catch (RuntimeException | StackOverflowError e) {
      // The checks only advise, so a query that defeats them keeps its answer.
      LOG.warn("A query could not be checked for common mistakes", Logs.withoutData(LOG, e));
      return new Report(List.of(), false);
    }
  }

  private Report report(Request request) {
    UserView view = request.view();
    Inspection inspection = Inspection.of(request.query(), view.dialect(), view.catalog());
    Prober prober = new Prober(request, memory);
    ValueCheck values =
        new ValueCheck(view, request.query().tables(), new StoredValues(view, prober, search));
    List<SoughtValue> sought = inspection.soughtValues();
    boolean mayBeEmpty = request.result().map(Results::foundNothing).orElse(true);
    List<SoughtValue> missing =
        values.missing(
            sought.stream()
                .filter(value -> mayBeEmpty || !value.required())
                .filter(value -> !(request.deliberate() && value.negated()))
                .toList());
    List<Problem> faults = new ArrayList<>();
    if (!request.deliberate()) {
      faults.addAll(TableRules.broken(request.query(), inspection, view));
      inspection.suspicions().stream()
          .filter(suspicion -> mayBeEmpty || !suspicion.emptiesResult())
          .filter(suspicion -> isConfirmed(suspicion, request, prober))
          .map(suspicion -> Problem.of(code(suspicion.fault()), suspicion.detail()))
          .distinct()
          .limit(MAX_FINDINGS)
          .forEach(faults::add);
    }
    // Explaining comes last, since it takes the most probes and finds nothing new.
    List<ValueCheck.Finding> unknown = values.explain(missing, sought);
    return new Report(
        Stream.concat(unknown.stream().map(ValueCheck.Finding::problem), faults.stream())
            .distinct()
            .toList(),
        !faults.isEmpty() || unknown.stream().anyMatch(ValueCheck.Finding::hasLead));
  }

  private static boolean isConfirmed(Suspicion suspicion, Request request, Prober prober) {
    List<Experiment> allowed =
        suspicion.experiments().stream()
            .filter(experiment -> request.result().isPresent() || !experiment.runsPartOfQuery())
            .toList();
    return (allowed.size() == suspicion.experiments().size() || suspicion.presumed())
        && allowed.stream().allMatch(experiment -> prober.confirms(experiment, suspicion.detail()));
  }

  private static ProblemCode code(Fault fault) {
    return switch (fault) {
      case JOIN_NEVER_MATCHES -> ProblemCode.JOIN_NEVER_MATCHES;
      case JOIN_IGNORES_KEY -> ProblemCode.JOIN_IGNORES_KEY;
      case MISSING_JOIN_CONDITION -> ProblemCode.MISSING_JOIN_CONDITION;
      case INFLATED_AGGREGATE -> ProblemCode.INFLATED_AGGREGATE;

      case UNMATCHED_ROWS_COUNTED -> ProblemCode.UNMATCHED_ROWS_COUNTED;
      case UNGROUPED_COLUMN -> ProblemCode.UNGROUPED_COLUMN;
      case SINGLE_ROW_GROUPS -> ProblemCode.SINGLE_ROW_GROUPS;
      case MEANINGLESS_AGGREGATE -> ProblemCode.MEANINGLESS_AGGREGATE;
      case INTEGER_DIVISION -> ProblemCode.INTEGER_DIVISION;
      case NOT_IN_WITH_NULLS -> ProblemCode.NOT_IN_WITH_NULLS;
      case NUMBERS_AS_TEXT -> ProblemCode.NUMBERS_AS_TEXT;
      case NULLS_FIRST -> ProblemCode.NULLS_FIRST;
      case IMPOSSIBLE_CONDITION -> ProblemCode.IMPOSSIBLE_CONDITION;
      case INEFFECTIVE_CONDITION -> ProblemCode.INEFFECTIVE_CONDITION;
      case AMBIGUOUS_OR -> ProblemCode.AMBIGUOUS_OR;
      case SUBQUERY_MANY_ROWS -> ProblemCode.SUBQUERY_MANY_ROWS;
      case PARTIAL_DAY -> ProblemCode.PARTIAL_DAY;
    };
  }
}
