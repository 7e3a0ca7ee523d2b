package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.cli.console.Console;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChartOptionsTest extends CommandTest {
  private static final String BY_REGION =
      "SELECT region, SUM(amount) AS total FROM orders GROUP BY region";

  @Test
  void standardOutputIsTheSameWithAChartOrAPage() {
    for (String format : List.of("table", "csv", "json")) {
      Cli.Result plain = sql(BY_REGION, "--format", format);
      Cli.Result drawn = sql(BY_REGION, "--format", format, "--chart", "auto");

      assertThat(plain.err()).doesNotContain("█");
      assertThat(drawn.err()).contains("west  205 █");
      assertThat(stable(drawn)).isEqualTo(stable(plain));
      assertThat(stable(sql(BY_REGION, "--format", format, "--html", page().toString())))
          .isEqualTo(stable(plain));
    }
  }

  private static String stable(Cli.Result result) {
    return result.out().startsWith("{") ? result.json().path("rows").toString() : result.out();
  }

  @Test
  void aTerminalGetsBarsUnlessTheyAreTurnedOff() {
    assertThat(inTerminal("sql", BY_REGION, "--db", shop)).contains("█");
    assertThat(inTerminal("sql", BY_REGION, "--db", shop, "--chart", "none")).doesNotContain("█");
    assertThat(inTerminal("sql", BY_REGION, "--db", shop, "--format", "csv")).doesNotContain("█");
  }

  private String inTerminal(String... args) {
    StringWriter screen = new StringWriter();
    Console piped = cli.console(screen, screen);
    Main.run(
        new Console(
            piped.in(),
            piped.out(),
            piped.err(),
            EnumSet.allOf(Console.Stream.class),
            piped.environment(),
            piped.clock()),
        args);
    return screen.toString();
  }

  @Test
  void askWritesAPageWithTheModelsChoice() throws IOException {
    model.reply(BY_REGION, "{\"type\": \"pie\"}");

    Cli.Result result =
        cli.run(
            "ask",
            "各地区的订单金额",
            "--db",
            shop,
            "--effort",
            "fast",
            "--generator",
            "model",
            "--chart",
            "model",
            "--html",
            page().toString());

    assertThat(result.status()).isZero();
    assertThat(Files.readString(page()))
        .contains("<h1>各地区的订单金额</h1>", "value=\"PIE\" aria-pressed=\"true\"", "GROUP BY region");
  }

  @Test
  void aTypeThatDoesNotFitIsSaidSo() {
    assertThat(sql(BY_REGION, "--chart", "heat-map").err()).contains("What fits: bar, pie, table.");
  }

  @Test
  void noFileIsLost() throws IOException {
    Files.writeString(page(), "yesterday");

    Cli.Result failed = sql("SELECT nothing FROM orders", "--html", page().toString());
    Cli.Result slip = sql(BY_REGION, "--html", shop);

    assertThat(failed.status()).isOne();
    assertThat(page()).hasContent("yesterday");
    assertThat(slip.status()).isEqualTo(2);
    assertThat(sql(BY_REGION).status()).isZero();
  }

  @Test
  void wrongUsageIsRefusedBeforeAnyWork() {
    assertRefused("no folder", "--html", home.resolve("missing/a.html").toString());
    assertRefused("is a folder", "--html", home.toString());
    assertRefused("--check", "--check", "--html", page().toString());
    assertRefused("no chart 'donut'", "--chart", "donut");
    assertRefused("calls no model", "--chart", "model");
  }

  private void assertRefused(String reason, String... options) {
    Cli.Result result = sql(BY_REGION, options);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(reason);
  }

  @Test
  void cellsAndNamesFromADatabaseStayTextInCsv() {
    assertThat(
            sql("SELECT '=HYPERLINK(\"x\",1)' AS \"@a\", '-1+1' AS b, -1 AS c", "--format", "csv")
                .out())
        .isEqualTo("'@a,b,c\n\"'=HYPERLINK(\"\"x\"\",1)\",'-1+1,-1\n");
  }

  private Path page() {
    return home.resolve("page.html");
  }

  private Cli.Result sql(String sql, String... options) {
    return cli.run(
        Stream.concat(Stream.of("sql", sql, "--db", shop), Stream.of(options))
            .toArray(String[]::new));
  }
}
