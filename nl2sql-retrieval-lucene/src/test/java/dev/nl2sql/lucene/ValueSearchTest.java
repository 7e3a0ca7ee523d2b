package dev.nl2sql.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.User;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.PendingQuery;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ValueSearchTest {
  private static final String[] STAFF = {
    "CREATE TABLE staff(name TEXT, dept TEXT, region TEXT, grade TEXT, phone TEXT, contact TEXT, health TEXT)",
    """
    INSERT INTO staff VALUES
      ('Ann', 'Finance Center', 'east', 'A', 'ext one', 'ann@example.com', 'asthma'),
      ('Bo', '财务中心', 'west', 'A-', 'ext two', '555-0102', 'diabetes'),
      ('Cy O''Neil', 'R&D', 'east', 'IN', NULL, '+86 138 0013 8000', NULL)"""
  };

  private final AtomicInteger queries = new AtomicInteger();
  private TestDatabase server;
  private JdbcDatabase database;
  private SqlGuard guard;
  private UserView view;
  private SearchIndex index;

  private void open(TestEngine engine, Knowledge.Builder knowledge, String... statements) {
    server = engine.create();
    server.execute(statements);
    database =
        JdbcDatabase.builder().dataSource(server.dataSource()).beforeExecution(this::count).build();
    guard = SqlGuard.builder(database.dialect(), database.readCatalog()).build();
    view =
        UserView.builder(guard)
            .knowledge(BoundKnowledge.bind(knowledge.build(), guard))
            .database(database)
            .build();
    index =
        new LuceneIndexProvider()
            .open(IndexSource.builder(view.catalog(), view.knowledge()).build());
  }

  private Optional<String> count(PendingQuery query) {
    queries.incrementAndGet();
    return Optional.empty();
  }

  private void open(String... statements) {
    open(TestEngine.SQLITE, Knowledge.builder(), statements);
  }

  @AfterEach
  void close() {
    if (database != null) {
      database.close();
      server.close();
    }
  }

  private List<StoredValue> search(UserView as, String question) {
    return index
        .values()
        .search(
            ValueRequest.builder(as, question)
                .tables(view.catalog().tables().stream().map(Table::name).toList())
                .build());
  }

  private List<String> values(UserView as, String question) {
    return search(as, question).stream().map(StoredValue::value).toList();
  }

  private UserView restrictedTo(TableRule rule) {
    SqlGuard restricted =
        guard.restrictedTo(Permissions.builder().role("role", List.of(rule)).build());
    return UserView.builder(restricted)
        .knowledge(view.knowledge().visibleTo(restricted))
        .database(database)
        .build();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          who is in the financ dept?   | Finance Center | financ         | false
          staff of the finnace centre  | Finance Center | finnace centre | false
          财务有几个人？               | 财务中心       | 财务           | false
          财务中心有几个人？           | 财务中心       | 财务中心       | true
          who is in FINANCE center?    | Finance Center | FINANCE center | true
          eastern staff in r&d         | R&D            | r&d            | true
          where is Cy O'Neil?          | Cy O'Neil      | Cy O'Neil      | true
          who got a grade of A-?       | A-             | A-             | true
          who got a grade of A?        | A              | A              | true
          """)
  void findsTheStoredSpelling(String question, String value, String mention, boolean exact) {
    open(STAFF);

    StoredValue best = search(view, question).get(0);

    assertThat(best.value()).isEqualTo(value);
    assertThat(best.mention()).contains(mention);
    assertThat(best.score() == 1).isEqualTo(exact);
  }

  @Test
  void ordinaryWordsAreNotTakenForCodes() {
    open(STAFF);

    assertThat(search(view, "Is a person in charge?"))
        .isNotEmpty()
        .allMatch(value -> value.mention().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Which five artists have the most albums? |
          List each album title                    |
          The top ten of the last five years       |
          哪些专辑卖得最好？                       |
          Who recorded Ten?                        | Ten
          Who recorded the black albums?           | Black Album
          Who recorded five years gone?            | Five Years Gone
          Who is in the sales dept?                | Sales Office
          Total sales by artist                    |
          How many managers are there?             | Manager
          """)
  void namesAndCountsAreNotTakenForPartsOfValues(String question, String value) {
    open(
        TestEngine.SQLITE,
        Knowledge.builder().table(TableNotes.builder("albums").aliases("专辑").build()),
        "CREATE TABLE albums(title TEXT, artist_id INT)",
        "INSERT INTO albums(title) VALUES ('Black Album'), ('Five Years Gone'), ('Ten'), ('黑色专辑'), ('Various Artists')",
        "CREATE TABLE sales(amount INT)",
        "CREATE TABLE staff(dept TEXT, job TEXT, manager_id INT)",
        "INSERT INTO staff VALUES ('Sales Office', 'Manager', NULL)");

    assertThat(mentioned(question)).isEqualTo(value == null ? List.of() : List.of(value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          who never bought anything? |
          what did they spend?       |
          how long is rock?          | Rock
          anything by zeppelin?      | Led Zeppelin
          anything by led zepelin?   | Led Zeppelin
          anything by metalica?      | Metallica
          who wrote Speed?           | Speed King
          """)
  void oneOrdinaryWordDoesNotPickAValueAmongMany(String question, String value) {
    open(
        "CREATE TABLE records(title TEXT)",
        "INSERT INTO records VALUES ('Never Before'), ('Fever'), ('Speed King'), ('Rock'), ('Rock Me'), ('Led Zeppelin'), ('Metallica')",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200) INSERT INTO records SELECT 'Opus ' || i FROM n");

    assertThat(mentioned(question)).isEqualTo(value == null ? List.of() : List.of(value));
  }

  private List<String> mentioned(String question) {
    return search(view, question).stream()
        .filter(found -> found.mention().isPresent())
        .map(StoredValue::value)
        .toList();
  }

  @Test
  void findsAnExactMentionAmongThousandsAndThenRemembers() {
    open(
        "CREATE TABLE products(title TEXT)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9000) INSERT INTO products SELECT 'Garden Chair ' || i FROM n");

    List<StoredValue> found = search(view, "price of garden chair 8765");

    assertThat(found.get(0).value()).isEqualTo("Garden Chair 8765");
    assertThat(found).hasSizeLessThan(8).filteredOn(value -> value.score() == 1).hasSize(1);
    assertThat(values(view, "and Garden Chair 4321?")).startsWith("Garden Chair 4321");
    assertThat(queries).hasValue(2);
  }

  @Test
  void skipsSensitiveColumnsWhetherDeclaredNamedOrLookingSo() {
    var notes =
        TableNotes.builder("staff")
            .column(ColumnNotes.builder("health").sensitive(true).value("asthma", "").build());
    open(TestEngine.SQLITE, Knowledge.builder().table(notes.build()), STAFF);

    assertThat(search(view, "asthma, ext one, ann@example.com or 555-0102"))
        .extracting(value -> value.column().column())
        .containsOnly("name", "dept", "region", "grade");
  }

  @Test
  void offersOnlyWhatTheUserCanReadThoughOthersReadMore() {
    open(STAFF);
    assertThat(values(view, "Bo")).contains("Bo", "diabetes");
    assertThat(Fixtures.tables(index, view, "Bo")).containsExactly("staff");

    UserView east =
        restrictedTo(
            TableRule.allow("staff")
                .withFilter("region = 'east'")
                .masking("dept", "'***'")
                .hiding("health"));

    assertThat(values(east, "Bo, asthma, finance center"))
        .contains("Ann")
        .doesNotContain("Bo", "west", "asthma", "Finance Center", "***");
    assertThat(Fixtures.tables(index, east, "Bo")).isEmpty();
  }

  @Test
  void tenantsShareNothing() {
    open(STAFF);
    UserView.Builder tenant = UserView.builder(guard).database(database);
    assertThat(values(tenant.user(User.named("a").withTenant("one")).build(), "Bo")).contains("Bo");
    server.execute("DELETE FROM staff WHERE name = 'Bo'");

    assertThat(values(tenant.user(User.named("b").withTenant("two")).build(), "Bo"))
        .contains("Ann")
        .doesNotContain("Bo");
  }

  @Test
  void withoutSamplingOnlyDeclaredValuesAreOffered() {
    var notes =
        TableNotes.builder("staff")
            .column(ColumnNotes.builder("grade").value("IN", "intern").build());
    open(TestEngine.SQLITE, Knowledge.builder().table(notes.build()), STAFF);
    index.update(IndexSource.builder(view.catalog(), view.knowledge()).sampleValues(false).build());

    List<StoredValue> found = search(view, "Is Ann an intern?");

    assertThat(found)
        .singleElement()
        .extracting(StoredValue::value, StoredValue::meaning, StoredValue::score)
        .containsExactly("IN", "intern", 1.0);
    assertThat(Fixtures.tables(index, view, "Ann")).isEmpty();
    assertThat(queries).hasValue(0);
  }

  @Test
  void aValueLeadsToItsTable() {
    open(
        "CREATE TABLE 库存(品名 VARCHAR(9), 数量 INT)",
        "INSERT INTO 库存 VALUES ('茶', 8)",
        STAFF[0],
        STAFF[1]);

    assertThat(index.tables().retrieve(Fixtures.request(view, "茶还有多少？").build()))
        .singleElement()
        .satisfies(
            table -> assertThat(table.reason()).isEqualTo("\"茶\" matches the value '茶' of 品名."));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "H2", "DUCKDB", "POSTGRESQL", "MARIADB"})
  void quotesReservedWordsAndSurvivesAFailingTable(TestEngine engine) {
    String quote = engine == TestEngine.MARIADB ? "`" : "\"";
    open(
        engine,
        Knowledge.builder(),
        "CREATE TABLE gone(label VARCHAR(9))",
        "CREATE TABLE ~order~(~group~ INT, ~desc~ VARCHAR(9))".replace("~", quote),
        ("INSERT INTO ~order~ VALUES " + "(1, 'bulk'), ".repeat(1_000) + "(2, 'rush')")
            .replace("~", quote));
    server.execute("DROP TABLE gone");

    assertThat(values(view, "How many rush orders per group?")).containsExactly("rush", "bulk");
  }
}
