package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnalyzeCommandTest extends CommandTest {
  private static final LocalDate START = LocalDate.of(2024, 1, 1);
  private static final String DAILY = "SELECT day, SUM(amount) AS amount FROM sales GROUP BY day";

  private final Random random = new Random(1);

  @Test
  void drillsDownInTheFixedFormWithoutADatabase() throws IOException {
    String file =
        file(leaves("A,B,real,predict", hit -> (hit == 1 ? noisy(40) : noisy(100)) + ",100"));

    JsonNode json =
        json(
            "drill-down", file, "--dimensions", "a,b", "--actual", "real", "--expected", "predict");

    assertThat(json.get("causes")).hasSize(1);
    assertThat(json.at("/causes/0/where")).hasToString("{\"a\":\"007\"}");
    assertThat(json.at("/causes/0/share").asDouble()).isCloseTo(1, within(0.1));
    assertThat(json.at("/causes/0/siblings")).hasSize(7);
    assertThat(home.resolve(".cache")).doesNotExist();
  }

  @Test
  void takesRatiosAndNamesWithSlashes() throws IOException {
    String file =
        file(
            leaves(
                "a,b,bad/day,all,usual,all usual",
                hit -> noisy(hit == 1 ? 300 : 100) + ",1000,100,1000"));

    JsonNode ratio =
        json(
            "drill-down",
            file,
            "--dimensions",
            "a,b",
            "--actual",
            "bad/day/all",
            "--expected",
            "usual/all usual");
    JsonNode plain =
        json(
            "drill-down",
            file,
            "--dimensions",
            "a,b",
            "--actual",
            "bad/day",
            "--expected",
            "usual");

    assertThat(ratio.at("/causes/0/where/a").asText()).isEqualTo("007");
    assertThat(ratio.at("/causes/0/expected").asDouble()).isEqualTo(0.1);
    assertThat(plain.at("/causes/0/expected").asInt()).isEqualTo(600);
  }

  @Test
  void drillsDownAgainstAForecastOfEarlierRows() throws IOException {
    String file =
        file(
            rows(
                "day,shop,sales",
                40 * 6,
                i -> day(i / 6) + ",s" + i % 6 + "," + noisy(i == 35 * 6 + 2 ? 20 : 100)));

    JsonNode json = json("drill-down", file, "--at", day(35));

    assertThat(json.at("/causes/0/where")).hasToString("{\"shop\":\"s2\"}");
    assertThat(json.at("/causes/0/expected").asDouble()).isCloseTo(100, within(5.0));
    assertThat(json.at("/causes/0/trend")).hasSize(28);
    assertThat(run("drill-down", file, "--at", day(35)).out())
        .contains("at 2024-02-05", "The cause is shop = s2", "▁");
  }

  @Test
  void forecastsInEveryFormat() throws IOException {
    String file = file(rows("date,orders", 70, i -> day(i) + "," + noisy(i % 7 >= 5 ? 50 : 100)));
    Path page = home.resolve("page.html");

    JsonNode saturday = json("forecast", file, "--horizon", "7").at("/forecast/5");
    Cli.Result table = run("forecast", file, "--html", page.toString());

    assertThat(saturday.get("time").asText()).isEqualTo("2024-03-16");
    assertThat(saturday.get("expected").asDouble())
        .isCloseTo(50, within(5.0))
        .isStrictlyBetween(saturday.get("lower").asDouble(), saturday.get("upper").asDouble());
    assertThat(table.out()).startsWith("orders is expected to be").contains("█", "every 7 steps");
    assertThat(page).content().contains("Forecast of orders", "2024-03-24");
    assertThat(run("forecast", file, "--horizon", "2", "--format", "csv").out())
        .startsWith("time,expected,lower,upper\n2024-03-11,")
        .hasLineCount(3);
  }

  @Test
  void findsAnAnomalyAmongUnsortedAndRepeatedTimes() throws IOException {
    String file =
        file(
            rows("date,orders", 90, i -> day(89 - i) + "," + noisy(i == 20 ? 300 : 100))
                + day(3)
                + ",100\n");

    JsonNode json = json("anomalies", file);

    assertThat(json.get("anomalies")).hasSize(1);
    assertThat(json.at("/anomalies/0/start").asText()).isEqualTo(day(69));
    assertThat(json.at("/anomalies/0/kind").asText()).isEqualTo("spike");
    assertThat(json.get("notes").toString()).contains("several values at 1 time");
    assertThat(run("anomalies", file).out()).contains("a spike at " + day(69), "^");
  }

  @Test
  void findsAnOutlierAndKeepsItsNameText() throws IOException {
    String file =
        file(
            rows("shop,sales", 20, i -> "s" + i + "," + noisy(100))
                + "=1+1\u001b[2J<script>x,900\n");
    Path page = home.resolve("page.html");

    assertThat(json("outliers", file).at("/outliers/0/entity").asText()).startsWith("=1+1\u001b");
    assertThat(run("outliers", file, "--format", "csv").out()).contains("\n'=1+1");
    assertThat(run("outliers", file, "--html", page.toString()).out())
        .startsWith("1 of the 21 stands out")
        .doesNotContain("\u001b");
    assertThat(page).content().contains("&lt;script&gt;x").doesNotContain("<script>x");
  }

  @Test
  void combinesTheRowsOfAnEntityOnlyWhenToldHow() throws IOException {
    String file =
        file(
            rows("shop,sales,visits", 20, i -> "s" + i + "," + noisy(100) + ",1000")
                + "big,500,1000\nbig,700,500\nshut,,\nbig,n/a,900\n");

    assertUsage(run("outliers", file, "--value", "sales"), "line 23");
    Map.of("sum", 1200, "mean", 600, "last", 700)
        .forEach(
            (how, value) ->
                assertThat(
                        json("outliers", file, "--value", "sales", "--repeats", how)
                            .at("/outliers/0/actual")
                            .asInt())
                    .isEqualTo(value));
    JsonNode ratio = json("outliers", file, "--value", "sales/visits", "--repeats", "mean");
    assertThat(ratio.at("/outliers/0/actual").asDouble()).isEqualTo(0.8);
    assertThat(ratio.get("notes").toString()).contains("lines 24, 25.");
  }

  @Test
  void offersAnotherMethodWhenNothingStandsOut() throws IOException {
    String file = file("shop,actual,expected\na,95,100\nb,101,100\nc,48,50\n");

    assertThat(run("drill-down", file).err()).contains("--method adtributor");
    assertThat(json("drill-down", file, "--method", "adtributor").get("causes")).isNotEmpty();
  }

  @Test
  void explainsAFunnelInRowsOrInColumns() throws IOException {
    String byRow = file("step,actual,expected\nvisit,1000,1000\ncart,200,400\npaid,100,200\n");
    assertThat(run("funnel", byRow).out())
        .startsWith("paid is 100 against an expected 200. The rate into cart explains 100%")
        .doesNotContain("NULL", "opposite");
    String offset = file("step,actual,expected\nvisit,1200,1000\npaid,150,200\n");
    assertThat(run("funnel", offset).out()).contains("Other steps moved the opposite way.");

    String byColumn = file("month,visit,cart,paid\n2024-01,1000,400,200\n2024-02,1000,400,120\n");
    JsonNode json = json("funnel", byColumn, "--steps", "visit,cart,paid");
    assertThat(json.get("cause").asText()).isEqualTo("paid");
    assertThat(json.get("change").asInt()).isEqualTo(-80);
  }

  @Test
  void findsWhichMetricLeads() throws IOException {
    double[] ads = random.doubles(123).toArray();
    String file =
        file(
            rows(
                "day,sales,ads,fixed",
                120,
                i -> day(i) + "," + (noisy(10) + 9 * ads[i]) + "," + ads[i + 3] + ",5"));

    JsonNode json = json("correlate", file);

    assertThat(json.get("finding").asText())
        .contains("sales moves with ads, 3 steps of 1 day later");
    assertThat(json.at("/correlations/0/lag").asInt()).isEqualTo(-3);
    assertThat(json.get("notes").toString()).contains("sales and fixed were not compared");
  }

  @Test
  void asksWhereThereIsMoreThanOneChoice() throws IOException {
    String file =
        file(rows("day,shop_id,orders,revenue", 40, i -> day(i / 2) + "," + i % 2 + ",5,50"));

    assertUsage(run("forecast", file), "--value one of 'orders', 'revenue'.");
    assertUsage(run("forecast", file, "--value", "revenu"), "Did you mean 'revenue'?");
    assertUsage(run("forecast", file, "--value", "orders"), "--repeats sum");
    assertThat(
            json("forecast", file, "--value", "orders", "--repeats", "sum")
                .at("/forecast/0/expected")
                .asDouble())
        .isCloseTo(10, within(1e-6));
    assertThat(
            json("forecast", file, "--value", "revenue/orders")
                .at("/forecast/0/expected")
                .asDouble())
        .isCloseTo(10, within(1e-6));
  }

  @Test
  void warnsOfPeriodsThatAreNotWhole() throws IOException {
    String file = file(rows("day,orders", 435, i -> day(i) + ",5"));

    JsonNode json = json("forecast", file, "--step", "month", "--repeats", "sum");

    assertThat(json.get("notes").toString())
        .contains("2025-03 is not over yet", "2025-03 has 10 of the usual 31 times")
        .doesNotContain("2024-01");
  }

  @Test
  void tellsWrongUsageFromDataThatAllowsNoAnalysis() throws IOException {
    String file = file("day,orders\n2024-01-01,5\n2024-01-02,6\n");

    assertUsage(cli.run("analyze"), "subcommand");
    assertUsage(run("forecast"), "one source");
    assertUsage(run("forecast", file, "--sql", "SELECT 1"), "one source");
    assertUsage(run("forecast", file, "--role", "sales"), "--role is for --sql");
    assertUsage(run("forecast", file, "--horizon", "0"), "--horizon");
    assertUsage(run("forecast", file, "--html", file), "not a web page");
    assertUsage(run("forecast", home.resolve("none.csv").toString()), "no such file");
    Cli.Result tooShort = run("forecast", file, "--format", "json");
    assertThat(tooShort.status()).isEqualTo(1);
    assertThat(tooShort.json().at("/problem/code").asText()).isEqualTo("too_short");
  }

  @Test
  void analysesAQueryUnderThePolicy() throws IOException, SQLException {
    String db = sales();
    Path policy =
        Files.writeString(
            home.resolve("policy.yaml"),
            "version: 1\nroles: {east: {tables: {sales: {filter: \"region = 'east'\"}}}}");

    JsonNode all = json("forecast", "--db", db, "--sql", DAILY);
    JsonNode east =
        json(
            "forecast",
            "--db",
            db,
            "--sql",
            DAILY,
            "--policy",
            policy.toString(),
            "--role",
            "east");

    assertThat(all.at("/forecast/0/expected").asDouble()).isCloseTo(3.125, within(1e-6));
    assertThat(east.at("/forecast/0/expected").asDouble()).isCloseTo(1.125, within(1e-6));
    assertThat(east.get("sql").asText()).doesNotContain("east");
  }

  @Test
  void refusesATruncatedResultAndAWrite() throws SQLException {
    String db = sales();

    Cli.Result cut =
        run("forecast", "--db", db, "--sql", DAILY, "--max-rows", "10", "--format", "json");
    Cli.Result write =
        run("forecast", "--db", db, "--sql", "DELETE FROM sales", "--format", "json");

    assertThat(cut.status()).isEqualTo(1);
    assertThat(cut.json().at("/problem/code").asText()).isEqualTo("truncated");
    assertThat(write.status()).isEqualTo(1);
    assertThat(write.json().get("status").asText()).isEqualTo("refused");
  }

  @Test
  void analysesTheAnswerToAQuestion() throws SQLException {
    model.reply(DAILY);

    Cli.Result result =
        run("forecast", "--db", sales(), "--question", "How is trade going?", "--effort", "fast");

    assertThat(result.out()).startsWith("amount is expected to be 3.125");
    assertThat(result.err()).contains("FROM sales");
  }

  @Test
  void refusesAStepShorterThanTheRowsOwn() throws IOException {
    String daily = file(rows("day,orders", 40, i -> day(i) + "," + noisy(100)));
    assertUsage(run("forecast", daily, "--step", "minute"), "further apart than 1 minute");
    assertUsage(run("anomalies", daily, "--step", "hour", "--gaps", "zero"), "than 1 hour");
    assertThat(json("forecast", daily, "--step", "day").get("forecast")).isNotEmpty();

    String monthly = file(rows("month,orders", 24, i -> START.plusMonths(i) + "," + noisy(100)));
    assertUsage(run("forecast", monthly, "--step", "week"), "further apart than 1 week");

    String scattered = file(rows("day,orders", 12, i -> day(i * (i + 1)) + ",1"));
    assertThat(json("forecast", scattered, "--step", "day", "--gaps", "zero").get("forecast"))
        .hasSize(14);
  }

  @Test
  void writesExtremeFiguresWithAnExponent() throws IOException {
    assertThat(run("forecast", file(rows("day,v", 9, i -> day(i) + ",2e30"))).out())
        .startsWith("v is expected to be 2.00e+30 at");
    assertThat(run("forecast", file(rows("day,v", 9, i -> day(i) + ",2e-30"))).out())
        .startsWith("v is expected to be 2.00e-30 at");
  }

  @Test
  void keepsAPageInOneLanguageUnderAChineseColumnName() throws IOException {
    Path page = home.resolve("page.html");

    run(
        "forecast",
        file(rows("日期,销售额", 30, i -> day(i) + "," + noisy(100))),
        "--html",
        page.toString());

    assertThat(Files.readString(page))
        .contains("lang=\"en", "Forecast of 销售额")
        .doesNotContain("预测值");
  }

  private String sales() throws SQLException {
    return cli.database(
        "sales.db",
        "CREATE TABLE sales(day TEXT, region TEXT, amount REAL);"
            + rows(
                "",
                20,
                i ->
                    "INSERT INTO sales VALUES ('%1$s', 'east', 1.125), ('%1$s', 'west', 2);"
                        .formatted(day(i))));
  }

  /** Eight labels of a by six of b. The function is given 1 where a is 007. */
  private static String leaves(String header, IntFunction<String> figures) {
    return rows(
        header, 48, i -> "00" + i % 8 + ",b" + i / 8 + "," + figures.apply(i % 8 == 7 ? 1 : 0));
  }

  private static String rows(String header, int count, IntFunction<String> row) {
    return IntStream.range(0, count)
        .mapToObj(row)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  private static String day(int index) {
    return START.plusDays(index).toString();
  }

  private double noisy(double value) {
    return Math.round(value * (100 + 2 * random.nextGaussian())) / 100.0;
  }

  private String file(String text) throws IOException {
    return Files.writeString(home.resolve("data.csv"), text).toString();
  }

  private Cli.Result run(String... args) {
    return cli.run(Stream.concat(Stream.of("analyze"), Stream.of(args)).toArray(String[]::new));
  }

  private JsonNode json(String... args) {
    Cli.Result result =
        run(Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return result.json();
  }

  private static void assertUsage(Cli.Result result, String advice) {
    assertThat(result.err()).contains(advice);
    assertThat(result.status()).isEqualTo(2);
  }
}
