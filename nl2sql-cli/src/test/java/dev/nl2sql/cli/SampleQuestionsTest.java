package dev.nl2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nl2sql.cli.console.UserFolders;
import dev.nl2sql.cli.sample.SampleDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With no model, the rules answer from the sample shop and its knowledge. */
class SampleQuestionsTest {
  private static final String SOLD =
      """
      CREATE TEMP TABLE sold AS
      SELECT p.name AS product, c.name AS category, cost, quantity, amount, region, channel,
        order_date AS day, substr(order_date, 1, 7) AS month
      FROM order_items i, orders o, products p, categories c
      WHERE o.id = order_id AND p.id = product_id AND c.id = category_id AND status != 'cancelled'""";
  private static final String[] AS_SALES = {
    "--policy", "sample/policy.yaml", "--role", "sales", "--attr", "region=east"
  };

  @TempDir static Path home;

  @Test
  void everyWordingGivesTheRowsOfItsReference() throws IOException, SQLException {
    Map<String, List<List<String>>> expected = references();
    List<String> questions = List.copyOf(expected.keySet());

    List<JsonNode> answers = batch(questions);

    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < questions.size(); i++) {
      JsonNode answer = answers.get(i);
      List<List<String>> rows =
          answer
              .path("rows")
              .valueStream()
              .map(
                  row ->
                      row.valueStream()
                          .map(cell -> cell(cell.isNumber() ? cell.numberValue() : cell.asText()))
                          .toList())
              .toList();
      softly
          .assertThat(rows)
          .as("%s %s", questions.get(i), answer.path("problem"))
          .isNotEmpty()
          .isEqualTo(expected.get(questions.get(i)));
      softly.assertThat(answer.at("/reasons/generator").asText()).isEqualTo("rules");
    }
    softly.assertAll();
  }

  @Test
  void whatIsNotFullyUnderstoodIsNotAnswered() {
    List<String> questions =
        List.of(
            "average daily revenue",
            "How many products did we sell in March?",
            "revenue from refunds",
            "visits by category",
            "How many churned customers are there?",
            "Why did revenue fall last month?",
            "revenue next month",
            "revenue on February 30",
            "revenue in the east and total revenue",
            "top 5 products by revenue growth",
            "Delete all orders",
            "今年前3个月销售额",
            "华东销售额占比",
            "各品类利润率占比",
            "各产品订单数占比",
            "各渠道已取消订单占比",
            "销售额最高的3个产品占比",
            "预测下个月的销售额");

    assertThat(batch(questions))
        .hasSameSizeAs(questions)
        .allSatisfy(
            answer ->
                assertThat(answer.at("/problem/code").asText())
                    .as("%s", answer)
                    .isEqualTo("no_model"));
  }

  @Test
  void anAbstentionSuggestsOnlyWhatThisUserCanAsk() {
    Cli.Result result =
        new Cli(home)
            .run(
                Stream.concat(Stream.of("ask", "各地区的利润"), Stream.of(AS_SALES))
                    .toArray(String[]::new));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("规则无法理解“利润”", "尚未配置语言模型", "NL2SQL_MODEL");
    List<String> suggested =
        result.err().lines().filter(line -> line.startsWith("  ")).map(String::strip).toList();
    assertThat(suggested).hasSize(3);
    assertThat(batch(suggested, AS_SALES))
        .allSatisfy(answer -> assertThat(answer.path("rows")).isNotEmpty());
  }

  @Test
  void aDeclaredValueIsKnownOnlyToThoseWhoSeeIt() {
    List<JsonNode> answers = batch(List.of("华东的销售额", "华西的销售额"), AS_SALES);

    assertThat(answers.get(0).at("/rows/0/0").asDouble()).isPositive();
    assertThat(answers.get(1).at("/problem/message").asText())
        .contains("华西")
        .doesNotContain("west");
  }

  @Test
  void aChatSettlesAQuestionAndFollowsItUp() {
    List<JsonNode> replies =
        new Cli(home)
            .input("Top 5 products\n1\nonly last month\nTop 5 products by revenue last month\n")
            .run("chat", "--format", "json")
            .jsonLines();

    assertThat(replies.get(0).path("status").asText()).isEqualTo("needs_clarification");
    assertThat(replies.get(1).path("rows")).hasSize(5).isNotEqualTo(replies.get(2).path("rows"));
    assertThat(replies.get(2).path("rows")).hasSize(5).isEqualTo(replies.get(3).path("rows"));
  }

  @Test
  void theAnswerSaysWhoWroteIt() {
    Cli.Result result = new Cli(home).run("ask", "Top 5 products by revenue last month");

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("Written by: rules", "from 2025-02-01 to 2025-02-28");
  }

  private static List<JsonNode> batch(List<String> questions, String... options) {
    String lines =
        questions.stream()
            .map(q -> JsonNodeFactory.instance.objectNode().put("question", q) + "\n")
            .collect(joining());
    Cli.Result result =
        new Cli(home)
            .input(lines)
            .run(
                Stream.concat(Stream.of("ask", "--batch", "-"), Stream.of(options))
                    .toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return result.jsonLines();
  }

  private static Map<String, List<List<String>>> references() throws IOException, SQLException {
    Path file =
        new SampleDatabase(UserFolders.cache(Map.of("HOME", home.toString())))
            .endingOn(LocalDate.of(2025, 3, 15), () -> {});
    Map<String, List<List<String>>> expected = new LinkedHashMap<>();
    try (InputStream in = SampleQuestionsTest.class.getResourceAsStream("sample-questions.txt");
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(SOLD);
      for (String block :
          Stream.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R", -1)).skip(1).toList()) {
        List<String> lines = block.lines().toList();
        List<List<String>> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(lines.get(lines.size() - 1))) {
          while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
              row.add(cell(result.getObject(i)));
            }
            rows.add(row);
          }
        }
        lines.subList(0, lines.size() - 1).forEach(question -> expected.put(question, rows));
      }
    }
    return expected;
  }

  private static String cell(Object value) {
    return value instanceof Number number
        ? String.format(Locale.ROOT, "%.5f", number.doubleValue())
        : String.valueOf(value);
  }
}
