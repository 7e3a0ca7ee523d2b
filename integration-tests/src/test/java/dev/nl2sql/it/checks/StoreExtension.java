package dev.nl2sql.it.checks;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The store on SQLite, with a record of all that is executed in it. */
final class StoreExtension implements AfterEachCallback {
  final TestDatabase database = Store.on(TestEngine.SQLITE);
  final List<String> executed = new CopyOnWriteArrayList<>();
  private final List<AutoCloseable> opened = new ArrayList<>();

  /** Without discovery no index reads values, so all that runs is the query and its probes. */
  Nl2SqlBuilder builder() {
    JdbcDatabase recorded =
        JdbcDatabase.builder()
            .jdbcUrl(database.url())
            .beforeExecution(
                query -> {
                  executed.add(query.sql());
                  return Optional.empty();
                })
            .build();
    opened.add(recorded);
    return Nl2Sql.builder()
        .database(recorded)
        .discovery(false)
        .environment(Map.of())
        .effort(Effort.FAST);
  }

  Nl2Sql open(Nl2SqlBuilder builder) {
    Nl2Sql nl2sql = builder.build();
    opened.add(0, nl2sql);
    return nl2sql;
  }

  /** The text of the last message of one call to the model. */
  static String told(ScriptedModel model, int call) {
    List<Message> messages = model.requests().get(call).messages();
    return messages.get(messages.size() - 1).text();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    for (AutoCloseable closeable : opened) {
      closeable.close();
    }
    database.close();
  }
}
