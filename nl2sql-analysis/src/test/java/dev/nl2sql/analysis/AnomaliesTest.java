package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.nl2sql.analysis.Anomaly.Kind;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AnomaliesTest {
  private static final LocalDateTime MONDAY = LocalDateTime.of(2024, 1, 1, 0, 0);

  private static double usual(int day) {
    return (1000 + 2 * day) * (day % 7 > 4 ? 0.6 : 1);
  }

  private static double[] revenue(int days, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, days)
        .mapToDouble(day -> usual(day) * Math.exp(0.04 * random.nextGaussian()))
        .toArray();
  }

  private static double[] scale(double[] values, int first, int last, double factor) {
    IntStream.rangeClosed(first, last).forEach(i -> values[i] *= factor);
    return values;
  }

  private static TimeSeries daily(double... values) {
    return TimeSeries.of(MONDAY, TimeStep.DAY, values);
  }

  private static List<Anomaly> in(double... values) {
    return Anomalies.standard().in(daily(values)).anomalies();
  }

  private static List<String> spans(List<Anomaly> anomalies) {
    return anomalies.stream()
        .map(a -> a.kind() + " " + a.startIndex() + "-" + a.endIndex())
        .toList();
  }

  @Test
  void describesASpike() {
    double[] values = scale(revenue(120, 1), 80, 80, 2);
    AnomalyReport report = Anomalies.standard().in(daily(values));

    assertThat(spans(report.anomalies())).containsExactly("SPIKE 80-80");
    Anomaly spike = report.anomalies().get(0);
    assertThat(spike.start()).isEqualTo(MONDAY.plusDays(80));
    assertThat(spike.actual()).isEqualTo(values[80]).isGreaterThan(spike.upper());
    assertThat(spike.expected()).isCloseTo(usual(80), withinPercentage(6));
    assertThat(spike.direction()).isEqualTo(Direction.UP);
    assertThat(spike.severity()).isNotEqualTo(Severity.LOW);
    assertThat(spike.isOngoing()).isFalse();
    assertThat(report.expected()[20]).isNaN();
    assertThat(report.notes())
        .map(Note::text)
        .containsExactly("Learnt from the first 21 steps without checking them.");
    assertThat(
            IntStream.range(21, 120)
                .filter(i -> !(report.lower()[i] < values[i] && values[i] < report.upper()[i])))
        .containsExactly(80);
  }

  @Test
  void seasonTrendAndNoiseSeldomRaiseAlarms() {
    assertThat(IntStream.range(0, 20).map(seed -> in(revenue(200, seed)).size()).sum())
        .isLessThan(3);
  }

  @Test
  void smallCountsSeldomRaiseAlarms() {
    Random random = new Random(1);
    int alarms = 0;
    for (double mean : new double[] {0.05, 0.3, 1, 3, 10, 30}) {
      double[] counts = new double[300];
      Arrays.setAll(counts, i -> random.doubles(500).filter(u -> u < mean / 500).count());
      alarms += in(counts).size();
    }
    assertThat(alarms).isLessThan(3);
  }

  @Test
  void findsWhenAModerateDropBegan() {
    long found =
        IntStream.range(0, 20)
            .mapToObj(seed -> in(scale(revenue(60, seed), 53, 59, 0.82)))
            .filter(all -> all.size() == 1 && all.get(0).isOngoing())
            .filter(all -> Math.abs(all.get(0).startIndex() - 53) <= 1)
            .count();
    assertThat(found).isGreaterThanOrEqualTo(18);
  }

  @Test
  void aLevelShiftIsOneIncidentAndThenTheNewNormal() {
    double[] values = scale(scale(revenue(200, 2), 90, 199, 0.7), 150, 150, 1 / 0.6);
    assertThat(spans(in(values))).containsExactly("LEVEL_SHIFT 90-110", "SPIKE 150-150");
  }

  @Test
  void aHugeIncidentDoesNotHideASmallOne() {
    double[] values = scale(scale(scale(revenue(120, 3), 10, 10, 50), 60, 61, 100), 67, 67, 1.5);
    assertThat(spans(in(values))).containsExactly("SPIKE 60-61", "SPIKE 67-67");
  }

  @Test
  void zerosNeverBecomeTheNewNormal() {
    List<Anomaly> anomalies = in(scale(revenue(150, 4), 70, 149, 0));
    assertThat(spans(anomalies)).containsExactly("DROP_TO_ZERO 70-149");
    assertThat(anomalies.get(0).isOngoing()).isTrue();
  }

  @Test
  void anOutageDuringADipIsItsOwnIncident() {
    double[] values = scale(scale(revenue(120, 4), 80, 87, 0.75), 88, 89, 0);
    assertThat(spans(in(values))).containsExactly("DIP 80-87", "DROP_TO_ZERO 88-89");
  }

  @Test
  void closingDaysAreExpected() {
    double[] values = scale(revenue(140, 5), 100, 108, 0.7);
    IntStream.range(0, 20).forEach(week -> values[7 * week + 6] = 0);
    assertThat(spans(in(values))).containsExactly("DIP 100-108");
  }

  @Test
  void knowsTheHoursOfADayAndTheWeekend() {
    Random random = new Random(6);
    double[] values = new double[24 * 35];
    Arrays.setAll(
        values,
        hour ->
            usual(hour / 24)
                * Math.exp(-Math.cos(hour * Math.PI / 12) + 0.05 * random.nextGaussian()));
    // Ordinary by day, but not at night.
    values[24 * 30] *= 3;
    assertThat(
            spans(
                Anomalies.standard().in(TimeSeries.of(MONDAY, TimeStep.HOUR, values)).anomalies()))
        .containsExactly("SPIKE 720-720");
  }

  @Test
  void noticesANewPatternAmongErraticValues() {
    Random random = new Random(7);
    double[] values = new double[1500];
    Arrays.setAll(
        values, i -> random.nextDouble() < (i < 1200 ? 0.03 : 0.6) ? 100.5 : random.nextDouble());
    assertThat(Anomalies.standard().in(TimeSeries.of(MONDAY, TimeStep.MINUTE, values)).anomalies())
        .anyMatch(anomaly -> anomaly.detectedIndex() >= 1200 && anomaly.detectedIndex() < 1250);
  }

  @Test
  void missingRowsAreUnknownUnlessTheyMeanZero() {
    double[] values = revenue(100, 8);
    TimeSeries.Builder rows = TimeSeries.builder().add(MONDAY, values[0]);
    for (int day = 99; day >= 0; day--) {
      if (day < 70 || day > 72) {
        rows.add(MONDAY.plusDays(day), values[day]);
      }
    }
    AnomalyReport unknown = Anomalies.standard().in(rows.build());
    assertThat(unknown.anomalies()).isEmpty();
    assertThat(unknown.expected()[71]).isCloseTo(usual(71), withinPercentage(6));
    assertThat(spans(Anomalies.standard().in(rows.gaps(TimeSeries.Gaps.ZERO).build()).anomalies()))
        .containsExactly("DROP_TO_ZERO 70-72");
  }

  @Test
  void resumesAfterAGapLongerThanItsMemory() {
    double[] values = scale(scale(revenue(800, 8), 60, 599, Double.NaN), 750, 750, 2);
    AnomalyReport report = Anomalies.standard().in(daily(values));
    assertThat(spans(report.anomalies())).containsExactly("SPIKE 750-750");
  }

  @Test
  void constantsAreNormalUntilTheyChange() {
    for (double constant : new double[] {0, 7, -2.5, 1e15}) {
      double[] values = new double[300];
      Arrays.fill(values, constant);
      assertThat(in(values)).isEmpty();
      values[250] = 2 * Math.abs(constant) + 20;
      assertThat(spans(in(values))).containsExactly("SPIKE 250-250");
    }
  }

  @Test
  void unitsSignsAndMissingTimesDoNotMatter() {
    for (double unit : new double[] {1e-6, 1e12, -1}) {
      double[] values = scale(scale(revenue(120, 9), 80, 80, 2), 0, 119, unit);
      assertThat(Anomalies.standard().in(TimeSeries.of(values)).anomalies())
          .extracting(Anomaly::startIndex)
          .containsExactly(80);
    }
  }

  @Test
  void seesOnlyThePast() {
    double[] values = scale(scale(revenue(160, 10), 50, 57, 0.8), 100, 159, 1.4);
    List<Integer> alarms = in(values).stream().map(Anomaly::detectedIndex).toList();
    assertThat(alarms).hasSize(2);
    for (int length = 22; length < 160; length += 3) {
      int known = length;
      assertThat(in(Arrays.copyOf(values, known)).stream().map(Anomaly::detectedIndex))
          .containsExactlyElementsOf(alarms.stream().filter(alarm -> alarm < known).toList());
    }
  }

  @Test
  void laterValuesNeitherAddNorTakeBackAnAlarm() {
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      double[] values = revenue(90, seed);
      double[] factors = {0, 0.3, 0.75, 1.3, 3, Double.NaN};
      for (int day = 40; day < 85; day += 1 + random.nextInt(6)) {
        scale(values, day, day + random.nextInt(4), factors[random.nextInt(factors.length)]);
      }
      List<Integer> alarms = in(values).stream().map(Anomaly::detectedIndex).toList();
      assertThat(alarms).hasSizeGreaterThan(2);
      for (int length = 40; length < 90; length++) {
        int known = length;
        assertThat(in(Arrays.copyOf(values, known)).stream().map(Anomaly::detectedIndex))
            .as("seed %d, %d days", seed, known)
            .containsExactlyElementsOf(alarms.stream().filter(alarm -> alarm < known).toList());
      }
    }
  }

  @Test
  void leapsUpAndDownAreOneDisturbance() {
    double[] values = revenue(120, 14);
    IntStream.range(80, 86).forEach(day -> values[day] *= day % 2 == 0 ? 2 : 0.4);
    assertThat(spans(in(values))).containsExactly("UNUSUAL_PATTERN 80-85");
  }

  @Test
  void learnsASeasonThatAtFirstLookedLikeAnIncident() {
    Random random = new Random(15);
    double[] values = new double[288 * 6];
    Arrays.setAll(values, i -> (i % 288 >= 108 && i % 288 < 216 ? 80 : 20) + random.nextGaussian());
    TimeSeries series = TimeSeries.of(MONDAY, TimeStep.of(Duration.ofMinutes(5)), values);
    assertThat(Anomalies.standard().in(series).anomalies())
        .noneMatch(anomaly -> anomaly.detectedIndex() >= 2 * 288);
  }

  @Test
  void aYearEndPeakIsNoIncidentInMonthlyFigures() {
    int exact = 0;
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      double[] values = new double[48];
      Arrays.setAll(
          values,
          i ->
              (1000 + 10 * i)
                  * (i % 12 == 11 ? 1.6 : i % 12 == 10 ? 1.25 : 1)
                  * (1 + 0.03 * random.nextGaussian()));
      TimeSeries series = TimeSeries.of(MONDAY, TimeStep.MONTH, scale(values, 41, 41, 0.7));
      exact +=
          spans(Anomalies.standard().in(series).anomalies()).equals(List.of("DIP 41-41")) ? 1 : 0;
    }
    assertThat(exact).isGreaterThanOrEqualTo(8);
  }

  @Test
  void billingDaysAreLearntWithinTwoMonths() {
    for (int daysToFirst : new int[] {0, 1}) {
      double[] values = scale(revenue(300, 17), 200, 200, 2);
      IntStream.range(0, 300)
          .filter(day -> MONDAY.plusDays(day + daysToFirst).getDayOfMonth() == 1)
          .forEach(day -> values[day] *= 2);
      assertThat(in(values).stream().map(Anomaly::startIndex).filter(day -> day > 62))
          .containsExactly(200);
    }
  }

  @Test
  void aDipIsNotExcusedByALowerLevelAYearAgo() {
    double[] values = revenue(500, 18);
    values[450] = values[450 - 365];
    assertThat(spans(in(values))).containsExactly("DIP 450-450");
  }

  @Test
  void givesTheSameReportEveryTime() {
    TimeSeries series = daily(scale(revenue(200, 16), 150, 158, 0.8));
    AnomalyReport first = Anomalies.standard().in(series);
    AnomalyReport second = Anomalies.standard().in(series);
    assertThat(spans(second.anomalies())).isNotEmpty().isEqualTo(spans(first.anomalies()));
    assertThat(second.expected()).isEqualTo(first.expected());
    assertThat(second.upper()).isEqualTo(first.upper());
  }

  @Test
  void sensitivityMovesTheBand() {
    TimeSeries series = daily(revenue(60, 11));
    assertThat(
            Arrays.stream(Sensitivity.values())
                .map(s -> -Anomalies.standard().withSensitivity(s).in(series).upper()[50])
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void takesExpectedValuesFromAForecasterInFewCalls() {
    List<ForecastRequest> requests = new ArrayList<>();
    Forecaster oracle =
        request -> {
          requests.add(request);
          double[] expected = new double[request.horizon()];
          Arrays.setAll(expected, i -> usual(request.series().size() + i));
          return Forecast.builder(request)
              .expected(expected)
              .interval(
                  Arrays.stream(expected).map(v -> v * 0.92).toArray(),
                  Arrays.stream(expected).map(v -> v * 1.08).toArray())
              .build();
        };
    TimeSeries series = daily(scale(revenue(1000, 12), 500, 500, 3));

    assertThat(
            Anomalies.standard()
                .withForecaster(oracle)
                .withMetric("revenue")
                .in(series)
                .anomalies())
        .extracting(Anomaly::kind, Anomaly::startIndex, Anomaly::expected)
        .containsExactly(tuple(Kind.SPIKE, 500, usual(500)));
    assertThat(requests)
        .hasSizeLessThanOrEqualTo(50)
        .allMatch(r -> r.metric().orElse("").equals("revenue"));
    assertThat(requests.get(requests.size() - 1).series().value(500)).isEqualTo(usual(500));
  }

  @Test
  void worksWithTheStandardForecaster() {
    TimeSeries series = daily(scale(revenue(90, 13), 70, 70, 0.3));
    assertThat(
            spans(
                Anomalies.standard().withForecaster(Forecaster.standard()).in(series).anomalies()))
        .contains("DIP 70-70");
  }

  @Test
  void saysWhyASeriesIsRefused() {
    assertThatThrownBy(() -> in(revenue(21, 1)))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("at least 22 known values, but it has 21");
    assertThatThrownBy(() -> in(scale(revenue(30, 1), 5, 5, 1e200)))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("beyond the limit");
  }
}
