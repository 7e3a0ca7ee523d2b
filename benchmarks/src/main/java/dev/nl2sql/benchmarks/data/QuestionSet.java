package dev.nl2sql.benchmarks.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.sql.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A text-to-SQL data set: {@code questions.jsonl}, perhaps {@code predictions.jsonl}, and for each
 * database either {@code databases/DB.sqlite} or, where there are no rows, {@code schemas/DB.sql}.
 */
public record QuestionSet(Path folder) {
  /** One question; {@code fields} has all that its line holds. */
  public record Entry(String id, String db, String question, String goldSql, JsonNode fields) {
    /** Returns another field's text, or empty text. */
    public String text(String field) {
      return fields.path(field).asText("");
    }
  }

  /** What a system wrote for the question of this id. */
  public record Prediction(String id, String system, String sql) {}

  /** Returns the set of this name in the data folder that is a benchmark's first argument. */
  public static QuestionSet in(String[] arguments, String name) {
    if (arguments.length == 0 || !Files.isDirectory(Path.of(arguments[0], name))) {
      throw new IllegalArgumentException(
          "The first argument must be a data folder that holds " + name);
    }
    return new QuestionSet(Path.of(arguments[0], name));
  }

  /** Returns the folder's name. */
  public String name() {
    return String.valueOf(folder.getFileName());
  }

  /** Returns the questions in the file's order. */
  public List<Entry> questions() throws IOException {
    return JsonLines.read(folder.resolve("questions.jsonl")).stream()
        .map(
            line ->
                new Entry(
                    line.path("id").asText(),
                    line.path("db").asText(),
                    line.path("question").asText(),
                    line.path("gold_sql").asText(""),
                    line))
        .toList();
  }

  /** Returns the predictions of every system; none if the set has no such file. */
  public List<Prediction> predictions() throws IOException {
    Path file = folder.resolve("predictions.jsonl");
    return !Files.exists(file)
        ? List.of()
        : JsonLines.read(file).stream()
            .map(
                line ->
                    new Prediction(
                        line.path("id").asText(),
                        line.path("system").asText(),
                        line.path("sql").asText("")))
            .toList();
  }

  /** Returns the names of all databases, with rows or without. */
  public List<String> databases() throws IOException {
    Set<String> names = new TreeSet<>();
    for (String kind : List.of("databases", "schemas")) {
      if (Files.isDirectory(folder.resolve(kind))) {
        try (Stream<Path> files = Files.list(folder.resolve(kind))) {
          files.forEach(
              file -> names.add(String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "")));
        }
      }
    }
    return List.copyOf(names);
  }

  /** Returns a database's file if it has rows. */
  public Optional<Path> file(String db) {
    return Optional.of(folder.resolve("databases").resolve(db + ".sqlite")).filter(Files::exists);
  }

  /** Opens a database read-only, or an empty one in memory if there is only its schema. */
  public Connection connect(String db) throws IOException, SQLException {
    Optional<Path> file = file(db);
    if (file.isPresent()) {
      return DriverManager.getConnection("jdbc:sqlite:" + file.get() + "?open_mode=1");
    }
    String schema = Files.readString(folder.resolve("schemas").resolve(db + ".sql"));
    Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(schema);
    }
    return connection;
  }

  /** Returns a database's tables, columns and keys. */
  public Catalog catalog(String db) throws IOException, SQLException {
    try (Connection connection = connect(db)) {
      return SqliteCatalogs.read(connection);
    }
  }
}
