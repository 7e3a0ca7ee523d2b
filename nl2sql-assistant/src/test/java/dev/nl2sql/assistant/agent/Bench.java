package dev.nl2sql.assistant.agent;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.User;
import dev.nl2sql.assistant.internal.agent.Workbench;
import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assumptions;

/** The library's own tools over one workspace and a small SQLite database. */
final class Bench implements AutoCloseable {
  final Nl2Sql nl2sql;
  final Workbench workbench;
  final StoredWorkspace workspace;

  Bench(Nl2Sql nl2sql, Consumer<Workbench.Settings> setup) {
    Workbench.Settings settings = new Workbench.Settings();
    setup.accept(settings);
    this.nl2sql = nl2sql;
    this.workbench = settings.build();
    this.workspace = workbench.newWorkspace();
  }

  static Nl2SqlBuilder database(Path folder) throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, region TEXT, placed DATE, amount INTEGER);
          INSERT INTO orders VALUES (1, 1, 'east', '2025-01-05', 100), (2, 2, 'west', '2025-01-31', 100),
            (3, 1, 'east', '2025-02-01', 200), (4, 3, 'east', '2025-02-20', 100), (5, 2, 'west', '2025-04-02', 500);
          CREATE TABLE visits (variant TEXT, bought INTEGER, spent INTEGER);
          WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
          INSERT INTO visits SELECT 'A', i <= 20, i FROM n UNION ALL SELECT 'B', i <= 50, i FROM n;
          """);
    }
    return Nl2Sql.builder().jdbcUrl(url).model(ScriptedModel.replying());
  }

  /** Skips the test where bubblewrap cannot run Python, unless a sandbox is required. */
  static void assumeSandbox() throws InterruptedException {
    String reason = "";
    try {
      Process probe =
          new ProcessBuilder(
                  List.of(
                      "/usr/bin/bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc /usr/bin/python3 -V"
                          .split(" ", -1)))
              .redirectErrorStream(true)
              .start();
      String output = new String(probe.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (probe.waitFor() == 0) {
        return;
      }
      reason += output;
    } catch (IOException e) {
      reason += e.getMessage();
    }
    String advice = "This test needs bubblewrap 0.8, user namespaces and python3: " + reason;
    if ("required".equals(System.getenv("NL2SQL_TEST_SANDBOX"))) {
      throw new AssertionError(advice);
    }
    Assumptions.abort(advice);
  }

  AgentTool tool(String name) {
    return workbench.tools().stream().filter(t -> t.name().equals(name)).findAny().orElseThrow();
  }

  /** The arguments are names and values in turn. */
  ToolContext context(Object... arguments) {
    ObjectNode json = new ObjectMapper().createObjectNode();
    for (int i = 0; i < arguments.length; i += 2) {
      json.putPOJO((String) arguments[i], arguments[i + 1]);
    }
    return ToolContext.of(nl2sql.forUser(User.anonymous()), json.toString(), workspace);
  }

  String ok(String tool, Object... arguments) {
    return tool(tool).call(context(arguments)).text();
  }

  String error(String tool, Object... arguments) {
    return assertThrows(ToolException.class, () -> ok(tool, arguments)).getMessage();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
