package dev.nl2sql.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.jdbc.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Period;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationsTest extends ShopTest {
  private Nl2Sql declared(String yaml) {
    Path knowledge = file("k.yaml", yaml);
    return open(builder -> builder.knowledge(knowledge));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          metric: {} | unknown key 'metric'. Did you mean 'metrics'?
          dimensions: {a: customers.regoin} | no column 'regoin'. Did you mean 'region'?
          dimensions: {a: products.name} | 'products' is not among the dataset's tables
          dimensions: {a: id} | Several tables have 'id'
          dimensions: {a: "SUM(credit)"} | is an aggregate
          dimensions: {a: "(SELECT 1)"} | A subquery cannot stand here
          dimensions: {a: "region; DROP TABLE orders"} | 'a' cannot be used
          dimensions: {a: "RANK() OVER (ORDER BY credit)"} | A window cannot stand here
          dimensions: {a: "printf('%d', credit)"} | PRINTF
          dimensions: {a b: region, A_B: tier} | is the name of another field too
          dimensions: {a: "CONCAT(reason, quantity)"} | No table has one value of it
          entities: {a: {sql: customers.id, shown_as: nam}} | must name a dimension, not 'nam'
          time_dimensions: {a: credit} | is used as a date
          time_dimensions: {a: {sql: joined_on, grains: [fortnight]}} | must be one of day, week
          time_dimensions: {a: {sql: joined_on, default_range: soon}} | must be a length of time
          metrics: {a: credit} | A column must stand in an aggregate
          metrics: {a: "1"} | It must aggregate
          metrics: {a: } | 'a' needs 'sql'
          metrics: {a: "COUNT(*)"} | Say with 'table' whose rows
          metrics: {a: "SUM(SUM(credit))"} | is an aggregate
          metrics: {a: "SUM(amount * quantity)"} | no single value for each row
          metrics: {a: "SUM(CASE WHEN quantity > 1 THEN shipping END)"} | Put a condition under 'filter'
          metrics: {a: {sql: SUM(quantity), table: orders}} | for each row of 'orders'
          metrics: {a: b + 1, b: a + 1} | is derived from itself: a > b > a
          metrics: {a: {sql: SUM(credit), by: [colour]}} | has no field 'colour'
          default_filters: ["orders.status = 'paid'"] | must name dimensions, not columns
          joins: [{from: customers.id, to: orders.customer_id}] | which is not its key
          joins: [{from: orders.customer_id, to: customers.id}] | which no foreign key leads to
          joins: [{from: orders.id, to: orders.id}] | must pair columns
          summaries: {regional: {fields: {a: b}}} | has no table 'regional'
          """)
  void aMistakeIsReportedWithFileLineAndCause(String line, String cause) {
    String yaml =
        "datasets:\n  sales:\n    tables: [orders, customers, order_lines, refunds]\n    " + line;

    assertThatThrownBy(() -> declared(yaml))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("k.yaml, line ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          [sales] | must be keys with values
          {sales: {}} | needs 'tables'
          {sales: {tables: [ordrs]}} | Did you mean 'orders'?
          {Orders: {tables: [orders]}} | is the name of a table
          {sales: {tables: [orders]}, SALES: {tables: [refunds]}} | is also declared in
          {sales: {tables: [orders, orders]}} | Give it another with 'as'
          {sales: {tables: [customers, {table: customers, as: others}]}} | must list all its 'joins'
          {sales: {tables: [orders, customers], joins: [{from: customer_id, to: customers.id}, {from: shipping, to: customers.id}]}} | has two ways from 'orders' to 'customers'
          {s: {tables: orders, metrics: {a: AVG(shipping)}, summaries: {region_sales: {fields: {a: revenue}}}}} | cannot be added up
          {s: {tables: orders, time_dimensions: {d: ordered_at}, metrics: {a: SUM(shipping)}, summaries: {monthly_sales: {fields: {a: revenue, d: month_start}}}}} | needs 'grain'
          {s: {tables: [orders, refunds], dimensions: {r: reason}, metrics: {a: SUM(shipping)}, summaries: {region_sales: {fields: {a: revenue, r: region}}}}} | a row of 'orders' has no single 'r'
          """)
  void soIsOneInADatasetAsAWhole(String datasets, String cause) {
    assertThatThrownBy(() -> declared("version: 1\ndatasets: " + datasets))
        .hasMessageContaining("k.yaml, line 2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void allMistakesAreReportedAtOnceEachOnItsLine() {
    String yaml =
        """
        datasets:
          sales:
            tables: [orders]
            dimensions:
              a: colour
            metrics:
              b: SUM(weight)
        """;

    assertThatThrownBy(() -> declared(yaml)).hasMessageContainingAll("line 5: 'a'", "line 7: 'b'");
  }

  @Test
  void aFieldThatNoLongerFitsIsWithheldAtARefresh() {
    TestDatabase database = ownDatabase();
    Nl2Sql nl2sql = shop();
    database.execute("ALTER TABLE customers DROP COLUMN credit");

    nl2sql.refresh();

    assertThat(nl2sql.withheldKnowledge())
        .singleElement()
        .asString()
        .contains("shop.yaml, line ", "'credit'");
    assertThat(detail(nl2sql.run("SELECT credit FROM sales"))).contains("has no field 'credit'");
    assertThat(rows(nl2sql.run("SELECT customer_count FROM sales"))).isEqualTo("[[8]]");
  }

  @Test
  void aDatasetInCodeMeansWhatOneInAFileDoesAndForeignKeysJoinIt() {
    DatasetDefinition sales =
        DatasetDefinition.named("sales")
            .tables("order_lines", "orders", "customers", "products")
            .defaultFilter("status <> 'cancelled'")
            .entity("customer", FieldDefinition.of("customers.id").shownAs("customer_name"))
            .timeDimension(
                "order_date",
                FieldDefinition.of("ordered_at").grains("month").defaultRange(Period.ofYears(2)))
            .dimension("customer_name", "customers.name")
            .dimension("status", "status")
            .dimension("category", "category")
            .dimension("region", FieldDefinition.of("region").value("east", "华东"))
            .tag("tier", "tier")
            .metric(
                "revenue",
                FieldDefinition.of("SUM(quantity * unit_price)").aliases("turnover").by("category"))
            .metric("order_count", FieldDefinition.of("COUNT(*)").table("orders"))
            .metric("average_order_value", "revenue / order_count")
            .summary(
                SummaryDefinition.of("monthly_sales")
                    .cost(1)
                    .grain("month")
                    .filter("status <> 'cancelled'")
                    .field("revenue", "revenue")
                    .field("order_date", "month_start"));
    String sql =
        "SELECT category, turnover, average_order_value FROM sales WHERE region = '华东' ORDER BY 1";

    Nl2Sql inCode =
        open(
            builder ->
                builder.semanticLayer(StandardSemanticLayer.builder().dataset(sales).build()));

    assertThat(rows(inCode.run(sql))).isEqualTo(rows(shop().run(sql)));
    assertThat(
            inCode
                .run("SELECT revenue FROM sales WHERE order_date >= DATE '2025-01-01'")
                .sql()
                .orElseThrow())
        .contains("monthly_sales");
    assertThatThrownBy(
            () ->
                open(
                    builder ->
                        builder.semanticLayer(
                            StandardSemanticLayer.builder()
                                .dataset(sales.tag("x", "nope"))
                                .build())))
        .hasMessageContainingAll("the application's code", "'x'", "'nope'");
  }

  @Test
  void aSummaryThatCostsMoreThanTheDetailsIsNotUsed() {
    Path notes = file("notes.yaml", "tables: {order_lines: {cost: 1.5}}");
    Nl2Sql nl2sql = shop(builder -> builder.knowledge(notes));

    assertThat(nl2sql.run("SELECT revenue FROM sales").sql().orElseThrow())
        .contains("region_sales");
    assertThat(nl2sql.run("SELECT top_price FROM sales").sql().orElseThrow())
        .contains("order_lines");
  }

  @Test
  void theLayerIsFoundOnTheClassPath() {
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(database().url())
            .environment(Map.of())
            .knowledge(Shop.resource("shop.yaml"))
            .build()) {
      assertThat(rows(nl2sql.run("SELECT customer_count FROM sales"))).isEqualTo("[[8]]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dataset | zzz: 1
          table | tables: [{zzz: 1}]
          join | tables: orders, joins: [{zzz: 1}]
          entity | tables: orders, entities: {a: {zzz: 1}}
          time_dimension | tables: orders, time_dimensions: {a: {zzz: 1}}
          dimension | tables: orders, dimensions: {a: {zzz: 1}}
          metric | tables: orders, metrics: {a: {zzz: 1}}
          summary | tables: orders, summaries: {a: {zzz: 1}}
          """)
  void theSchemaForEditorsHasTheReadersKeys(String definition, String dataset) {
    Node schema =
        Node.read(
            Path.of("../nl2sql-core/src/main/resources/dev/nl2sql/knowledge/datasets.schema.json"));
    Set<String> keys =
        schema
            .entries()
            .get("definitions")
            .entries()
            .get(definition)
            .entries()
            .get("properties")
            .entries()
            .keySet();

    assertThatThrownBy(() -> declared("datasets: {s: {" + dataset + "}}"))
        .hasMessageEndingWith("Allowed here: " + String.join(", ", keys) + ".");
  }
}
