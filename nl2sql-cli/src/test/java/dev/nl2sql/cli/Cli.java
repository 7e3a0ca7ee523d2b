package dev.nl2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs commands in this process, with a home folder of their own, on 15 March 2025. */
final class Cli {
  private final Path home;
  private final Map<String, String> environment = new HashMap<>();
  private byte[] input = new byte[0];

  record Result(int status, String out, String err) {
    JsonNode json() {
      return parse(out);
    }

    List<JsonNode> jsonLines() {
      return out.lines().map(Result::parse).toList();
    }

    private static JsonNode parse(String json) {
      try {
        return new ObjectMapper().readTree(json);
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Cli(Path home) {
    this.home = home;
    environment.put("HOME", home.toString());
  }

  Cli environment(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  Cli input(String text) {
    return input(text.getBytes(UTF_8));
  }

  Cli input(byte[] bytes) {
    input = bytes;
    return this;
  }

  /** Creates a SQLite file in the home folder, and returns its path. */
  String database(String name, String script) throws SQLException {
    Path file = home.resolve(name);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
    return file.toString();
  }

  /** Creates a database of three customers and four orders. */
  String smallShop() throws SQLException {
    return database(
        "shop.db",
        """
        CREATE TABLE customers(id INT PRIMARY KEY, name TEXT, region TEXT, phone TEXT);
        INSERT INTO customers VALUES
          (1, 'Ann', 'east', '555-0101'), (2, '王芳', 'west', '555-0102'), (3, 'Cy', 'east', NULL);
        CREATE TABLE orders(id INT PRIMARY KEY, customer_id INT REFERENCES customers(id),
          region TEXT, status TEXT, amount INT);
        INSERT INTO orders VALUES (10, 1, 'east', 'paid', 100), (11, 2, 'west', 'paid', 200),
          (12, 1, 'east', 'open', 30), (13, 2, 'west', 'open', 5);
        """);
  }

  Console console(StringWriter out, StringWriter err) {
    return new Console(
        new ByteArrayInputStream(input),
        new PrintWriter(out),
        new PrintWriter(err),
        Set.of(),
        environment,
        Clock.fixed(Instant.parse("2025-03-15T10:00:00Z"), ZoneOffset.UTC));
  }

  Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(console(out, err), args);
    return new Result(status, out.toString(), err.toString());
  }
}
