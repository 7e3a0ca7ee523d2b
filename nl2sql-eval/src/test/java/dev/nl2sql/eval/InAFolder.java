package dev.nl2sql.eval;

import dev.nl2sql.Effort;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder with a small database, and a way to evaluate questions about it. */
abstract class InAFolder {
  static final String COUNT = "SELECT count(*) FROM orders";
  static final String TOTAL = "SELECT sum(amount) FROM orders";
  static final String NAMES = "SELECT name FROM customers ORDER BY name";

  @TempDir Path folder;

  Path database(String name) throws IOException, SQLException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE customers(id INT PRIMARY KEY, name TEXT);
          INSERT INTO customers VALUES (1, 'Ann'), (2, '王芳'), (3, 'Cy');
          CREATE TABLE orders(id INT PRIMARY KEY, customer_id INT REFERENCES customers(id), amount INT);
          INSERT INTO orders VALUES (10, 1, 100), (11, 2, 200), (12, 1, 30), (13, 2, NULL);
          """);
    }
    return file;
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** A set on the database, with the ids 1, 2 and so on, from pairs of question and gold SQL. */
  QuestionSet questions(String... pairs) throws IOException, SQLException {
    if (!Files.exists(folder.resolve("shop.sqlite"))) {
      database("shop.sqlite");
    }
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < pairs.length; i += 2) {
      lines.append(
          Json.mapper()
              .valueToTree(Map.of("db", "shop", "question", pairs[i], "gold_sql", pairs[i + 1]))
              .toString());
      lines.append('\n');
    }
    return QuestionSet.read(write("questions.jsonl", lines.toString()));
  }

  QuestionSet threeQuestions() throws IOException, SQLException {
    return questions("How many orders?", COUNT, "What did we sell?", TOTAL, "Who buys?", NAMES);
  }

  static Evaluation fast(QuestionSet questions) {
    return Evaluation.of(questions)
        .configure(builder -> builder.environment(Map.of()).effort(Effort.FAST));
  }

  static Evaluation asking(QuestionSet questions, LanguageModel model) {
    return fast(questions).configure(builder -> builder.model(model));
  }

  static Evaluation replying(QuestionSet questions, String... replies) {
    return asking(questions, ScriptedModel.replying(replies));
  }

  static List<Outcome.Verdict> verdicts(Run run) {
    return run.outcomes().stream().map(Outcome::verdict).toList();
  }
}
