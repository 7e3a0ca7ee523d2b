package dev.nl2sql.assistant.chart;

import static dev.nl2sql.assistant.chart.ChartType.BAR;
import static dev.nl2sql.assistant.chart.ChartType.LINE;
import static dev.nl2sql.assistant.chart.ChartType.PIE;
import static dev.nl2sql.assistant.chart.Samples.DAY;
import static dev.nl2sql.assistant.chart.Samples.regions;
import static dev.nl2sql.assistant.chart.Samples.result;
import static dev.nl2sql.assistant.chart.Samples.row;
import static dev.nl2sql.assistant.chart.Samples.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Reasons;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChartOutputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "H2", "DUCKDB"})
  void eachEnginesDatesAreTheSameInstants(TestEngine engine) throws IOException {
    try (TestDatabase database = sales(engine);
        Nl2Sql nl2sql = Nl2Sql.builder().environment(Map.of()).jdbcUrl(database.url()).build()) {
      Answer answer =
          nl2sql.run("SELECT sold_on, SUM(amount) AS total FROM sales GROUP BY sold_on");
      Chart chart = Chart.of(answer.result().orElseThrow()).as(LINE);

      assertThat(chart.grafanaPanelType()).isEqualTo("timeseries");
      assertThat(frame(chart).at("/data/values"))
          .hasToString("[[1740787200000,1740873600000],[731,852]]");
      assertThat(frame(chart).at("/schema/fields/0/type").asText()).isEqualTo("time");
    }
  }

  @Test
  void theModelSeesNoValueAndChoosesOnlyWhatFits() {
    ScriptedModel model =
        ScriptedModel.replying("{\"type\": \"pie\"}", "{\"type\": \"line\"}", "Hmm.")
            .thenFail(new ModelException(ModelException.Kind.UNAVAILABLE, "down"));
    try (TestDatabase database = sales(TestEngine.SQLITE);
        Nl2Sql nl2sql =
            Nl2Sql.builder().environment(Map.of()).jdbcUrl(database.url()).model(model).build()) {
      Chart chart =
          Chart.of(
              nl2sql.run("SELECT region, amount FROM sales").result().orElseThrow(),
              "Sales by region");

      assertThat(Stream.generate(() -> chart.chosenByModel(nl2sql).type()).limit(4))
          .containsExactly(PIE, BAR, BAR, BAR);
      assertThat(model.requests().get(0).messages().stream().map(Message::text).collect(joining()))
          .contains("Sales by region", "amount: measure", "bar, pie, table")
          .doesNotContain("Tyrol", "731");
    }
  }

  private static TestDatabase sales(TestEngine engine) {
    return engine
        .create()
        .execute(
            "CREATE TABLE sales(sold_on DATE, region VARCHAR(9), amount INT)",
            "INSERT INTO sales VALUES ('2025-03-02', 'Tyrol', 852), ('2025-03-01', 'Vienna', 731)");
  }

  @Test
  void measuresOfDifferentScaleGetTheirOwnPanels() throws IOException {
    Chart chart =
        Chart.of(
            rows("day|revenue|orders|cost", 5, i -> row(DAY.plusDays(i), 9_000L, 12L, 7_000L)));
    JsonNode panels = Json.mapper().readTree(chart.toVegaLite().orElseThrow()).path("vconcat");

    assertThat(panels).hasSize(2);
    assertThat(panels.at("/0/data/values").findValuesAsText("series"))
        .containsOnly("revenue", "cost");
  }

  @Test
  void grafanaGetsAFrameThatSuitsThePanel() throws IOException {
    Chart regions = Chart.of(result("region|n", "east", 4L, "west", null, "north", 1.5));
    Chart table = Chart.of(result("id|paid|at", Long.MAX_VALUE, true, "2025-03-01T08:00+08:00"));

    assertThat(frame(regions).at("/data/values"))
        .hasToString("[[\"east\",\"west\",\"north\"],[4,null,1.5]]");
    assertThat(regions.as(PIE).grafanaPanelType()).isEqualTo("piechart");
    assertThat(frame(regions.as(PIE)).findValuesAsText("name"))
        .containsExactly("east", "west", "north");
    assertThat(frame(table).at("/data/values"))
        .hasToString("[[\"9223372036854775807\"],[true],[1740787200000]]");
    assertThat(frame(table).findValuesAsText("frame"))
        .containsExactly("string", "bool", "time.Time");
  }

  private static JsonNode frame(Chart chart) throws IOException {
    return Json.mapper().readTree(chart.toGrafanaFrame());
  }

  @Test
  void aPageHasTheAnswerInTheAskersLanguageWithoutThePermissions() {
    Answer answer =
        Answer.builder(Answer.Status.ANSWERED)
            .result(regions())
            .sql("SELECT 1 < 2")
            .executedSql("tenant = 7")
            .reasons(Reasons.none().withCaveats(List.of("不含退款")))
            .build();

    assertThat(HtmlPage.of("各地区的销售额", answer).toHtml())
        .containsSubsequence(
            "lang=\"zh-CN\"", "<h1>各地区的销售额", "请注意", "不含退款", "饼图", "1284300.5", "SELECT 1 &lt; 2")
        .doesNotContain("tenant = 7");
  }

  @Test
  void theScriptForPagesOfYourOwnIsTheOneThatAPageEmbeds() {
    String html =
        HtmlPage.builder("")
            .chart(Chart.of("region", List.of("east", "west"), ChartSeries.of("orders", 2, 1)))
            .build()
            .toHtml();

    assertThat(HtmlPage.chartScript()).contains("expressionInterpreter");
    assertThat(html.contains("<script>" + HtmlPage.chartScript())).isTrue();
  }

  @Test
  void aPageWithNothingToDrawHasNoScript() {
    String html =
        HtmlPage.builder("")
            .chart(Chart.of(rows("name", 5_001, i -> row("n" + i))))
            .build()
            .toHtml();

    assertThat(html)
        .contains("The first 5,000 of 5,001 rows", "script-src 'none'")
        .doesNotContain("<script");
  }

  @Test
  void savingReplacesAFileThroughItsLinkAndLeavesAFolderAlone() throws IOException {
    HtmlPage page = HtmlPage.builder("half a pair: \ud83d").build();
    Path file = Files.writeString(folder.resolve("old.html"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.html"), file);
    Path inner = Files.createDirectory(folder.resolve("inner"));

    page.writeTo(link);

    assertThat(file).content(StandardCharsets.UTF_8).contains("half a pair");
    assertThat(link).isSymbolicLink();
    assertThatThrownBy(() -> page.writeTo(inner)).isInstanceOf(IOException.class);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.html", "link.html", "inner");
  }
}
