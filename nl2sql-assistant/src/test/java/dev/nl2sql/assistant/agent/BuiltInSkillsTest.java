package dev.nl2sql.assistant.agent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.User;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every query and script that the shipped skills hold. */
class BuiltInSkillsTest {
  private static final String RATES = "\"label\", \"n\", \"successes\"";
  private static final String AVERAGES = "\"label\", \"n\", \"total\", \"squares\"";
  private static Bench bench;

  @BeforeAll
  static void open(@TempDir Path data) throws Exception {
    Path knowledge =
        Files.writeString(
            data.resolve("knowledge.yaml"),
            """
            datasets:
              sales:
                tables: [orders]
                time_dimensions: {order_date: orders.placed}
                dimensions: {region: orders.region}
                metrics: {revenue: SUM(orders.amount)}
            """);
    bench =
        new Bench(
            Bench.database(data).knowledge(knowledge).build(),
            settings -> settings.bash(BashOptions.defaults()));
  }

  @AfterAll
  static void close() {
    bench.close();
    bench.nl2sql.close();
  }

  @Test
  void theSemanticQueriesAreRight() {
    assertThat(results("writing-sql", "references/semantic.md", sql -> sql))
        .containsExactly(
            "2025-01-01 100; 2025-02-01 300",
            "west 600 0.6; east 400 0.4",
            "east 100 300; west 100 null",
            "500");
  }

  @Test
  void theRecipesAreRight() {
    assertThat(results("writing-sql", "references/recipes.md", BuiltInSkillsTest::translated))
        .containsExactly(
            "2025-01-01 200 null; 2025-02-01 300 0.5; 2025-04-01 500 null",
            "east 1 300; west 2 600",
            "2025-01-01 200; 2025-02-01 500; 2025-04-01 1000",
            "2025-01-01 2025-01-01 2; 2025-01-01 2025-02-01 1; 2025-01-01 2025-04-01 1; 2025-02-01 2025-02-01 1");
  }

  @Test
  void groupsAreComparedInSql() {
    // 0.3 ± 1.96 * sqrt(0.16 / 99 + 0.25 / 99)
    assertThat(results("comparing-groups", "references/sql.md", BuiltInSkillsTest::translated))
        .containsExactly("0.2 0.5 0.3 0.174 0.426");
  }

  @Test
  void theScriptComparesRates() throws InterruptedException {
    Bench.assumeSandbox();
    // Newcombe's example of 56/70 against 48/80 gives 0.0524 to 0.3339.
    assertThat(
            bench.ok(
                "bash", compare(RATES, "[\"新\", 70, 56], [\"old\", 80, 48]", "--baseline old")))
        .isEqualTo(
            "old: 60.00% (n=80), the baseline\n新: 80.00% (n=70), +20.00 points, 95% interval +5.24 to +33.39: higher");
    assertThat(
            bench.ok(
                "bash",
                compare(
                    RATES,
                    "[\"A\", 5000, 500], [\"B\", 4000, 410], [\"C\", 5000, 300]",
                    "--equal-split")))
        .contains(": no clear difference\nC", ": lower", "2 comparisons", "too uneven");
  }

  @Test
  void theScriptComparesAverages() throws InterruptedException {
    Bench.assumeSandbox();
    // 1 to 5 against 3 to 7: the standard error is 1, and t for 8 degrees of freedom is 2.306.
    assertThat(
            bench.ok(
                "bash",
                compare(AVERAGES, "[\"A\", 5, 15, 55], [\"B\", 5, 25, 135]", "--equal-split")))
        .contains(
            "B: 5.00 (n=5), +2.00, 95% interval -0.306 to +4.31: no clear difference", "this small")
        .doesNotContain("uneven");
  }

  @Test
  void theScriptNamesBadInput() throws InterruptedException {
    Bench.assumeSandbox();
    assertThat(bench.error("bash", compare(RATES, "[\"A\", 5, 6], [\"B\", 5, 1]", "")))
        .contains("from 0 to n");
    assertThat(bench.error("bash", compare(RATES, "[\"A\", \"<withheld>\", 1]", "")))
        .contains("not a number");
    assertThat(bench.error("bash", compare("\"a\", \"b\"", "", "")))
        .contains("the columns must be");
  }

  private static Object[] compare(String columns, String rows, String options) {
    bench.workspace.write(
        "results/r1.json", "{\"columns\": [" + columns + "], \"rows\": [" + rows + "]}");
    Matcher command =
        Pattern.compile("`(python3 .*?)`").matcher(bench.ok("skill", "name", "comparing-groups"));
    assertThat(command.find()).isTrue();
    return new Object[] {"command", command.group(1) + " " + options};
  }

  private static String translated(String sql) {
    var translation = bench.nl2sql.forUser(User.anonymous()).view().translate(sql);
    assertThat(translation.violations()).isEmpty();
    return translation.sql().orElseThrow();
  }

  private static List<String> results(String skill, String file, UnaryOperator<String> prepare) {
    return Pattern.compile("(?s)```sql\n(.*?)```")
        .matcher(bench.ok("skill", "name", skill, "file", file))
        .results()
        .map(block -> bench.nl2sql.run(prepare.apply(block.group(1))))
        .map(answer -> answer.result().orElseThrow(() -> new AssertionError(answer.problem())))
        .map(result -> result.rows().stream().map(BuiltInSkillsTest::text).collect(joining("; ")))
        .toList();
  }

  private static String text(List<Object> row) {
    return row.stream()
        .map(
            cell ->
                cell instanceof Number
                    ? new BigDecimal(cell.toString())
                        .setScale(3, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                    : String.valueOf(cell))
        .collect(joining(" "));
  }
}
