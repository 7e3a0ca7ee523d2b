package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryDrillDownTest {
  private static final LocalDateTime START = LocalDateTime.of(2025, 3, 3, 0, 0);
  private static final DrillDown REPEATING =
      DrillDown.standard().withForecaster(HistoryDrillDownTest::repeatLast);

  @Test
  void expectsTheWeekendDipAndFindsTheRealOne() {
    Breakdown.AdditiveBuilder table = Breakdown.additive(List.of("shop"));
    for (String shop : List.of("office", "mall", "web", "airport")) {
      double[] sales = new double[41];
      Arrays.setAll(sales, day -> shop.equals("office") && day % 7 >= 5 ? 20 : 100);
      sales[40] *= shop.equals("web") ? 0.5 : 1;
      table.add(List.of(shop), days(0, sales));
    }

    Explanation explanation = DrillDown.standard().explain(table.build());

    assertThat(explanation.causes()).hasSize(1);
    Cause cause = explanation.causes().get(0);
    assertThat(cause.where()).isEqualTo(Map.of("shop", "web"));
    assertThat(cause.expected()).isCloseTo(100, within(1.0));
    assertThat(cause.trend().orElseThrow().values()).hasSize(41).endsWith(100, 50);
    assertThat(cause.siblings()).allMatch(sibling -> sibling.trend().isPresent());
  }

  @Test
  void alignsHistoriesThatStartLateOrEndEarly() {
    Breakdown table =
        Breakdown.additive(List.of("a"))
            .add(List.of("late"), days(2, 30, 30))
            .add(List.of("gone"), days(0, 50, 50, 50))
            .add(List.of("steady"), days(0, 70, 70, 70, 70))
            .add(List.of("steady"), days(0, 1, 1, 1, 1))
            .add(List.of("unknown"), days(0, 9, 9, 9, Double.NaN))
            .build();

    Explanation explanation = REPEATING.explain(table);

    assertThat(explanation.causes()).extracting(Cause::where).containsExactly(Map.of("a", "gone"));
    TimeSeries total = explanation.total().trend().orElseThrow();
    assertThat(total.values()).containsExactly(121, 121, 151, 101);
    assertThat(total.time(0)).isEqualTo(START);
    assertThat(explanation.notes())
        .map(Note::text)
        .contains("Left out 1 row whose last value is unknown.");
  }

  @Test
  void aRatiosTrendIsTheRatioOfItsSums() {
    Breakdown.RatioBuilder table = Breakdown.ratio(List.of("a"));
    for (int leaf = 0; leaf < 4; leaf++) {
      table.add(
          List.of("" + leaf), TimeSeries.of(0, 10, leaf == 2 ? 2 : 10), TimeSeries.of(0, 100, 100));
    }

    Cause cause = REPEATING.explain(table.build()).causes().get(0);

    assertThat(cause.trend().orElseThrow().toString()).isEqualTo("3 values");
    assertThat(Arrays.toString(cause.trend().orElseThrow().values())).isEqualTo("[NaN, 0.1, 0.02]");
  }

  @Test
  void refusesHistoriesThatDoNotLineUp() {
    Breakdown.AdditiveBuilder table =
        Breakdown.additive(List.of("a"))
            .add(List.of("daily"), days(0, 1, 2, 3))
            .add(List.of("weekly"), TimeSeries.of(START, TimeStep.WEEK, 1, 2, 3));

    assertThatThrownBy(table::build).hasMessageContaining("share a step");
  }

  private static TimeSeries days(int first, double... values) {
    return TimeSeries.of(START.plusDays(first), TimeStep.DAY, values);
  }

  private static Forecast repeatLast(ForecastRequest request) {
    double[] last = {request.series().value(request.series().size() - 1)};
    return Forecast.builder(request).expected(last).interval(last, last).build();
  }
}
