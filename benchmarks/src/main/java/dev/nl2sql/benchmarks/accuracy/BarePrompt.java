package dev.nl2sql.benchmarks.accuracy;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.internal.reply.SqlInReply;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelRequest;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * One prompt with the database's own DDL. The SQL is found in the reply as the library finds it, so
 * that this baseline loses nothing to fences or prose.
 */
final class BarePrompt implements Contender {
  private static final String DDL =
      "SELECT sql FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'";

  private final LanguageModel model;
  private final String instructions;

  BarePrompt(Path database, LanguageModel model) throws SQLException {
    this.model = model;
    instructions =
        "Write one SQLite query that answers the user's question about this database."
            + " Reply with the SQL only.\n\n"
            + DirectSql.rows(database, DDL).orElseThrow().stream()
                .map(row -> row.get(0) + ";")
                .collect(joining("\n\n"));
  }

  @Override
  public Reply ask(String question) {
    ModelRequest request =
        ModelRequest.builder()
            .message(Message.system(instructions))
            .message(Message.user(question))
            .build();
    return SqlInReply.find(ReplyText.withoutThinking(model.complete(request).text()))
        .map(found -> new Reply(found.sql(), ""))
        .orElse(new Reply("", "no SQL in the reply"));
  }
}
