package dev.nl2sql.benchmarks.rules;

import dev.nl2sql.Answer;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.eval.ScoringRule;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Asks the library about one database, and judges its SQL on the driver alone. */
final class Examiner implements AutoCloseable {
  enum Outcome {
    RIGHT,
    WRONG,
    ASKED_BACK,
    ABSTAINED,
    FAILED;

    boolean isFault() {
      return this == WRONG || this == FAILED;
    }
  }

  record Trial(Outcome outcome, String said, Duration time) {}

  private final Path database;
  private final ScoringRule rule;
  private final Nl2Sql nl2sql;

  Examiner(Path database, ScoringRule rule) {
    this.database = database;
    this.rule = rule;
    this.nl2sql =
        Nl2Sql.builder()
            .dataSource(DirectSql.readOnly(database))
            .environment(Map.of())
            .generation(GenerationMode.RULES)
            .limits(Limits.defaults().withMaxRows(1))
            .build();
  }

  Trial ask(Entry entry) throws SQLException {
    Answer answer = nl2sql.ask(entry.question());
    if (answer.status() == Answer.Status.ANSWERED) {
      String sql = answer.sql().orElse("");
      return new Trial(isRight(entry, sql) ? Outcome.RIGHT : Outcome.WRONG, sql, answer.duration());
    }
    return answer
        .problem()
        .map(
            problem ->
                new Trial(
                    problem.code().equals(ProblemCode.NO_MODEL)
                        ? Outcome.ABSTAINED
                        : Outcome.FAILED,
                    problem.detail(),
                    answer.duration()))
        .orElseGet(
            () ->
                new Trial(
                    Outcome.ASKED_BACK,
                    answer.clarification().orElseThrow().options().toString(),
                    answer.duration()));
  }

  private boolean isRight(Entry entry, String sql) throws SQLException {
    List<String> golds = new ArrayList<>(List.of(entry.goldSql()));
    entry.fields().path("gold_alternatives").forEach(other -> golds.add(other.asText()));
    golds.removeIf(String::isBlank);
    var rows = DirectSql.rows(database, sql);
    for (String gold : golds) {
      if (rows.isPresent()
          && DirectSql.rows(database, gold)
              .filter(expected -> rule.matches(gold, expected, rows.get()))
              .isPresent()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    nl2sql.close();
  }
}
