package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Problem;
import dev.nl2sql.Question;
import dev.nl2sql.RowHandler;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.internal.checks.QueryChecks;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.pipeline.Trial.State;
import dev.nl2sql.internal.text.Violations;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Validator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The way to the database for all SQL, whoever wrote it: guard, validators, permissions, run. */
final class QueryGate {
  private final Database database;
  private final List<Validator> validators;
  private final QueryChecks checks;

  QueryGate(Database database, List<Validator> validators, QueryChecks checks) {
    this.checks = checks;
    this.database = database;
    this.validators = List.copyOf(validators);
  }

  /** Runs the static checks, and writes the permissions in last. */
  Trial admit(Call call, Trial trial, @Nullable Question question) {
    SqlGuard guard = call.access().guard();
    CheckResult checked = guard.check(trial.sql());
    if (checked.query().isEmpty()) {
      return trial.faulted(
          State.REPAIRABLE, checked.violations().stream().map(Violations::problem).toList());
    }
    ResolvedQuery query = checked.query().get();
    ValidationRequest plain = ValidationRequest.of(call.view(), query);
    ValidationRequest request = question == null ? plain : plain.withQuestion(question);
    Trial judged = trial.passed("syntax", "tables and columns", "read-only");
    for (Validator validator : validators) {
      judged = judged.judged(Extensions.call(validator, () -> validator.validate(request)));
    }
    if (!judged.isSound()) {
      return judged;
    }
    return (validators.isEmpty() ? judged : judged.passed("validators"))
        .guarded(guard.protect(query));
  }

  Trial dryRun(Call call, Trial trial) {
    return inDatabase(
        call,
        trial,
        () -> {
          database.dryRun(call.request(trial.guarded()));
          return trial.passed("dry run");
        });
  }

  Trial execute(Call call, Trial trial) {
    return inDatabase(
        call, trial, () -> trial.executed(database.execute(call.request(trial.guarded()))));
  }

  Trial stream(Call call, Trial trial, RowHandler handler) {
    return inDatabase(
        call,
        trial,
        () -> {
          database.stream(call.request(trial.guarded()), handler);
          return trial;
        });
  }

  /** Looks for faults in generated SQL, which go to repair if there is advice to give. */
  Trial inspect(Call call, Trial trial, boolean compiled) {
    QueryChecks.Report report = report(call, trial, true, compiled);
    if (report.findings().isEmpty()) {
      return trial.passed("common mistakes");
    }
    return report.repairable()
        ? trial.faulted(State.REPAIRABLE, report.findings())
        : trial.warned(report.findings());
  }

  /** Looks for faults in the caller's own SQL, whose author is warned in full detail. */
  Trial advise(Call call, Trial trial, boolean mayProbe) {
    boolean compiled = !trial.sql().equals(trial.draft());
    List<Problem> findings = report(call, trial, mayProbe, compiled).findings();
    return trial.warned(findings.stream().map(found -> found.withMessage(found.detail())).toList());
  }

  private QueryChecks.Report report(Call call, Trial trial, boolean mayProbe, boolean deliberate) {
    return checks.check(
        new QueryChecks.Request(
            call.view(),
            trial.guarded().source(),
            Optional.ofNullable(trial.result()),
            mayProbe ? Optional.of(call.limits()) : Optional.empty(),
            deliberate));
  }

  private static Trial inDatabase(Call call, Trial trial, Supplier<Trial> work) {
    try {
      return work.get();
    } catch (DatabaseException e) {
      State state =
          switch (e.kind()) {
            case INVALID_QUERY, TIMEOUT, TOO_LARGE -> State.REPAIRABLE;
            case REFUSED, PERMISSION_DENIED -> State.REFUSED;
            case CANCELLED, BUSY, UNAVAILABLE -> State.BROKEN;
          };
      return trial.faulted(state, List.of(call.explained(Problems.of(e))));
    }
  }
}
