package dev.nl2sql.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.validation.Verdict;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Raw lines in, then the end of the input. */
class McpCommandTest {
  private static final String ENDLESS =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT COUNT(*) FROM n";

  @TempDir Path home;
  private Cli cli;
  private String shop;
  private final List<String> lines = new ArrayList<>();

  @BeforeEach
  void start() throws SQLException {
    cli = new Cli(home);
    shop = cli.smallShop();
  }

  @Test
  void answersEveryCallBeforeItEnds() {
    IntStream.range(0, 300).forEach(i -> sql("SELECT SUM(amount) + " + i + " FROM orders"));

    Replies replies = serve("--db", shop);

    assertThat(replies.all()).hasSize(300);
    IntStream.range(0, 300)
        .forEach(i -> assertThat(replies.of(i).at("/rows/0/0").asInt()).isEqualTo(335 + i));
  }

  @Test
  void outlivesLinesThatAreNoRequests() {
    lines.addAll(
        List.of(
            "not json",
            "[]",
            "{\"jsonrpc\":\"2.0\",\"id\":{},\"method\":\"ping\"}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"no/such\"}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"b\",\"method\":\"tools/call\"}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"c\",\"method\":\"tools/call\",\"params\":{\"name\":\"drop\"}}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"d\",\"method\":\"tools/call\",\"params\":7}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"f\",\"method\":\"tools/call\",\"params\":{\"name\":\"ask\",\"arguments\":\"x\"}}",
            "{\"jsonrpc\":\"2.0\",\"id\":\"e\",\"result\":{}}",
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/unknown\"}",
            ""));
    int good = sql("SELECT 1");

    Replies replies = serve("--db", shop);

    assertThat(replies.of(good).path("status").asText()).isEqualTo("answered");
    assertThat(replies.all())
        .filteredOn(reply -> reply.has("error"))
        .map(reply -> reply.path("id").asText() + " " + reply.at("/error/code"))
        .containsExactlyInAnyOrder(
            "null -32700",
            "null -32600",
            "null -32600",
            "a -32601",
            "b -32602",
            "c -32602",
            "d -32602",
            "f -32602");
    assertThat(replies.all().toString()).contains("no tool 'drop'. The tools are ask, run_sql");
  }

  @Test
  void badArgumentsAreToolErrorsThatNameThem() {
    Map<Integer, String> named =
        Map.of(
            call("run_sql", Map.of()), "sql",
            call("run_sql", Map.of("sql", 7)), "string",
            call("run_sql", Map.of("sql", "SELECT 1", "role", "admin")), "role",
            call("describe_tables", Map.of("tables", List.of())), "tables",
            call("describe_tables", Map.of("tables", List.of("ordres"))), "ordres",
            call("find_tables", Map.of("offset", -1)), "offset",
            call("ask", Map.of("question", " ")), "invalid_question",
            call("ask", Map.of("question", "Who is nicest?")), "run_sql",
            sql("DELETE FROM orders"), "not_read_only",
            sql("SELECT amuont FROM orders"), "amount");

    Replies replies = serve("--db", shop);

    named.forEach(
        (id, word) -> {
          assertThat(replies.result(id).path("isError").asBoolean()).as(word).isTrue();
          assertThat(replies.text(id)).contains(word);
        });
  }

  @Test
  void nullLeavesAnArgumentOutAndAGuessIsCalledOne() {
    int all = call("find_tables", Collections.singletonMap("question", null));
    int found = call("find_tables", Map.of("question", "orders"));
    int guessed = call("find_tables", Map.of("question", "volcanoes"));

    Replies replies = serve("--db", shop);

    assertThat(replies.of(all).findValuesAsText("name")).contains("orders", "customers");
    assertThat(replies.of(found).has("note")).isFalse();
    assertThat(replies.of(guessed).path("note").asText()).contains("No table matches");
  }

  /** As one on {@code NL2SQL_CLASSPATH} whose library was forgotten. */
  public static final class Incomplete implements Validator {
    @Override
    public Verdict validate(ValidationRequest request) {
      throw new NoClassDefFoundError("com/example/Library");
    }
  }

  @Test
  void aCallThatEndsInAnErrorIsStillAnswered() throws IOException {
    Files.createDirectories(home.resolve("META-INF/services"));
    write("META-INF/services/" + Validator.class.getName(), Incomplete.class.getName());
    sql("SELECT id FROM orders");
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {home.toUri().toURL()}, usual)) {
      thread.setContextClassLoader(loader);

      assertThat(serve("--db", shop).all())
          .singleElement()
          .asString()
          .contains("NoClassDefFoundError");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void aCancelledCallStopsAndIsNotAnswered() {
    int endless = sql(ENDLESS);
    int quick = sql("SELECT 1");
    lines.add(
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":%d}}"
            .formatted(endless));

    assertThat(serve("--db", shop, "--timeout", "86400").all())
        .map(reply -> reply.path("id").asInt())
        .containsExactly(quick);
  }

  @Test
  void aSlowQueryEndsAtTheTimeout() {
    int endless = sql(ENDLESS);

    assertThat(serve("--db", shop, "--timeout", "0.2").of(endless).at("/problem/code").asText())
        .isEqualTo("query_timeout");
  }

  @Test
  void keepsEveryDigit() throws SQLException {
    String url = "jdbc:h2:" + home.resolve("digits");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t(a DECIMAL(30, 10), b BIGINT)"
              + " AS VALUES (12345678901234567890.123456789, 9007199254740993)");
    }
    int id = sql("SELECT a, b FROM t");

    Cli.Result result = run("--db", url);

    String digits = "[[12345678901234567890.1234567890,9007199254740993]]";
    assertThat(result.out()).contains("\"rows\":" + digits);
    assertThat(new Replies(result.jsonLines()).text(id)).contains(digits);
  }

  @Test
  void boundsRowsByNumberAndByLength() {
    String many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500) ";
    int tall = sql(many + "SELECT i FROM n");
    int wide = sql(many + "SELECT '" + "x".repeat(1_000) + "' AS text FROM n WHERE i < 90");
    int huge = sql(many + "SELECT GROUP_CONCAT('" + "x".repeat(100) + "') AS text FROM n");

    Replies replies = serve("--db", shop, "--max-rows", "100");

    assertThat(replies.of(tall).path("rows")).hasSize(100);
    assertThat(replies.of(wide).path("rows")).hasSizeBetween(30, 40);
    for (int id : List.of(tall, wide)) {
      assertThat(replies.of(id).path("truncated").asBoolean()).isTrue();
      assertThat(replies.text(id)).hasSizeLessThan(40_000).contains("Only the first");
    }
    assertThat(replies.of(huge).at("/problem/code").asText()).isEqualTo("result_too_large");
  }

  @Test
  void pagesThroughManyTablesAndColumns() throws SQLException {
    String tables =
        IntStream.range(0, 1_200)
            .mapToObj(i -> "CREATE TABLE t" + i + "(id INT);")
            .collect(joining("", "BEGIN;", "COMMIT;"));
    String wide =
        IntStream.range(0, 1_500)
            .mapToObj(i -> "reading_" + i + " INT")
            .collect(joining(",", "CREATE TABLE sensors(", ");"));
    int first = call("find_tables", Map.of());
    int last = call("find_tables", Map.of("offset", 1_200));
    int found = call("find_tables", Map.of("question", "sensors"));
    int start = call("describe_tables", Map.of("tables", List.of("SENSORS", "t7")));
    int end = call("describe_tables", Map.of("tables", List.of("sensors"), "offset", 1_499));

    Replies replies = serve("--db", cli.database("big.db", tables + wide));

    assertThat(replies.of(first).path("tables")).hasSize(100);
    assertThat(replies.of(first).path("total").asInt()).isEqualTo(1_201);
    assertThat(replies.of(first).path("nextOffset").asInt()).isEqualTo(100);
    assertThat(replies.of(last).path("tables")).hasSize(1);
    assertThat(replies.of(last).has("nextOffset")).isFalse();
    assertThat(replies.of(found).at("/tables/0/name").asText()).isEqualTo("sensors");
    assertThat(replies.text(start)).hasSizeLessThan(40_000);
    assertThat(replies.of(start).at("/tables/0/columns"))
        .hasSize(replies.of(start).at("/tables/0/nextOffset").asInt());
    assertThat(replies.of(start).at("/tables/1/columns")).hasSize(1);
    assertThat(replies.of(end).at("/tables/0/columns/0/name").asText()).isEqualTo("reading_1499");
  }

  @Test
  void showsOnlyTheMetricsAndKnowledgeOfTheRole() throws IOException {
    String knowledge =
        write(
            "knowledge.yaml",
            """
            glossary:
              settled: {definition: An order that is paid., columns: [orders.status]}
              reachable: {definition: Has a phone., columns: [customers.phone]}
            datasets:
              sales:
                tables: [orders, customers]
                dimensions: {status: orders.status}
                metrics:
                  revenue: {sql: SUM(orders.amount), aliases: [turnover]}
                  callable: COUNT(customers.phone)
            """);
    String policy =
        write(
            "policy.yaml",
            """
            version: 1
            roles:
              sales:
                tables: {orders: {filter: "region = :region"}, customers: {hide: [phone]}}
            """);
    int metrics = call("list_metrics", Map.of());
    int one = call("list_metrics", Map.of("containing", "Turnover"));
    int terms = call("find_knowledge", Map.of());
    int term = call("find_knowledge", Map.of("question", "What is settled or reachable?"));
    int table = call("describe_tables", Map.of("tables", List.of("customers", "orders")));
    int semantic = sql("SELECT revenue FROM sales");
    int asked = call("ask", Map.of("question", "total turnover"));

    Cli.Result result =
        run(
            "--db=" + shop,
            "--knowledge=" + knowledge,
            "--policy=" + policy,
            "--role=sales",
            "--attr=region=east");
    Replies replies = new Replies(result.jsonLines());

    assertThat(replies.of(metrics).findValuesAsText("name"))
        .containsExactly("sales", "revenue", "status");
    assertThat(replies.of(one).findValuesAsText("name")).containsExactly("revenue");
    assertThat(replies.text(terms)).contains("An order that is paid");
    assertThat(replies.text(term)).contains("An order that is paid");
    assertThat(replies.text(table)).contains("(customer_id) REFERENCES customers (id)");
    assertThat(replies.of(semantic).path("rows")).hasToString("[[130]]");
    assertThat(replies.of(asked).path("rows")).hasToString("[[130]]");
    assertThat(result.out()).doesNotContain("phone", "callable", "reachable", "east");
  }

  @Test
  void thePrivacyLevelHoldsForTheAgent() throws IOException, SQLException {
    String people =
        cli.database(
            "people.db",
            """
            CREATE TABLE people(id INT, name TEXT, city TEXT, note TEXT);
            INSERT INTO people VALUES (1, 'Zelda', 'Oslo', 'write to zq@example.com');
            """);
    String knowledge =
        write(
            "k.yaml",
            """
            tables: {people: {purpose: All but zq@example.com, columns: {name: {sensitive: true}}}}
            examples:
              - {question: Who is zq@example.com?, sql: SELECT id FROM people}
            """);
    lines.add("{\"jsonrpc\":\"2.0\",\"id\":\"tools\",\"method\":\"tools/list\"}");
    call("find_tables", Map.of("question", "example"));
    call("find_knowledge", Map.of());
    int notes = call("describe_tables", Map.of("tables", List.of("people")));
    int rows = sql("SELECT id, UPPER(name), city, note FROM people");
    sql("SELECT id FROM people WHERE name = 'Zeldo' OR city = 'Osla'");
    int quoting = sql("SELECT json_extract('{}', name) FROM people");
    sql("SELECT json_extract('{}', city) FROM people");

    Cli.Result masked = run("--db", people, "--knowledge", knowledge);
    Cli.Result none = run("--db", people, "--knowledge", knowledge, "--privacy", "schema-only");
    Replies all = serve("--db", people, "--knowledge", knowledge, "--privacy", "values");

    assertThat(new Replies(masked.jsonLines()).of(rows).path("rows"))
        .hasToString("[[1,\"<withheld>\",\"Oslo\",\"write to <withheld>\"]]");
    assertThat(masked.out()).doesNotContainIgnoringCase("Zelda", "zq@", "withholds every cell");
    assertThat(new Replies(masked.jsonLines()).text(rows)).contains("values_withheld");
    assertThat(new Replies(masked.jsonLines()).text(notes))
        .contains("All but <withheld>", "values_withheld");
    assertThat(none.out())
        .contains("withholds every cell")
        .doesNotContainIgnoringCase("Zelda", "Oslo", "zq@");
    assertThat(all.text(notes)).contains("All but zq@example.com");
    assertThat(all.text(rows)).contains("ZELDA", "zq@example.com").doesNotContain("withheld");
    assertThat(all.text(quoting)).contains("Zelda");
  }

  @Test
  void asksItsOwnModelAndPassesOnAQuestionBack() throws IOException {
    try (MockModel model = new MockModel()) {
      cli.environment(model.environment());
      int id = call("ask", Map.of("question", "Who is our best customer?"));
      model.reply(CommandTest.CLARIFICATION, "SELECT name FROM customers WHERE id = 2");

      Replies unclear = serve("--db", shop, "--effort", "fast");
      Replies answered = serve("--db", shop, "--effort", "fast");

      assertThat(unclear.result(id).path("isError").asBoolean()).isFalse();
      assertThat(unclear.of(id).at("/clarification/options")).hasSize(2);
      assertThat(answered.of(id).path("sql").asText()).contains("id = 2");
      assertThat(answered.of(id).at("/rows/0/0").asText()).isEqualTo("王芳");
    }
  }

  @Test
  void aBadSetUpEndsBeforeAnyMessage() throws IOException {
    String policy = write("policy.yaml", "version: 1\nroles: {sales: {tables: {orders: {}}}}");
    sql("SELECT 1");

    Cli.Result result = run("--db", shop, "--policy", policy, "--role", "nobody");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("nobody");
  }

  private int sql(String sql) {
    return call("run_sql", Map.of("sql", sql));
  }

  private int call(String tool, Map<String, Object> arguments) {
    int id = lines.size();
    Map<String, Object> params = Map.of("name", tool, "arguments", arguments);
    lines.add(
        Json.cell(Map.of("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", params))
            .toString());
    return id;
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text).toString();
  }

  private Cli.Result run(String... options) {
    return cli.input(String.join("\n", lines))
        .run(Stream.concat(Stream.of("mcp"), Stream.of(options)).toArray(String[]::new));
  }

  private Replies serve(String... options) {
    Cli.Result result = run(options);
    assertThat(result.status()).as(result.err()).isZero();
    return new Replies(result.jsonLines());
  }

  private record Replies(List<JsonNode> all) {
    JsonNode result(int id) {
      return all.stream()
          .filter(reply -> reply.path("id").asInt(-1) == id)
          .findFirst()
          .orElseThrow()
          .required("result");
    }

    JsonNode of(int id) {
      return result(id).required("structuredContent");
    }

    String text(int id) {
      return result(id).at("/content/0/text").asText();
    }
  }
}
