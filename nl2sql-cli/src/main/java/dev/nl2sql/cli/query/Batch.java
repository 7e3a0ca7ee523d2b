package dev.nl2sql.cli.query;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.ExitStatus;
import dev.nl2sql.cli.console.Progress;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.cli.console.Tally;
import dev.nl2sql.cli.session.DatabaseOption;
import dev.nl2sql.cli.session.Sessions;
import dev.nl2sql.cli.text.Lines;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;

/** Does a task for each JSON line, and writes each reply before it reads the next line. */
final class Batch {
  private static final ProblemCode INVALID_LINE = ProblemCode.of("invalid_line");
  private static final ProblemCode CONFIGURATION = ProblemCode.of("configuration");
  private static final ProblemCode UNEXPECTED = ProblemCode.of("unexpected_failure");
  private static final int REPORT_EVERY = 100;

  private final Task task;
  private final Sessions sessions;
  private final Console console;
  private final Progress progress;

  Batch(Task task, Sessions sessions, Console console, Progress progress) {
    this.task = task;
    this.sessions = sessions;
    this.console = console;
    this.progress = progress;
  }

  int run(Lines lines) throws IOException {
    Tally tally = new Tally();
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      if (line.isBlank()) {
        continue;
      }
      Reply reply = replyTo(line);
      tally.add(reply);
      progress.erase();
      String json = reply.json();
      console.printJson(json.substring(0, json.length() - 1) + ",\"line\":" + line.number() + "}");
      if (console.out().checkError()) {
        // Nobody reads the replies any more, and each may cost money.
        return ExitStatus.NOT_ANSWERED;
      }
      if (console.isTerminal(Console.Stream.ERR) || tally.total() % REPORT_EVERY == 0) {
        progress.report(tally.total() + " done");
      }
    }
    progress.erase();
    console.tell(
        tally
            .setUpFault()
            .map(Problem::detail)
            .orElse(tally.succeeded() + " of " + tally.total() + " succeeded."));
    return tally.exitStatus();
  }

  private Reply replyTo(Lines.Line line) {
    if (!line.fault().isEmpty()) {
      return invalid(line, line.fault());
    }
    String shape = "write each line like {\"" + task.field() + "\": \"...\"}.";
    JsonNode request;
    try {
      request = Json.mapper().readTree(line.text());
    } catch (JsonProcessingException e) {
      // The parser's message is left out, because it quotes the line, which may hold a password.
      JsonLocation at = e.getLocation();
      String where = at == null || at.getColumnNr() < 1 ? "" : " near column " + at.getColumnNr();
      return invalid(line, "is not valid JSON" + where + "; " + shape);
    }
    JsonNode text = request.path(task.field());
    if (!text.isTextual()) {
      return invalid(line, "has no text under \"" + task.field() + "\"; " + shape);
    }
    if (request.hasNonNull("db") && !request.get("db").isTextual()) {
      return invalid(line, "has a \"db\" that is not text; give a JDBC URL or a SQLite file.");
    }
    try {
      Session session =
          request.hasNonNull("db")
              ? sessions.on(DatabaseOption.toUrl(request.get("db").textValue()))
              : sessions.byDefault();
      return task.reply(session, text.textValue());
    } catch (ConfigurationException e) {
      return failure(CONFIGURATION, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      return failure(UNEXPECTED, "Line " + line.number() + " failed unexpectedly: " + e);
    }
  }

  private Reply invalid(Lines.Line line, String fault) {
    return failure(INVALID_LINE, "Line " + line.number() + " " + fault);
  }

  private Reply failure(ProblemCode code, String sentence) {
    return task.failure(Problem.of(code, sentence).withMessage(sentence));
  }
}
