package dev.nl2sql.it.pipeline;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A tiny shop in a real database, and the instances that a test opens on it. */
final class Shop implements AfterEachCallback {
  static final String COUNT = "SELECT COUNT(*) FROM orders";
  static final String CLEAR = "{\"status\": \"clear\"}";
  static final String OK = "{\"verdict\": \"ok\"}";

  private final List<AutoCloseable> opened = new ArrayList<>();
  private TestDatabase database;

  /** Makes a database with only these tables in place of the shop's. */
  TestDatabase with(TestEngine engine, String... statements) {
    database = engine.create();
    opened.add(database);
    return database.execute(statements);
  }

  TestDatabase on(TestEngine engine) {
    return with(
        engine,
        "CREATE TABLE customers(id INT PRIMARY KEY, name VARCHAR(20), region VARCHAR(8), phone VARCHAR(20))",
        "INSERT INTO customers VALUES (1,'Ann','east','555-0101'),(2,'Bo','west','555-0102'),(3,'Cy','east',NULL)",
        "CREATE TABLE orders(id INT PRIMARY KEY, customer_id INT REFERENCES customers(id), region VARCHAR(8), status VARCHAR(8), amount DECIMAL(12,2), placed DATE)",
        "INSERT INTO orders VALUES (10,1,'east','paid',100,'2025-02-10'),(11,2,'west','paid',200,'2025-02-11'),"
            + "(12,1,'east','open',30,'2025-03-01'),(13,2,'west','open',5,'2025-03-02')");
  }

  TestDatabase database() {
    return database == null ? on(TestEngine.SQLITE) : database;
  }

  /** Adds tables until the schema no longer fits a prompt. */
  void addFillerTables(int count) {
    List<String> tables = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      tables.add(
          "CREATE TABLE filler_"
              + i
              + "(id INT PRIMARY KEY, gauge_"
              + i
              + " INT, reading_"
              + i
              + " INT)");
    }
    // One transaction, because SQLite otherwise syncs its file for each table.
    tables.add(0, "BEGIN");
    tables.add("COMMIT");
    database().execute(tables.toArray(String[]::new));
  }

  Nl2SqlBuilder builder() {
    return Nl2Sql.builder().jdbcUrl(database().url()).environment(Map.of());
  }

  Nl2SqlBuilder fast(LanguageModel model) {
    return builder().model(model).effort(Effort.FAST);
  }

  Nl2Sql open(Nl2SqlBuilder builder) {
    Nl2Sql nl2sql = builder.build();
    opened.add(0, nl2sql);
    return nl2sql;
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    for (AutoCloseable closeable : opened) {
      closeable.close();
    }
  }

  /** All the text of one call to the model. */
  static String prompt(ScriptedModel model, int call) {
    return model.requests().get(call).messages().stream().map(Message::text).collect(joining("\n"));
  }

  static long number(Answer answer) {
    return ((Number) answer.result().orElseThrow(() -> new AssertionError(answer)).scalar())
        .longValue();
  }

  static ProblemCode code(Answer answer) {
    return answer.problem().orElseThrow(() -> new AssertionError(answer)).code();
  }

  static List<ProblemCode> warnings(Answer answer) {
    return answer.warnings().stream().map(Problem::code).toList();
  }
}
