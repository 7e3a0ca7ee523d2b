package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Question;
import dev.nl2sql.RowHandler;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.internal.pipeline.Trial.State;
import dev.nl2sql.internal.text.Violations;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Validator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The way to the database for all SQL, whoever wrote it: guard, validators, permissions, run. */
final class QueryGate {
  private final Database database;
  private final List<Validator> validators;

  QueryGate(Database database, List<Validator> validators) {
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
        trial,
        () -> {
          database.dryRun(call.request(trial.guarded()));
          return trial.passed("dry run");
        });
  }

  Trial execute(Call call, Trial trial) {
    return inDatabase(trial, () -> trial.executed(database.execute(call.request(trial.guarded()))));
  }

  Trial stream(Call call, Trial trial, RowHandler handler) {
    return inDatabase(
        trial,
        () -> {
          database.stream(call.request(trial.guarded()), handler);
          return trial;
        });
  }

  private static Trial inDatabase(Trial trial, Supplier<Trial> work) {
    try {
      return work.get();
    } catch (DatabaseException e) {
      State state =
          switch (e.kind()) {
            case INVALID_QUERY, TIMEOUT, TOO_LARGE -> State.REPAIRABLE;
            case REFUSED, PERMISSION_DENIED -> State.REFUSED;
            case CANCELLED, UNAVAILABLE -> State.BROKEN;
          };
      return trial.faulted(state, List.of(Problems.of(e)));
    }
  }
}
