package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.model.LanguageModel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;

/** This library with its defaults, except that nobody is there to be asked back. */
final class Library implements Contender {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2025-01-15T12:00:00Z"), ZoneOffset.UTC);

  private final Nl2Sql nl2sql;

  Library(Path database, LanguageModel model, Effort effort) {
    nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + database)
            .model(model)
            .effort(effort)
            // The peer has no deadline, and a local model can be very slow.
            .budget(Budget.defaults().withDeadline(Duration.ofDays(1)))
            .maxClarifications(0)
            .clock(CLOCK)
            .build();
  }

  @Override
  public Reply ask(String question) {
    Answer answer = nl2sql.ask(question);
    return answer.status() == Answer.Status.ANSWERED
        ? new Reply(
            answer.sql().orElse(""),
            answer.warnings().isEmpty() ? "" : answer.warnings().toString())
        : new Reply("", answer.toString());
  }

  @Override
  public void close() {
    nl2sql.close();
  }
}
