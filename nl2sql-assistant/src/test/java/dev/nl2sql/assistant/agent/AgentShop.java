package dev.nl2sql.assistant.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.LanguageModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A small shop in SQLite, with users of two regions and a folder for workspaces. */
final class AgentShop implements AutoCloseable {
  static final User ANA = User.named("ana").withRole("sales").withAttribute("region", "east");
  static final User BO = User.named("bo").withRole("sales").withAttribute("region", "west");
  static final User GUEST = User.named("guest").withRole("guest");
  static final String TOTAL = "SELECT SUM(amount) AS revenue FROM orders";
  static final String BY_REGION =
      "SELECT region, SUM(amount) AS revenue FROM orders GROUP BY region ORDER BY region";

  final Path workspaces;
  private final Path folder;
  private final TestDatabase database = TestEngine.SQLITE.create();
  private final List<Nl2Sql> opened = new ArrayList<>();

  AgentShop(Path folder) throws IOException {
    this.folder = folder;
    this.workspaces = Files.createDirectory(folder.resolve("workspaces"));
    database.execute(
        "CREATE TABLE customers(id INT PRIMARY KEY, name TEXT, city TEXT)",
        "INSERT INTO customers VALUES (1, 'Zelda O''Quill', 'Tromso'), (2, 'Yusuf Marrow', 'Porto')",
        "CREATE TABLE orders(id INT PRIMARY KEY, customer_id INT, region TEXT, amount REAL)",
        "INSERT INTO orders VALUES (1, 1, 'east', 12000.5), (2, 1, 'east', 345.17), (3, 2, 'west', 8765.25)",
        """
        CREATE TABLE days AS
        WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 69),
        v AS (SELECT i, 500 + (i * i * 37) % 23 AS visits FROM n)
        SELECT date('2025-01-01', '+' || i || ' days') AS day, visits, 2 * visits + i % 2 AS views,
               CASE i WHEN 60 THEN 4321 ELSE visits END AS sales FROM v""",
        """
        CREATE TABLE stores AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 14)
        SELECT 'store-' || char(96 + i) AS store, 1000 + i AS earlier,
               CASE i WHEN 3 THEN 250 ELSE 1000 + (i * 7) % 11 END AS later FROM n""",
        "CREATE TABLE stages(place INT, stage TEXT, earlier INT, later INT)",
        "INSERT INTO stages VALUES (1, 'visit', 1000, 1000), (2, 'cart', 400, 200), (3, 'pay', 200, 100)");
    Files.writeString(
        folder.resolve("policy.yaml"),
        """
        version: 1
        roles:
          boss: {tables: {"*": {}}}
          sales: {tables: {orders: {filter: "region = :region"}}}
          guest: {tables: {stages: {}}}
        """);
    Files.writeString(
        folder.resolve("knowledge.yaml"),
        """
        version: 1
        tables:
          customers:
            columns:
              name: {sensitive: true}
        glossary:
          whale: {definition: A customer who has spent over 9000.}
        """);
  }

  Nl2SqlBuilder base() {
    return Nl2Sql.builder()
        .jdbcUrl(database.url())
        .environment(Map.of())
        .effort(Effort.FAST)
        .clock(Clock.fixed(Instant.parse("2025-03-12T10:00:00Z"), ZoneOffset.UTC))
        .knowledge(folder.resolve("knowledge.yaml"));
  }

  AssistantBuilder assistant(LanguageModel model) {
    return assistant(base().model(model));
  }

  AssistantBuilder withPolicy(LanguageModel model) {
    return assistant(base().model(model).policy(AccessPolicy.load(folder.resolve("policy.yaml"))));
  }

  AssistantBuilder assistant(Nl2SqlBuilder builder) {
    Nl2Sql nl2sql = builder.build();
    opened.add(nl2sql);
    return Assistant.builder(nl2sql).workspace(WorkspaceOptions.defaults().withParent(workspaces));
  }

  Reply investigate(LanguageModel model) {
    return assistant(model).build().investigate("How is the shop doing?");
  }

  void execute(String sql) {
    database.execute(sql);
  }

  static List<String> names(List<ReplyStep> steps) {
    return steps.stream().map(ReplyStep::name).toList();
  }

  static List<ProblemCode> warnings(Reply reply) {
    return reply.warnings().stream().map(Problem::code).toList();
  }

  static AgentTool tool(
      String name, boolean needsApproval, Function<ToolContext, ToolResult> work) {
    return new AgentTool() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public String description() {
        return "Does a " + name + ".";
      }

      @Override
      public String parameters() {
        return "{\"type\":\"object\",\"properties\":{\"order\":{\"type\":\"integer\"},\"note\":{\"type\":\"string\"}}}";
      }

      @Override
      public boolean needsApproval() {
        return needsApproval;
      }

      @Override
      public ToolResult call(ToolContext context) {
        return work.apply(context);
      }
    };
  }

  /** However a request ended, it must have left no workspace. */
  @Override
  public void close() {
    opened.forEach(Nl2Sql::close);
    database.close();
    assertThat(workspaces).isEmptyDirectory();
  }
}
