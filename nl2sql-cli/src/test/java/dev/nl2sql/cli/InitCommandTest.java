package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.cli.session.DatabaseOption;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InitCommandTest extends CommandTest {
  private static final String DESCRIPTION =
      """
      Sure! {"purpose": "Things: of note", "kind": "Fact", "columns": {"ID": "The key", "invented": "x"}}""";

  private Path folder() {
    return home.resolve("knowledge");
  }

  private Cli.Result init(String... options) {
    return cli.run(
        Stream.concat(Stream.of("init", folder().toString(), "--db", shop), Stream.of(options))
            .toArray(String[]::new));
  }

  private BoundKnowledge loaded() {
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(DatabaseOption.toUrl(shop))
            .environment(Map.of())
            .knowledge(folder())
            .build()) {
      return nl2sql.view().knowledge();
    }
  }

  @Test
  void theCommentedExamplesWorkOnceUncommented() throws IOException, SQLException {
    shop =
        cli.database(
            "tea.db",
            """
            CREATE TABLE customers(id INT PRIMARY KEY, name TEXT, region TEXT, email TEXT);
            CREATE TABLE orders(id INT PRIMARY KEY, customer_id INT, placed DATE, status TEXT, amount INT);
            INSERT INTO customers VALUES (1, 'Ann', 'east', NULL);
            INSERT INTO orders VALUES (1, 1, '2025-01-01', 'open', 7);
            """);
    init();
    Path file = folder().resolve("knowledge.yaml");
    Files.writeString(file, Files.readString(file).replace("\n#  ", "\n  "));

    Cli.Result result =
        cli.run("ask", "Top 5 customers by turnover", "--db", shop, "--knowledge=" + folder());

    assertThat(result.out()).as(result.err()).containsPattern("Ann +7");
    assertThat(Files.readString(folder().resolve("tables/customers.yaml")))
        .containsOnlyOnce("{sensitive: true}");
  }

  @Test
  void aModelThatIsOutOfQuotaIsNoFaultOfTheSetUp() {
    model.respond(
        429, "{\"error\": {\"code\": \"insufficient_quota\", \"message\": \"None left\"}}");

    Cli.Result result = init("--draft", "descriptions");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("Drafting stopped");
  }

  @Test
  void filesAreNamedAsTheirTablesUnlessOnlyLetterCaseTellsThoseApart() throws SQLException {
    shop = "jdbc:h2:" + home.resolve("cased");
    try (Connection connection = DriverManager.getConnection(shop);
        Statement statement = connection.createStatement()) {
      for (String name : List.of("InvoiceLine", "Orders", "orders")) {
        statement.execute("CREATE TABLE \"" + name + "\" (id INT)");
      }
    }

    assertThat(init().status()).isZero();

    assertThat(folder().resolve("tables").toFile().list())
        .hasSize(3)
        .contains("InvoiceLine.yaml", "orders.yaml")
        .doesNotContain("Orders.yaml");
  }

  @Test
  void oddNamesAndCommentsLoadAsTheyAre() throws SQLException {
    List<String> names =
        List.of(
            "no",
            "007",
            "a.b",
            "a: #b",
            "../up",
            "README",
            "readme",
            "订单",
            "it's \"so\"",
            " padded ",
            "<<",
            "null",
            "*",
            ".x",
            "two\nlines");
    String comment = "key: [value] # \"x\" \\n\n\t- \u0007 😀 $1";
    shop = "jdbc:h2:" + home.resolve("odd");
    try (Connection connection = DriverManager.getConnection(shop);
        Statement statement = connection.createStatement()) {
      for (String name : names) {
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        statement.execute(
            "CREATE TABLE " + quoted + " (" + quoted + " INT COMMENT '" + comment + "')");
      }
    }
    assertThat(init().status()).isZero();
    List<TableNotes> tables = loaded().tables();
    assertThat(tables)
        .extracting(notes -> notes.table().name())
        .containsExactlyInAnyOrderElementsOf(names);
    assertThat(tables)
        .allSatisfy(
            notes ->
                assertThat(notes.column(notes.table().name()).map(ColumnNotes::meaning))
                    .contains(comment));
    assertThat(model.calls()).isZero();
  }

  @Test
  void aSecondRunAddsOnlyWhatIsMissing() throws IOException {
    init("--tables", "ord*");
    assertThat(folder().resolve("tables/customers.yaml")).doesNotExist();
    Files.writeString(folder().resolve("knowledge.yaml"), "business_overview: Mine");
    Files.move(folder().resolve("tables/orders.yaml"), folder().resolve("sales.yaml"));
    assertThat(init().err()).contains("Wrote 1 file", "kept 2");
    assertThat(folder().resolve("tables/customers.yaml")).exists();
    assertThat(loaded().businessOverview()).isEqualTo("Mine");
  }

  @Test
  void aGarbledDescriptionLosesOnlyItsTableAndCanBeDraftedAgain() {
    model.reply("{\"purpose\": \"Peo", DESCRIPTION);
    Cli.Result result = init("--draft", "descriptions");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .contains("No draft of the description of customers", "Left out invented");
    TableNotes orders = loaded().table(TableName.of("orders")).orElseThrow();
    assertThat(orders.text()).isEqualTo("Things: of note. Kind: fact. (unreviewed draft)");
    assertThat(orders.column("id").orElseThrow().text()).isEqualTo("The key. (unreviewed draft)");

    model.reply(DESCRIPTION);
    assertThat(init("--draft", "descriptions").status()).isZero();
    assertThat(model.calls()).isEqualTo(3);
  }

  @Test
  void aServerThatEnforcesSchemasIsToldTheRealColumns() throws InterruptedException {
    cli.environment(Map.of("NL2SQL_JSON_MODE", "schema"));
    model.reply(DESCRIPTION);
    init("--draft", "descriptions", "--tables", "customers");
    assertThat(model.nextRequest())
        .contains("\"strict\":true", "\"required\":[\"id\",\"name\",\"region\",\"phone\"]");
  }

  @Test
  void conceptsKeepOnlyRealColumnsAndRelations() {
    model.reply(
        """
        {"concepts": [
          {"name": "Customer", "columns": ["CUSTOMERS.name", "customers.age"],
           "relations": [{"verb": "places", "concept": "order"}, {"verb": "owns", "concept": "Car"}]},
          {"name": "Order", "columns": ["orders.id"]}, {"name": "Car", "columns": ["cars.id"]}, 7]}""");
    assertThat(init("--draft", "concepts").status()).isZero();
    assertThat(loaded().concepts())
        .extracting(Item::text)
        .containsExactly(
            "Customer: Columns: customers.name. Relations: places Order. (unreviewed draft)",
            "Order: Columns: orders.id. (unreviewed draft)");
  }

  @Test
  void aLogsDistinctQueriesGetQuestionsThatCountOnlyOnceReviewed() throws IOException {
    String query = "SELECT id\n  FROM orders\nWHERE status = 'a;b'";
    Path log =
        Files.writeString(
            home.resolve("log.sql"),
            query + ";\nselect id from orders where status = 'a;b';\nDELETE FROM orders;\n-- end");
    model.reply("{\"question\": \"Which: a;b?\"}");
    Cli.Result result = init("--sql-log", log.toString());
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("Skipped " + log + ", line 5");
    assertThat(loaded().examples()).isEmpty();

    Path draft = folder().resolve("drafts/questions-for-log.yaml");
    Files.writeString(draft, Files.readString(draft).replace("draft: true", ""));
    assertThat(loaded().examples())
        .extracting(Example::text)
        .containsExactly("Question: Which: a;b?\nSQL: " + query);
  }

  @Test
  void questionsGetCheckedSqlAndWhatWasDraftedOutlivesAnOutage() throws IOException {
    Path questions =
        Files.writeString(
            home.resolve("q.txt"),
            "How many orders?\r\n\r\nHow many customers?\r\nWhich orders are open?");
    model.reply("SELECT count(*) FROM orders");
    model.respond(401, "{\"error\": {\"message\": \"Bad key\"}}");
    Cli.Result result = init("--questions", questions.toString());
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Drafting stopped");
    assertThat(model.calls()).isEqualTo(2);
    assertThat(Knowledge.load(folder()).examples())
        .extracting(Example::text)
        .containsExactly(
            "Question: How many orders?\nUnverified draft SQL: SELECT count(*) FROM orders");
  }

  @Test
  void draftingWithNoModelWritesNothing() {
    cli = new Cli(home);
    Cli.Result result = init("--draft", "concepts");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("NL2SQL_MODEL");
    assertThat(folder()).doesNotExist();
  }
}
