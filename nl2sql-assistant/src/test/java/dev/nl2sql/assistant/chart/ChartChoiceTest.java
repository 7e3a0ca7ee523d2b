package dev.nl2sql.assistant.chart;

import static dev.nl2sql.assistant.chart.ChartType.BAR;
import static dev.nl2sql.assistant.chart.ChartType.FIGURE;
import static dev.nl2sql.assistant.chart.ChartType.HEAT_MAP;
import static dev.nl2sql.assistant.chart.ChartType.LINE;
import static dev.nl2sql.assistant.chart.ChartType.PIE;
import static dev.nl2sql.assistant.chart.ChartType.SCATTER;
import static dev.nl2sql.assistant.chart.ChartType.TABLE;
import static dev.nl2sql.assistant.chart.Samples.DAY;
import static dev.nl2sql.assistant.chart.Samples.anomalies;
import static dev.nl2sql.assistant.chart.Samples.crossed;
import static dev.nl2sql.assistant.chart.Samples.forecast;
import static dev.nl2sql.assistant.chart.Samples.regions;
import static dev.nl2sql.assistant.chart.Samples.result;
import static dev.nl2sql.assistant.chart.Samples.row;
import static dev.nl2sql.assistant.chart.Samples.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.QueryResult;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.TimeSeries;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChartChoiceTest {
  @Test
  void aSingleRowIsAFigure() {
    assertThat(types(result("count(*)", 2024L))).containsExactly(FIGURE, TABLE);
    assertThat(types(result("this_year|last_year", 2010L, 1990L)))
        .containsExactly(FIGURE, BAR, TABLE);
    assertThat(Chart.of(result("name|total", "Ann", 5L)).labels()).containsExactly("Ann");
  }

  @Test
  void whatHasNoMeasureIsATable() {
    assertThat(types(result("name|total"))).containsExactly(TABLE);
    assertThat(types(result("name|total", "a", null, "b", Double.NaN))).containsExactly(TABLE);
    assertThat(types(result("name|customerId|year", "a", 1L, 1999L, "b", 2L, 2001L)))
        .containsExactly(TABLE);
    assertThat(types(result("姓名|客户编号|年份", "a", 1L, 1999L, "b", 2L, 2001L))).containsExactly(TABLE);
    assertThat(Chart.of(result("n|b", 1L, new byte[] {1}, 2L, List.of())).toVegaLite()).isEmpty();
  }

  @Test
  void rowsThatRepeatAreNotAddedUp() {
    assertThat(types(result("region|amount", "east", 1L, "east", 2L, "west", 3L)))
        .containsExactly(TABLE);
  }

  @Test
  void aListingIsATable() {
    QueryResult orders =
        rows(
            "id|customer_id|status|day|amount",
            9,
            i -> row((long) i, i % 3L, "s" + i % 2, DAY.plusDays(i), 5L * i));
    assertThat(Chart.of(orders).type()).isEqualTo(TABLE);
  }

  @Test
  void timesAndPeriodsMakeALineInTheirOwnOrder() {
    assertLine(
        "d",
        List.of("2025-01", "2025-02", "2025-03", "2025-04"),
        "2025-04",
        "2025-01",
        "2025-03",
        "2025-02");
    assertLine(
        "月份",
        List.of("2024-09", "2024-10", "2024-11", "2024-12"),
        "2024年10月",
        "2024年9月",
        "2024年11月",
        "2024年12月");
    assertLine(
        "dt",
        List.of("2025-01-30", "2025-01-31", "2025-02-01", "2025-02-02"),
        20250130L,
        20250131L,
        20250201L,
        20250202L);
    assertLine(
        "week",
        List.of("2025-01", "2025-02", "2025-13", "2025-14"),
        "2025-13",
        "2025-01",
        "2025-02",
        "2025-14");
    assertLine(
        "q",
        List.of("2024-Q3", "2024-Q4", "2025-Q1", "2025-Q2"),
        "2025-Q1",
        "2024-Q4",
        "2024-Q3",
        "2025-Q2");
    assertLine("date_part", List.of("2020", "2021", "2022", "2023"), 2020.0, 2021.0, 2023.0);
    assertLine("m", List.of("Jan", "Feb", "Mar", "Apr"), "Apr", "Feb", "Jan", "Mar");
    assertLine("hour", List.of("8", "9", "10", "11"), "08", "09", "10", "11");
  }

  private static void assertLine(String name, List<String> labels, Object... values) {
    Chart chart = Chart.of(rows(name + "|n", values.length, i -> row(values[i], 7L + i)));
    assertThat(chart.type()).as(name).isEqualTo(LINE);
    assertThat(chart.labels()).isEqualTo(labels);
  }

  @Test
  void aYearAndAMonthAreOneAxis() {
    Chart chart =
        Chart.of(rows("year|month|n", 4, i -> row(2024L + i / 2, (i + 10L) % 12 + 1, 1L)));
    assertThat(chart.labels()).containsExactly("2024-11", "2024-12", "2025-01", "2025-02");
  }

  @Test
  void fewPeriodsAndCountedStepsAreBars() {
    assertThat(Chart.of(result("year|n", 2024L, 5L, 2025L, 6L)).type()).isEqualTo(BAR);
    assertThat(Chart.of(rows("rating|count(*)", 5, i -> row(i + 1L, 9L * i))).type())
        .isEqualTo(BAR);
  }

  @Test
  void anIdNamesABarOnlyWhereTheNameDoesNot() {
    assertThat(Chart.of(result("id|name|count(order_id)", 1L, "Ann", 5L, 2L, "Bo", 6L)).labels())
        .containsExactly("Ann", "Bo");
    assertThat(Chart.of(result("id|name|n", 1L, "Ann", 5L, 2L, "Ann", 6L, 3L, "Bo", 1L)).labels())
        .containsExactly("1 · Ann", "2 · Ann", "3 · Bo");
  }

  @Test
  void theQuestionChoosesAmongWhatFits() {
    assertThat(types(regions())).containsExactly(BAR, PIE, TABLE);
    assertThat(Chart.of(regions(), "Share of sales by region").type()).isEqualTo(PIE);
    assertThat(Chart.of(regions(), "各地区销售额占比").type()).isEqualTo(PIE);
    assertThat(Chart.of(regions(), "用柱状图显示各地区销售额占比").type()).isEqualTo(BAR);
    assertThat(Chart.of(regions(), "Sales by region as a line chart").type()).isEqualTo(BAR);
    assertThatThrownBy(() -> Chart.of(regions()).as(LINE))
        .hasMessageContaining("[BAR, PIE, TABLE]");
  }

  @Test
  void aPieIsOnlyOfTheWholeOfAnAmount() {
    assertThat(types(result("k|profit", "a", 5L, "b", -1L))).doesNotContain(PIE);
    assertThat(types(result("k|n", "a", 0L, "b", 0L))).doesNotContain(PIE);
    assertThat(types(result("k|refund_rate", "a", 0.4, "b", 0.6))).doesNotContain(PIE);
    assertThat(types(result("k|平均金额", "a", 4L, "b", 6L))).doesNotContain(PIE);
    assertThat(types(result("k|n", "a", 4L, "b", 6L, null, 10L))).doesNotContain(PIE);
    assertThat(types(regions().withTruncated(true))).doesNotContain(PIE);
    assertThat(Chart.of(regions(), "销售额前五的地区").alternatives()).doesNotContain(PIE);
    assertThat(types(result("k|share", "a", 0.4, "b", 0.3))).doesNotContain(PIE);
    assertThat(types(result("k|share", "a", 0.4, "b", 0.6))).contains(PIE);
  }

  @Test
  void manyCategoriesAreCutWithANote() {
    Chart ranking = Chart.of(rows("name|n", 40, i -> row("c" + i, (long) i)));
    Chart unsorted = Chart.of(rows("name|n", 200, i -> row("c" + i, i * 7L % 200)));

    assertThat(ranking.labels()).hasSize(30).startsWith("c0");
    assertThat(ranking.notes()).containsExactly("The chart shows the first 30 of 40.");
    assertThat(unsorted.type()).isEqualTo(TABLE);
    assertThat(unsorted.as(BAR).series().get(0).values().get(0)).isEqualTo(199L);
    assertThat(unsorted.as(BAR).withLanguage(Locale.CHINA).notes())
        .containsExactly("图中显示最大的 30 项，共 200 项。");
  }

  @Test
  void aSecondDimensionMakesSeriesOrAHeatMap() {
    assertThat(types(crossed(6, 3))).containsExactly(LINE, BAR, HEAT_MAP, TABLE);
    assertThat(Chart.of(crossed(6, 12)).type()).isEqualTo(HEAT_MAP);
    assertThat(Chart.of(crossed(6, 12)).as(LINE).series()).hasSize(8);
  }

  @Test
  void twoMeasuresScatter() {
    QueryResult products =
        rows("name|price|sold", 9, i -> row("p" + i, 1.5 * i, i == 0 ? null : 50L - i));
    Chart chart = Chart.of(products, "价格和销量有什么关系？");

    assertThat(chart.type()).isEqualTo(SCATTER);
    assertThat(chart.labels()).hasSize(8);
    assertThat(chart.notes()).containsExactly("缺少数值的 1 行未显示。");
    assertThat(Chart.of(rows("height|weight", 9, i -> row(1.5 + i, 50L))).type())
        .isEqualTo(SCATTER);
  }

  @Test
  void nullsAreGapsOrNamed() {
    Chart days = Chart.of(result("day|n", DAY, 1L, null, 2L, DAY.plusDays(1), null));

    assertThat(days.series().get(0).values()).containsExactly(1L, null);
    assertThat(days.notes()).containsExactly("Rows with no day are left out: 1.");
    assertThat(Chart.of(result("k|n", null, 1L, "(none)", 2L, "", 3L)).labels())
        .containsExactly("(none)", "(none) (2)", "(blank)");
  }

  @Test
  void plainNumbersKeepTheirOrderAndHighlights() {
    Chart chart =
        Chart.of("step", List.of("view", "cart", "pay"), ChartSeries.of("users", 9, 4, 1))
            .withHighlights(List.of("pay", "other"));

    assertThat(chart.type()).isEqualTo(BAR);
    assertThat(chart.labels()).containsExactly("view", "cart", "pay");
    assertThat(chart.highlights()).containsExactly("pay");
    assertThat(Chart.of("k", List.of(), ChartSeries.of("n")).type()).isEqualTo(TABLE);
    assertThatThrownBy(() -> Chart.of("k", List.of("a"), ChartSeries.of("n", 1, 2)))
        .hasMessage("n has 2 values for 1 labels");
  }

  @Test
  void aForecastFollowsItsHistoryAndAnomaliesAreMarked() {
    Chart forecast = forecast();

    assertThat(forecast.labels()).hasSize(134).endsWith(DAY.plusDays(163).toString());
    assertThat(forecast.series().get(0).values().indexOf(null)).isEqualTo(120);
    assertThat(forecast.series().get(1).values().lastIndexOf(null)).isEqualTo(119);
    assertThat(anomalies().highlights()).containsExactly("2025-04-10", "2025-04-11");
  }

  @Test
  void aVeryLongReportKeepsItsEnd() {
    double[] zeros = new double[25_002];
    TimeSeries series = TimeSeries.of(zeros);
    Anomaly early = Anomaly.builder(series, Anomaly.Kind.DIP, 0, 2).expected(0, 0, 0).build();
    Chart chart = Chart.of("n", AnomalyReport.of(series, List.of(early), zeros, zeros, zeros));

    assertThat(chart.highlights()).containsExactly("3");
    assertThat(chart.notes())
        .containsExactly("Only the last 25,000 of 25,002 past values are shown.");
  }

  @Test
  void anyMixOfValuesGivesEveryTypeThatItOffers() {
    Random random = new Random(8);
    String[] names = {"", "year", "month", "id", "n", "rate", "name", "week", "day", "quarter"};
    Object[][] kinds = {
      {0L, 1L, 2L, 12L, -3L},
      {2023L, 2024L, 2025L},
      {"a", "b", "", " ", "2025-02-30"},
      {DAY, DAY.plusDays(1), DAY.atTime(9, 0), "2025-03-09T10:00+08:00"},
      {LocalDate.MAX, DAY},
      {Double.NaN, Double.MAX_VALUE, -Double.MAX_VALUE, Double.MIN_VALUE, 0.5},
      {true, 1L, "Mar"},
      {Long.MAX_VALUE, Long.MIN_VALUE, 0L, new BigDecimal("1e400")}
    };
    Set<ChartType> seen = EnumSet.noneOf(ChartType.class);
    for (int trial = 0; trial < 1_500; trial++) {
      int[] columns = random.ints(1 + random.nextInt(4), 0, kinds.length).toArray();
      String header =
          random
              .ints(columns.length, 0, names.length)
              .mapToObj(i -> names[i])
              .collect(joining("|"));
      Chart chart =
          Chart.of(
              rows(
                  header,
                  random.nextInt(6),
                  i ->
                      IntStream.of(columns)
                          .mapToObj(
                              k ->
                                  random.nextInt(9) == 0
                                      ? null
                                      : kinds[k][random.nextInt(kinds[k].length)])
                          .toArray()));
      for (ChartType type : types(chart.data())) {
        seen.add(type);
        assertThat(chart.as(type).toVegaLite().isPresent()).isEqualTo(type != TABLE);
        assertThat(chart.as(type).toGrafanaFrame()).startsWith("{\"schema\"");
        assertThat(chart.as(type).labels()).doesNotHaveDuplicates();
      }
    }
    assertThat(seen).containsExactly(ChartType.values());
  }

  private static List<ChartType> types(QueryResult result) {
    Chart chart = Chart.of(result);
    return Stream.concat(Stream.of(chart.type()), chart.alternatives().stream()).toList();
  }
}
