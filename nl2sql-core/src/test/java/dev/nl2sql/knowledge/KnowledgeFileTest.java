package dev.nl2sql.knowledge;

import static dev.nl2sql.knowledge.Shop.CUSTOMERS;
import static dev.nl2sql.knowledge.Shop.GUARD;
import static dev.nl2sql.knowledge.Shop.ORDERS;
import static dev.nl2sql.knowledge.Shop.bound;
import static dev.nl2sql.knowledge.Shop.column;
import static dev.nl2sql.knowledge.Shop.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.datasets.DatasetSections;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.nio.file.Path;
import java.time.Period;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeFileTest {
  @TempDir Path folder;

  @Test
  void readsAllThatIsSaidOfATable() {
    TableNotes orders = bound(Shop.file()).table(ORDERS).orElseThrow();
    assertThat(orders.retention()).contains(Period.ofMonths(13));
    assertThat(orders.text())
        .isEqualTo(
            "Every order. Also called: sales. Kind: fact. Layer: detail. Grain: one order."
                + " Use when: Single orders matter. Avoid when: Totals by year; Forecasts. Relative cost: 2.5."
                + " Keeps rows for: 13 months. Rules to obey: Leave out status X. Never add up with payroll.");
    assertThat(orders.columns())
        .extracting(ColumnNotes::text)
        .startsWith(
            "Price paid. Also called: revenue. Role: metric. Not to be confused with: payroll.salary")
        .endsWith("Same as: customers.id");
  }

  @Test
  void resolvesNamesToTheCatalogsSpelling() {
    BoundKnowledge knowledge = bound(Shop.file());
    Term gmv = knowledge.terms().get(0);
    assertThat(gmv.isAlwaysOn()).isTrue();
    assertThat(gmv.tables()).containsExactly(ORDERS);
    assertThat(gmv.text())
        .isEqualTo(
            "GMV (also: turnover, 成交额): The value of orders before refunds. Columns: orders.amount");
    assertThat(knowledge.joins())
        .extracting(Join::asForeignKey)
        .containsExactly(new ForeignKey(List.of("customer_id"), CUSTOMERS, List.of("id")));
    assertThat(knowledge.concepts().get(0).relations())
        .contains(new Concept.Relation("places", "Order"));
    assertThat(knowledge.examples().get(1).columns())
        .contains(new ColumnName(CUSTOMERS, "credit_limit"));
    assertThat(knowledge.items())
        .hasSize(8)
        .allSatisfy(
            item -> assertThat(knowledge.item(item.id()).map(Item::text)).contains(item.text()));
  }

  @Test
  void keepsTextThatYamlWouldRetype() {
    assertThat(column(bound(Shop.file()), ORDERS, "status").values().keySet())
        .containsExactly("no", "007", "2024-01-01", "1.50", "null");
  }

  @Test
  void aDraftExampleOnlyHelpsToFindTables() {
    BoundKnowledge knowledge = bound(Shop.file());
    assertThat(knowledge.items()).extracting(Item::title).doesNotContain("What was sold?");
    assertThat(knowledge.tableChoices())
        .extracting(TableChoice::question)
        .contains("What was sold?");
  }

  @Test
  void carriesDatasetsThroughWithTheirLines() {
    var sales =
        ((DatasetSections) Knowledge.load(Shop.file())).sections().get(0).entries().get("sales");
    assertThat(sales.entries().get("metrics").texts()).containsExactly("gmv");
    assertThat(sales.location().line()).isEqualTo(74);
  }

  @Test
  void jsonInAnyKeyStyleEqualsTheJavaApi() {
    Path json =
        write(
            folder.resolve("k.JSON"),
            """
        // exported
        {"Tables": {"orders": {"useWhen": "always", "KIND": "Fact", "retention": "P90D",
          "columns": {"status": {"Role": "error measure", "values": {"1.50": "late"}}},}}}""");
    Knowledge code =
        Knowledge.builder()
            .table(
                TableNotes.builder("orders")
                    .useWhen("always")
                    .kind(TableNotes.Kind.FACT)
                    .retention(Period.ofDays(90))
                    .column(
                        ColumnNotes.builder("status")
                            .role(ColumnNotes.Role.ERROR_MEASURE)
                            .value("1.50", "late")
                            .build())
                    .build())
            .build();
    assertThat(bound(json).tables())
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*location")
        .isEqualTo(BoundKnowledge.bind(code, GUARD).tables());
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(
            "novelty: 1\nversion: 2", "line 2: 'version' is 2, but this release reads version 1"),
        arguments(
            "tables:\n  orders:\n    purpos: x",
            "line 3: unknown key 'purpos'. Did you mean 'purpose'?"),
        arguments(
            "tables:\n  orders: a\n  orders: b",
            "line 3: duplicate key 'orders'; it is also on line 2"),
        arguments(
            "tables:\n  ordres: x",
            "line 2: the database has no table 'ordres'. Did you mean 'orders'?"),
        arguments(
            "tables:\n  orders:\n    columns:\n      amout: x",
            "line 4: the table 'orders' has no column 'amout'. Did you mean 'amount'?"),
        arguments("tables:\n  orders:\n    cost: -1", "line 3: cost must be zero or more"),
        arguments("tables:\n  orders:\n    cost: 1,5", "line 3: 'cost' must be a plain number"),
        arguments(
            "tables:\n  orders:\n    retention: 90",
            "line 3: 'retention' must be a length of time"),
        arguments(
            "tables:\n  orders:\n    kind: facts", "line 3: 'kind' must be one of fact, dimension"),
        arguments("tables:\n\torders: x", "line 2: this is not valid YAML"),
        arguments("tables: [orders]", "line 1: 'tables' must be keys with values, not a list"),
        arguments("examples:\n- question: q", "line 2: this entry needs 'sql'"),
        arguments(
            "joins:\n- {from: [orders.id, orders.amount], to: customers.id}",
            "line 2: A join needs as many columns"),
        arguments(
            "joins:\n- {from: id, to: customers.id}",
            "line 2: write the column 'id' as table.column"),
        arguments(
            "concepts:\n  Order: x\n  A: {relations: {has: Ordr}}",
            "line 3: 'A' is related to 'Ordr', which is not a concept. Did you mean 'Order'?"),
        arguments("version: 1\n---\nversion: 1", "line 3: a second YAML document"),
        arguments(
            "version: 1\ndatasets: " + "[".repeat(60),
            "line 2: values are nested more than 50 deep"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsReportedWithFileLineAndCause(String yaml, String message) {
    Path file = write(folder.resolve("k.yaml"), yaml);
    assertThatThrownBy(() -> bound(file))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageStartingWith(file + ", line ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "ab"})
  void readsEmojiWhereverTheParsersBufferEnds(String lead) {
    String text = lead + "😀".repeat(5000);
    assertThat(
            Knowledge.load(write(folder.resolve("k.yaml"), "business_overview: " + text))
                .businessOverview())
        .isEqualTo(text);
  }

  @Test
  void readsYamlAsItIsPastedOrTypedWithAnInputMethod() {
    Path file = write(folder.resolve("k.yaml"), "tables:\n\u00A0\u00A0ｏｒｄｅｒｓ:\u00A0{Kind: Ｆａｃｔ.}");
    assertThat(bound(file).table(ORDERS).orElseThrow().kind()).contains(TableNotes.Kind.FACT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"DELETE FROM orders", "SELECT nope FROM orders", "SELECT id FROM renamed"})
  void anExampleThatCannotRunIsWithheldAndReported(String sql) {
    BoundKnowledge knowledge =
        bound(write(folder.resolve("k.yaml"), "examples:\n- {question: Why?, sql: " + sql + "}"));
    assertThat(knowledge.items()).isEmpty();
    assertThat(knowledge.withheld())
        .singleElement()
        .asString()
        .contains("k.yaml, line 2: the SQL of the example 'Why?' cannot run here");
  }

  @Test
  void refusesAliasesThatMultiply() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      yaml.append("a%1$s: &a%1$s [*a%2$s, *a%2$s]\n".formatted(i, i - 1));
    }
    assertThatThrownBy(() -> Knowledge.load(write(folder.resolve("k.yaml"), yaml.toString())))
        .hasMessageContaining("aliases repeat more than");
  }

  @Test
  void filesOfATreeMergeAndReviewedNotesOverrideImportsAndDrafts() {
    write(
        folder.resolve("a-draft.yaml"),
        "draft: true\nglossary: {GMV: guess}\ntables: {orders: {purpose: guess, columns: {amount: guess, status: guess, id: guess, made_up: guess}}}");
    write(folder.resolve("b/orders.csv"), "column,description\namount,imported\nstatus,imported");
    write(
        folder.resolve("c/d/more.yml"),
        "glossary: {gmv: written}\ntables: {Orders: {purpose: written, columns: {AMOUNT: written}}}");
    write(folder.resolve(".git/config.json"), "not json");
    write(folder.resolve("README.md"), "How to edit this folder.");
    BoundKnowledge knowledge = bound(folder);
    assertThat(knowledge.items()).extracting(Item::text).containsExactly("gmv: written");
    assertThat(knowledge.table(ORDERS).orElseThrow().text()).isEqualTo("written");
    assertThat(knowledge.table(ORDERS).orElseThrow().columns())
        .extracting(ColumnNotes::text)
        .containsExactly("written", "imported", "guess. (unreviewed draft)");
    assertThat(knowledge.withheld())
        .singleElement()
        .asString()
        .contains("a-draft.yaml, line 3", "made_up");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tables: {orders: {grain: X}}",
        "tables: {orders: {columns: {id: X}}}",
        "glossary: {GMV: X}",
        "concepts: {A: X}",
        "examples: [{question: q, sql: SELECT 'X'}]"
      })
  void aConflictNamesBothPlaces(String yaml) {
    write(folder.resolve("a.yaml"), yaml.replace("X", "one"));
    write(folder.resolve("b.yaml"), "\n" + yaml.replace("X", "two"));
    assertThatThrownBy(() -> bound(folder))
        .hasMessageContainingAll("a.yaml, line 1", "b.yaml, line 2", "differently");
  }

  @Test
  void afterARenameWhatNamesTheOldTableIsWithheld() {
    SqlGuard renamed =
        Shop.guard(
            Shop.table(TableName.of("sales"), "id", "amount"),
            Shop.table(CUSTOMERS, "id", "name", "phone", "credit_limit"));
    BoundKnowledge knowledge = BoundKnowledge.bindLeniently(Knowledge.load(Shop.file()), renamed);
    assertThat(knowledge.examples())
        .extracting(Example::question)
        .containsExactly("Who may owe most?");
    assertThat(knowledge.joins()).isEmpty();
    assertThat(knowledge.tables()).extracting(TableNotes::table).containsExactly(CUSTOMERS);
    assertThat(knowledge.withheld()).anyMatch(message -> message.contains("How many orders?"));
  }

  @Test
  void blanksForWhatWasDroppedAreOnlyReported() {
    Path file =
        write(
            folder.resolve("k.yaml"),
            "tables: {gone: {columns: {id: }}, orders: {columns: {dropped: }}}");
    assertThat(bound(file).withheld()).hasSize(2);
  }

  @Test
  void aPathWithNoKnowledgeIsAnError() {
    assertThatThrownBy(() -> Knowledge.load(folder.resolve("gone")))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> Knowledge.load(folder)).hasMessageContaining("holds no knowledge");
    write(folder.resolve("dictionary.xlsx"), "PK");
    assertThatThrownBy(() -> Knowledge.load(folder)).hasMessageContaining("Save each sheet as CSV");
  }
}
