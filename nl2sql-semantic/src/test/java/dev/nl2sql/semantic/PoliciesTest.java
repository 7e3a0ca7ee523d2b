package dev.nl2sql.semantic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoliciesTest extends ShopTest {
  private static final String TABLES =
      "customers products orders order_lines refunds monthly_sales monthly_orders region_sales";
  private static final String BY_REGION =
      "SELECT region, revenue FROM sales GROUP BY region ORDER BY region";

  private final ScriptedModel model = ScriptedModel.replying("SELECT 1");

  /** A user who sees everything, but for one table's rule; an empty rule denies the table. */
  private Session user(String table, String rule) {
    String tables =
        Stream.of(TABLES.split(" "))
            .filter(name -> !name.equals(table) || !rule.isEmpty())
            .map(name -> name + ": " + (name.equals(table) ? rule : "{}"))
            .collect(joining(", "));
    Path policy = file("policy.yaml", "version: 1\nroles: {staff: {tables: {" + tables + "}}}");
    return shop(builder -> builder.policy(AccessPolicy.load(policy)).model(model))
        .forUser(User.named("ana").withRole("staff"));
  }

  @Test
  void aFieldOverAHiddenColumnDoesNotExist() {
    Session user = user("order_lines", "{hide: [unit_price]}");

    user.ask("How are we doing?");

    assertThat(
            prompt(model, 0)
                .substring(
                    prompt(model, 0).indexOf("Dataset sales"),
                    prompt(model, 0).indexOf("Dataset cash")))
        .contains("units")
        .doesNotContain("revenue", "turnover", "average_order_value", "top_price");
    assertThat(detail(user.run("SELECT net_revenue FROM sales")))
        .isEqualTo(
            detail(user.run("SELECT no_such_one FROM sales"))
                .replace("no_such_one", "net_revenue"));
    assertThat(user.run("SELECT units FROM sales").status()).isEqualTo(Answer.Status.ANSWERED);
  }

  @Test
  void aDeniedTableTakesItsFieldsAndDatasetsWithIt() {
    Session user = user("products", "");

    assertThat(detail(user.run("SELECT nothing FROM sales")))
        .contains("revenue")
        .doesNotContain("category", "list_value", "tea_orders", "product");
    assertThat(detail(user.run("SELECT name FROM assortment")))
        .isEqualTo(
            detail(user.run("SELECT name FROM absolutely")).replace("absolutely", "assortment"));
    assertThat(user.view().semantics().hasDataset("assortment")).isFalse();
  }

  @Test
  void aHiddenKeyCutsTheJoin() {
    Session user = user("orders", "{hide: [customer_id]}");

    assertThat(detail(user.run(BY_REGION)))
        .contains("has no meaning by 'region'")
        .doesNotContain("customer_id");
    assertThat(rows(user.run("SELECT revenue FROM sales")))
        .isEqualTo(rows(shop().run("SELECT revenue FROM sales")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{hide: [status]}", "{mask: {status: \"'x'\"}}"})
  void aMetricGoesRatherThanLoseItsDefaultFilter(String rule) {
    Session user = user("orders", rule);

    assertThat(detail(user.run("SELECT revenue FROM sales"))).contains("has no field 'revenue'");
    assertThat(rows(user.run("SELECT customer_count FROM sales"))).isEqualTo("[[8]]");
  }

  @Test
  void aSummaryServesThoseWhoSeeAllOfItsDetails() {
    assertThat(user("customers", "{hide: [credit]}").run(BY_REGION).sql().orElseThrow())
        .contains("region_sales");
  }

  @Test
  void aSummaryNeverGetsRoundARowFilter() {
    Answer answer = user("order_lines", "{filter: \"quantity > 2\"}").run(BY_REGION);

    assertThat(rows(answer))
        .isEqualTo(
            rows(
                shop()
                    .run(
                        "SELECT region, revenue FROM sales WHERE quantity > 2 GROUP BY region ORDER BY region")))
        .isNotEqualTo(rows(shop().run(BY_REGION)));
  }

  @Test
  void norRoundAFilterOnADimensionsTable() {
    assertThat(rows(user("customers", "{filter: \"region = 'east'\"}").run(BY_REGION)))
        .contains("east")
        .doesNotContain("west");
  }

  @Test
  void norRoundAMask() {
    assertThat(rows(user("customers", "{mask: {region: \"'***'\"}}").run(BY_REGION)))
        .contains("***")
        .doesNotContain("east");
    assertThat(
            rows(user("order_lines", "{mask: {unit_price: '0'}}").run("SELECT revenue FROM sales")))
        .isEqualTo("[[0]]");
  }

  @Test
  void norRoundWhatAViewMayWithhold() {
    ownDatabase().execute("CREATE VIEW own_lines AS SELECT * FROM order_lines WHERE id = 1");
    DatasetDefinition own =
        DatasetDefinition.named("own")
            .tables("own_lines")
            .metric("revenue", "SUM(quantity * unit_price)")
            .summary(SummaryDefinition.of("region_sales").field("revenue", "revenue"));

    Answer answer =
        open(builder -> builder.semanticLayer(StandardSemanticLayer.builder().dataset(own).build()))
            .run("SELECT revenue FROM own");

    assertThat(answer.sql().orElseThrow()).contains("own_lines");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{filter: \"region = 'east'\"}", "{mask: {revenue: '0'}}", "{hide: [region]}"})
  void aSummaryThatIsRestrictedItselfGivesWayToTheNext(String rule) {
    Answer answer = user("region_sales", rule).run(BY_REGION);

    assertThat(answer.sql().orElseThrow()).contains("monthly_sales");
    assertThat(rows(answer)).isEqualTo(rows(shop().run(BY_REGION)));
  }

  @Test
  void valuesInWithheldRowsAreNotGivenAway() {
    Session user = user("customers", "{filter: \"region = 'east'\"}");

    user.ask("How are we doing?");

    assertThat(prompt(model, 0)).doesNotContain("华西", "northern");
    assertThat(rows(user.run("SELECT customer_count FROM sales WHERE region = '华东'")))
        .isEqualTo("[[4]]");
  }

  @ParameterizedTest
  @CsvSource({"华西, 华南", "west, zest", "WEST, ZEST", "norrth, souuth", "northern, southern"})
  void aWithheldValueIsReportedAsOneThatDoesNotExist(String withheld, String absent) {
    Session user = user("customers", "{filter: \"region = 'east'\"}");
    String sql = "SELECT customer_count FROM sales WHERE region = '%s'";

    String said = warnings(user.run(sql.formatted(withheld))).toString();

    assertThat(said)
        .contains("No row has")
        .isEqualTo(warnings(user.run(sql.formatted(absent))).toString().replace(absent, withheld));
  }
}
