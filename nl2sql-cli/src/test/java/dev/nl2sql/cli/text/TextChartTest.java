package dev.nl2sql.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextChartTest {
  @Test
  void barsLineUpAfterWideCharactersAndAroundZero() {
    Chart chart =
        Chart.of(
            "k", List.of("华东", "west", "x", "y"), ChartSeries.of("n", 8, -2, 0.001, Double.NaN));

    assertThat(TextChart.lines(chart.withHighlights(List.of("west")), 25))
        .containsExactly(
            "n", "华东      8   ████████", "west     -2 ▒▒ *", "x     0.001   ▏", "y      NULL");
  }

  @Test
  void labelsArePrintableAndClipped() {
    Chart chart =
        Chart.of("k", List.of("\033[2J\n", "很长".repeat(40)), ChartSeries.of("\007", 1, 2));

    assertThat(TextChart.lines(chart, 60))
        .allSatisfy(line -> assertThat(TextTable.width(line)).isLessThanOrEqualTo(60))
        .allSatisfy(line -> assertThat(line).doesNotContainPattern("\\p{Cntrl}"))
        .anySatisfy(line -> assertThat(line).startsWith("\\u001b[2J\\n"));
  }

  @Test
  void aSparklineShowsGapsAndKeepsASpikeWhenSqueezed() {
    double[] year = new double[365];
    year[200] = 9;

    assertThat(TextChart.lines(days(0, 7, Double.NaN, 3), 80).get(0))
        .isEqualTo("n  ▁▁▁███   ▄▄▄  0 … 7");
    assertThat(TextChart.lines(days(year), 40).get(0)).containsOnlyOnce("█").hasSizeLessThan(41);
  }

  private static Chart days(double... values) {
    List<String> days =
        IntStream.range(0, values.length)
            .mapToObj(i -> LocalDate.of(2025, 1, 1).plusDays(i).toString())
            .toList();
    return Chart.of("day", days, ChartSeries.of("n", values));
  }
}
