package dev.nl2sql.it.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Makes a small shop in each database that it is given, prints the port of a mock model on
 * loopback, and serves that until standard input ends.
 */
public final class ShopAndModel {
  private static final List<String> SHOP =
      List.of(
          "CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40), region VARCHAR(10))",
          "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers(id), total INTEGER)",
          "CREATE TABLE deliveries (id INTEGER PRIMARY KEY, carrier VARCHAR(40))",
          "INSERT INTO customers VALUES (1, 'Ana', 'east'), (2, 'Bo', 'west'), (3, 'Quiet Quentin', 'west')",
          "INSERT INTO orders VALUES (1, 1, 30), (2, 2, 12)");

  /** One text that every stage can read, as a JSON string. */
  private static final String REPLY =
      """
      "{'status': 'clear', 'verdict': 'ok', \
      'sql': 'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)'}"\
      """
          .replace("'", "\\\"");

  private ShopAndModel() {}

  public static void main(String[] jdbcUrls) throws IOException, SQLException {
    for (String url : jdbcUrls) {
      try (Connection connection = DriverManager.getConnection(url);
          Statement statement = connection.createStatement()) {
        for (String sql : SHOP) {
          statement.execute(sql);
        }
      }
    }

    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    reply(
        server,
        "/v1/chat/completions",
        """
        {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %s}}]}
        """
            .formatted(REPLY));
    reply(
        server,
        "/v1/messages",
        """
        {"type": "message", "role": "assistant", "stop_reason": "end_turn",
         "content": [{"type": "text", "text": %s}]}
        """
            .formatted(REPLY));
    server.start();
    System.out.println(server.getAddress().getPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    server.stop(0);
  }

  private static void reply(HttpServer server, String path, String json) {
    byte[] body = json.getBytes(UTF_8);
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
  }
}
