package dev.nl2sql.lucene;

import static dev.nl2sql.lucene.Fixtures.names;
import static dev.nl2sql.lucene.Fixtures.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableChoice;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.SearchIndexProvider;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.view.UserView;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableSearchTest {
  private static final Fixtures ODD_NAMES =
      Fixtures.amongFillers(
          "refunds: id reason",
          "ShipmentLegs: id carrierName",
          "salesorderheader: id duedate",
          "t_17: cust_nm ord_qty",
          "highschooler: id grade",
          "people: id height",
          "macro: gdp",
          "库存: 品名 数量",
          "客户投诉记录: 内容",
          "cafés: id");

  @Test
  void isFoundByTheServiceLoader() {
    assertThat(ServiceLoader.load(SearchIndexProvider.class))
        .singleElement()
        .isInstanceOf(LuceneIndexProvider.class);
  }

  @ParameterizedTest
  @CsvSource({
    "Refunds by reason., refunds",
    "What was refunded?, refunds",
    "refnuds please, refunds",
    "Which carrier has most legs?, ShipmentLegs",
    "sales orders by due date, salesorderheader",
    "quantity for each customer, t_17",
    "How many high schoolers?, highschooler",
    "the tallest person, people",
    "gross domestic product, macro",
    "库存还有多少？, 库存",
    "每种品名的数量, 库存",
    "上个月有哪些投诉, 客户投诉记录",
    "ＣＡＦＥＳ, cafés"
  })
  void findsATableHoweverItsNameIsWritten(String question, String table) {
    assertThat(ODD_NAMES.tables(question)).startsWith(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zebra crossings", "", "  ", "what is the", "???"})
  void offersNothingIfNothingMatches(String question) {
    assertThat(ODD_NAMES.tables(question)).isEmpty();
  }

  @Test
  void survivesAnyQuestion() {
    Random random = new Random(7);
    List<String> pieces =
        List.of(
            "last ",
            "9999",
            " ",
            "years",
            "2024-13-45",
            "十",
            "月",
            "近",
            "'",
            "\uD83D",
            "𠀀",
            "İ",
            "ß",
            "\0",
            "refund",
            "_",
            "年",
            "٣",
            "́",
            "½");
    for (int i = 0; i < 300; i++) {
      String question =
          random
              .ints(random.nextInt(12), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      assertThat(ODD_NAMES.tables(question + " refunds")).as(question).contains("refunds");
    }
    assertThat(ODD_NAMES.tables("refunds " + "x".repeat(1_000_000))).startsWith("refunds");
  }

  @Test
  void searchesComments() {
    Table coded =
        Table.builder(TableName.of("zt01"))
            .comment("Warranty claims")
            .column(Column.of("f1", "INT").withComment("修理费用"))
            .build();
    Fixtures shop = new Fixtures(Knowledge.empty(), List.of(coded, Fixtures.table("orders: id")));

    assertThat(shop.tables("warranty claims")).containsExactly("zt01");
    assertThat(shop.ranked("修理费用是多少").get(0).reason())
        .isEqualTo("\"修理费用\" matches the description of column f1.");
  }

  @Test
  void findsAWideTableByOneColumnAndScoresThatColumn() {
    String columns =
        IntStream.rangeClosed(1, 600).mapToObj(i -> "c" + i).collect(Collectors.joining(" "));

    RankedTable wide =
        Fixtures.amongFillers("w: id " + columns + " churn_score", "games: id score")
            .ranked("Mean churn score?")
            .get(0);

    assertThat(wide.name().name()).isEqualTo("w");
    assertThat(wide.columnScores()).containsOnlyKeys("churn_score");
  }

  @Test
  void offersTheTableBetweenTwoThatMatch() {
    Fixtures school =
        Fixtures.amongFillers("students: id", "courses: id", "x9: a>students b>courses");

    List<RankedTable> ranked = school.ranked("students and their courses");

    assertThat(names(ranked)).containsExactlyInAnyOrder("students", "courses", "x9");
    assertThat(ranked.get(2).reason()).matches("It joins (students by a|courses by b)\\.");
    assertThat(ranked).isSortedAccordingTo(Comparator.comparing(RankedTable::score).reversed());
  }

  @Test
  void infersJoinsFromNames() {
    Fixtures warehouse =
        Fixtures.amongFillers("fct_sales: store_key revenue", "dim_store: store_key city");

    assertThat(warehouse.ranked("revenue").get(1).reason())
        .isEqualTo("It seems to join fct_sales by store_key.");
  }

  @Test
  void endsOnCyclesAndSkipsExcludedTables() {
    assertThat(Fixtures.of("a: id b_id>b c_id>c", "b: id a_id>a").tables("Count a."))
        .containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "__", "_"})
  void prefersTheAreaThatExplainsTheWholeQuestion(String separator) {
    Stream<String> others =
        IntStream.range(0, 12)
            .boxed()
            .flatMap(i -> Stream.of("app" + i + "~members: id", "app" + i + "~misc: id"));
    String[] tables =
        Stream.concat(others, Stream.of("gym~members: id", "gym~lockers: id"))
            .map(table -> table.replace("~", separator))
            .toArray(String[]::new);

    assertThat(Fixtures.of(tables).tables("members with lockers").subList(0, 2))
        .containsExactlyInAnyOrder("gym" + separator + "members", "gym" + separator + "lockers");
  }

  @Test
  void keepsANamedTableOfAnotherArea() {
    Stream<String> shop =
        IntStream.range(0, 12).mapToObj(i -> "shop.part" + i + ": id order_total customer_city");
    Fixtures both =
        Fixtures.of(
            Stream.concat(shop, Stream.of("ext.weather: id rain", "ext.other: id"))
                .toArray(String[]::new));

    assertThat(both.tables("order total by customer city and weather"))
        .hasSize(10)
        .contains("ext.weather");
  }

  @Test
  void hintsAddToTheQuestion() {
    var request = request(ODD_NAMES.view, "and by reason?").hints(List.of("carrier")).build();

    assertThat(names(ODD_NAMES.index.tables().retrieve(request)))
        .containsExactly("refunds", "ShipmentLegs");
  }

  @Test
  void usesAliasesKnownValuesAndTheGlossary() {
    Fixtures coded =
        Fixtures.of(
            Knowledge.builder()
                .table(TableNotes.builder("t1").aliases("invoices").build())
                .table(
                    TableNotes.builder("t2")
                        .column(ColumnNotes.builder("st").value("X", "cancelled").build())
                        .build())
                .term(Term.builder("GMV").synonyms("成交额").columns("t3.v").build())
                .term(Term.builder("headcount").definition("The number of employees").build()),
            "t1: id",
            "t2: st",
            "t3: v",
            "employees: id");

    assertThat(coded.tables("invoices")).containsExactly("t1");
    assertThat(coded.ranked("how many were cancelled").get(0).reason())
        .contains("the value 'X' of st");
    assertThat(coded.ranked("成交额是多少").get(0).columnScores()).containsOnlyKeys("v");
    assertThat(coded.tables("our headcount")).containsExactly("employees");
  }

  @Test
  void spreadsFromAConceptToItsColumnsAndRelatedConcepts() {
    Fixtures clinic =
        Fixtures.of(
            Knowledge.builder()
                .concept(
                    Concept.builder("Physician")
                        .aliases("doctor")
                        .columns("p1.n")
                        .relation("prescribes", "Drug")
                        .build())
                .concept(Concept.builder("Drug").columns("p2.d").build()),
            "p1: n z",
            "p2: d",
            "p3: q");

    List<RankedTable> ranked = clinic.ranked("list the doctors");

    assertThat(names(ranked)).containsExactly("p1", "p2");
    assertThat(ranked.get(0).columnScores()).containsOnlyKeys("n");
    assertThat(ranked.get(1).reason()).contains("Physician prescribes Drug");
    assertThat(clinic.tables("what was prescribed?")).containsExactlyInAnyOrder("p1", "p2");
  }

  @Test
  void followsExamplesOfWhichTablesAnswerAQuestion() {
    Fixtures shop =
        Fixtures.of(
            Knowledge.builder()
                .tableChoice(TableChoice.of("Which customers are about to leave?", "ml_07")),
            "customers: id",
            "ml_07: k p");

    assertThat(shop.tables("customers likely to leave")).startsWith("ml_07");
    assertThat(shop.tables("How many customers live in big coastal towns?"))
        .containsExactly("customers");
  }

  @Test
  void whatIsHiddenChangesNothing() {
    Knowledge.Builder knowledge =
        Knowledge.builder()
            .term(Term.builder("pay").columns("staff.salary").build())
            .tableChoice(TableChoice.of("staff layoffs", "layoffs", "teams"));
    Fixtures all =
        Fixtures.of(
            knowledge,
            "staff: id name salary team>teams",
            "teams: id name",
            "layoffs: staff_id>staff name");
    Fixtures without = Fixtures.of("staff: id name team>teams", "teams: id name");
    UserView view =
        all.restrictedTo(TableRule.allow("staff").hiding("salary"), TableRule.allow("teams"));

    assertThat(all.tables("salary pay layoffs")).contains("staff", "layoffs");
    for (String question :
        List.of("salary pay layoffs", "staff layoffs", "name and salary of staff")) {
      assertThat(all.index.tables().retrieve(request(view, question).build()))
          .isEqualTo(without.ranked(question));
    }
  }

  @Test
  void followsARenameAndStopsWhenClosed() {
    Fixtures before = Fixtures.of("orders: id total");
    Fixtures after = Fixtures.of("sales: id total");
    SchemaRetriever retriever = before.index.tables();

    before.index.update(after.source().build());

    assertThat(names(retriever.retrieve(request(after.view, "Total sales?").build())))
        .containsExactly("sales");
    before.index.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> retriever.retrieve(request(after.view, "sales").build()));
  }

  @Test
  void aCopyGivesWayUnlessTheQuestionAsksForIt() {
    String columns = ": id placed total customer_id>customers";
    Fixtures shop =
        Fixtures.of(
            "orders" + columns,
            "orders_archive" + columns,
            "old_orders" + columns + " coupon",
            "customers: id city");

    assertThat(shop.tables("orders placed")).startsWith("orders", "customers");
    assertThat(shop.ranked("orders placed").get(2).reason())
        .contains("looks like a copy of orders");
    assertThat(shop.tables("archived orders")).startsWith("orders_archive");
    assertThat(shop.tables("orders by coupon")).startsWith("old_orders");
  }

  @Test
  void lookAlikeAreasAreNotInterleaved() {
    Fixtures twins =
        Fixtures.of(
            "uk.films: id title", "uk.actors: id born height",
            "us.films: id title", "us.actors: id born height");

    assertThat(twins.tables("films by title and actors by when they were born").subList(0, 2))
        .containsExactlyInAnyOrder("uk.films", "uk.actors");
  }
}
