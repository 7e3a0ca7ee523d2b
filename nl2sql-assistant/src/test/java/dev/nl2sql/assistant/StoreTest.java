package dev.nl2sql.assistant;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a small store in SQLite, and a model that it can script by purpose. */
abstract class StoreTest {
  static final String COUNT = "SELECT count(*) AS n FROM orders";
  static final String UNCUED = "Thoughts on the latest batch";

  @TempDir Path folder;
  final List<ModelRequest> calls = new CopyOnWriteArrayList<>();
  volatile Function<ModelRequest, String> router = call -> "{\"route\": \"query\"}";
  volatile Function<ModelRequest, String> writer = call -> COUNT;
  private final List<Nl2Sql> opened = new ArrayList<>();
  private TestDatabase database;

  @BeforeEach
  void createStore() {
    database =
        TestEngine.SQLITE
            .create()
            .execute(
                "CREATE TABLE orders(id INT PRIMARY KEY, region TEXT, buyer TEXT, amount DECIMAL(10,2))",
                "INSERT INTO orders VALUES (1,'east','Ann Quill',10.5),(2,'east','Bo Zhang',20),(3,'west','Cy Marsh',7311)",
                "CREATE TABLE forecasts(id INT PRIMARY KEY, units INT)");
  }

  @AfterEach
  void closeStore() {
    opened.forEach(Nl2Sql::close);
    database.close();
  }

  Nl2Sql withoutModel(Consumer<Nl2SqlBuilder> settings) {
    Nl2SqlBuilder builder =
        Nl2Sql.builder().jdbcUrl(database.url()).environment(Map.of()).effort(Effort.FAST);
    settings.accept(builder);
    Nl2Sql nl2sql = builder.build();
    opened.add(nl2sql);
    return nl2sql;
  }

  Nl2Sql nl2sql(Consumer<Nl2SqlBuilder> settings) {
    LanguageModel model =
        call -> {
          calls.add(call);
          return ModelReply.of((call.purpose().equals("routing") ? router : writer).apply(call));
        };
    return withoutModel(builder -> settings.accept(builder.model(model)));
  }

  Assistant assistant() {
    return Assistant.builder(nl2sql(builder -> {})).build();
  }

  Path file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that the last call of this purpose was sent. */
  String prompt(String purpose) {
    return text(
        calls.stream()
            .filter(call -> call.purpose().equals(purpose))
            .reduce((earlier, later) -> later)
            .orElseThrow());
  }

  static String text(ModelRequest call) {
    return call.messages().stream().map(Message::text).collect(joining("\n"));
  }

  /** Returns a dialogue of these JSON objects. */
  static Dialogue dialogue(String... messages) {
    return Dialogue.fromJson("{\"version\":1,\"messages\":[" + String.join(",", messages) + "]}");
  }

  static String turn(String message, String route, String summary) {
    return "{\"message\":\"%s\",\"route\":\"%s\",\"summary\":\"%s\"}"
        .formatted(message, route, summary);
  }
}
