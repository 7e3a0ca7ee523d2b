package dev.nl2sql.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.AssistantBuilder;
import dev.nl2sql.assistant.dashboard.Dashboard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads every block of YAML in the manual as its reader would, against a database that it fits. */
class YamlTest {
  /** Its YAML is for Spring to read, which is not on this class path. */
  private static final String EXCLUDED = "docs/reference/spring-boot.md";

  private static final String SCHEMA =
      """
      CREATE TABLE customers (id INT PRIMARY KEY, name TEXT, region TEXT, tier TEXT, phone TEXT,
        notes TEXT, credit_limit REAL, tenant_id INT);
      CREATE TABLE products (id INT PRIMARY KEY, category TEXT);
      CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT REFERENCES customers, region TEXT,
        amount REAL, status TEXT, placed DATE, ordered_at DATE, tenant_id INT);
      CREATE TABLE order_lines (id INT PRIMARY KEY, order_id INT REFERENCES orders,
        product_id INT REFERENCES products, quantity INT, unit_price REAL, tenant_id INT);
      CREATE TABLE refunds (id INT PRIMARY KEY, order_id INT REFERENCES orders, amount REAL,
        tenant_id INT);
      CREATE TABLE monthly_sales (month_start DATE, region TEXT, revenue REAL, tenant_id INT);
      CREATE TABLE events (day DATE, deleted INT, status TEXT, tenant_id INT);
      """;

  /** What the workflows and dashboards may assume. */
  private static final String METRICS =
      """
      datasets:
        sales:
          tables: [order_lines, orders, products]
          time_dimensions: {order_date: orders.placed}
          dimensions: {region: orders.region, category: products.category}
          metrics: {revenue: SUM(order_lines.unit_price)}
      """;

  @TempDir static Path folder;

  record Block(String page, int line, String yaml) {
    @Override
    public String toString() {
      return page + ":" + line;
    }
  }

  @BeforeAll
  static void createWhatTheBlocksName() throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(SCHEMA);
    }
    write("metrics.yaml", METRICS);
    write("exports/load.json", "{\"uid\": \"load\", \"title\": \"Load\", \"panels\": []}");
  }

  static Stream<Block> blocks() throws IOException {
    return Page.all().stream()
        .filter(page -> !page.file().endsWith(EXCLUDED))
        .flatMap(YamlTest::blocksIn);
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void loads(Block block) {
    assertThatCode(() -> load(block.page(), block.yaml()))
        .as("%s", block)
        .doesNotThrowAnyException();
  }

  /** Shows that the loader reads the block, and does not merely skip what it does not know. */
  @ParameterizedTest
  @MethodSource("blocks")
  void wouldFailWithAWrongKey(Block block) {
    String wrong = block.yaml().replaceFirst("(?m)^(?!version|name)(?=\\w+:)", "wrong_");

    assertThatThrownBy(() -> load(block.page(), wrong), "%s", block)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("wrong_");
  }

  private static Stream<Block> blocksIn(Page page) {
    return page.find(FencedCodeBlock.class).stream()
        .filter(block -> block.getInfo().matches("ya?ml") || block.getLiteral().startsWith("---"))
        .map(
            block ->
                new Block(
                    page.file().getFileName().toString(),
                    block.getSourceSpans().get(0).getLineIndex() + 1,
                    block.getLiteral()));
  }

  private static void load(String page, String yaml) throws IOException {
    Path file = write("block.yaml", yaml);
    switch (page) {
      case "knowledge.md", "semantic-layer.md", "checks.md" -> build(core().knowledge(file));
      case "security.md" -> {
        // A policy needs a role, which a block about something else leaves out.
        String roles = yaml.contains("roles:") ? "" : "roles: {all: {tables: {'*': {}}}}\n";
        build(core().policy(AccessPolicy.load(write("block.yaml", yaml + roles))));
      }
      case "workflows.md" -> buildAssistant(builder -> builder.workflows(file));
      case "assistant.md" ->
          buildAssistant(
              builder ->
                  yaml.contains("dashboards:")
                      ? builder.dashboards(Dashboard.load(file))
                      : builder.routingExamples(file));
      case "agent.md" -> {
        Path skill = write("churn/SKILL.md", yaml).resolveSibling("");
        buildAssistant(builder -> builder.skills(skill));
      }
      default -> throw new AssertionError("Say here which loader reads the YAML of " + page);
    }
  }

  private static void build(Nl2SqlBuilder builder) {
    try (Nl2Sql nl2sql = builder.build()) {
      // An example that does not fit is left out, and is no error.
      assertThat(nl2sql.withheldKnowledge()).isEmpty();
    }
  }

  private static void buildAssistant(UnaryOperator<AssistantBuilder> setUp) {
    try (Nl2Sql nl2sql = core().knowledge(folder.resolve("metrics.yaml")).build()) {
      setUp.apply(Assistant.builder(nl2sql)).build();
    }
  }

  private static Nl2SqlBuilder core() {
    return Nl2Sql.builder().jdbcUrl(url()).environment(Map.of());
  }

  private static String url() {
    return "jdbc:sqlite:" + folder.resolve("shop.db");
  }

  private static Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
