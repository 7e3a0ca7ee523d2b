package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {
  private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final double[] WEEK = {1.1, 1.2, 1.15, 1.1, 1.05, 0.7, 0.6};

  private final Forecaster forecaster = Forecaster.standard();
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(doubles = {1, -1, 1e90, 1e-300})
  void continuesTrendAndWeekAtAnyMagnitude(double unit) {
    TimeSeries series = daily(120, t -> unit * (sales(t) + 10 * random.nextGaussian()));

    Forecast forecast = forecaster.forecast(series, 14);

    assertThat(forecast.seasonalPeriods()).containsExactly(7);
    assertThat(forecast.times().get(0)).isEqualTo(START.plusDays(120));
    assertFollows(forecast, h -> unit * sales(120 + h), 0.03);
    assertThat(forecaster.forecast(series, 14).upper()).isEqualTo(forecast.upper());
  }

  @Test
  void findsSeveralSeasonsWithoutTimes() {
    IntToDoubleFunction load = t -> 100 * (2 + Math.sin(2 * Math.PI * t / 24)) * WEEK[t / 24 % 7];
    double[] values = values(840, t -> load.applyAsDouble(t) + random.nextGaussian());

    Forecast forecast = forecaster.forecast(TimeSeries.of(values), 48);

    assertThat(forecast.seasonalPeriods()).contains(24, 168);
    assertThat(forecast.times()).isEmpty();
    assertFollows(forecast, h -> load.applyAsDouble(840 + h), 0.06);
  }

  @Test
  void outliersAndGapsLeaveNoTrace() {
    double[] values = values(120, t -> sales(t) + 10 * random.nextGaussian());
    values[100] = 1e6;
    values[113] = 0;
    Arrays.fill(values, 70, 80, Double.NaN);
    values[0] = Double.NaN;
    values[119] = Double.NaN;

    Forecast forecast = forecaster.forecast(TimeSeries.of(START, TimeStep.DAY, values), 7);

    assertFollows(forecast, h -> sales(120 + h), 0.03);
    assertThat(forecast.upper()[0] - forecast.lower()[0]).isLessThan(120);
    assertThat(forecast.notes()).map(Note::text).anyMatch(note -> note.contains("outliers"));
  }

  @Test
  void warnsWhenMostOfTheHistoryWasFilledIn() {
    TimeSeries sparse = daily(200, t -> t % 5 == 4 ? 1 + random.nextInt(9) : Double.NaN);

    assertThat(forecaster.forecast(sparse, 2).notes())
        .map(Note::text)
        .anyMatch(n -> n.contains("too narrow"));
  }

  @Test
  void steadyGrowthHasNoOutliers() {
    Forecast forecast = forecaster.forecast(daily(120, t -> Math.pow(1.02, t)), 6);

    assertFollows(forecast, h -> Math.pow(1.02, 120 + h), 0.01);
    assertThat(forecast.notes()).isEmpty();
  }

  @Test
  void twoLoneEventsAreNoSeason() {
    assertThat(
            forecaster.forecast(daily(365, t -> t == 20 || t == 100 ? 5 : 0), 7).seasonalPeriods())
        .isEmpty();
  }

  @Test
  void aDayThatIsAlwaysClosedStaysAtZero() {
    IntToDoubleFunction shop = t -> t % 7 == 6 ? 0 : sales(t);
    TimeSeries series = daily(45, t -> shop.applyAsDouble(t) * (1 + 0.03 * random.nextGaussian()));

    assertFollows(forecaster.forecast(series, 14), h -> shop.applyAsDouble(45 + h), 0.08);
  }

  @Test
  void zerosBeforeALaunchAreLeftOut() {
    TimeSeries series = daily(200, t -> t < 150 ? 0 : sales(t) + 10 * random.nextGaussian());

    Forecast forecast = forecaster.forecast(series, 7);

    assertFollows(forecast, h -> sales(200 + h), 0.03);
    assertThat(forecast.upper()[6] - forecast.lower()[6]).isLessThan(150);
    assertThat(forecast.notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("150 steps at the start");
  }

  @Test
  void zerosAmongRareEventsAreKept() {
    assertThat(forecaster.forecast(daily(300, t -> t % 15 == 14 ? 3 : 0), 7).notes()).isEmpty();
  }

  @Test
  void saysWhenItTakesTheLatestValuesForPassing() {
    TimeSeries series = daily(70, t -> sales(t) * (t < 68 ? 1 : 0.5) + 10 * random.nextGaussian());

    Forecast forecast = forecaster.forecast(series, 7);

    assertFollows(forecast, h -> sales(70 + h), 0.03);
    assertThat(forecast.notes())
        .map(Note::text)
        .anyMatch(note -> note.contains("assumes a return to normal"));
  }

  @Test
  void unsortedAndRepeatedRowsForecastLikeCleanOnes() {
    TimeSeries clean = daily(42, t -> Math.rint(sales(t) + 10 * random.nextGaussian()));
    List<Integer> rows = new ArrayList<>(IntStream.range(0, 60).mapToObj(i -> i % 42).toList());
    Collections.shuffle(rows, random);
    TimeSeries.Builder messy = TimeSeries.builder();
    rows.forEach(row -> messy.add(clean.time(row), clean.value(row)));

    Forecast forecast = forecaster.forecast(messy.build(), 7);

    assertFollows(forecast, h -> sales(42 + h), 0.03);
    assertThat(forecast.expected()).isEqualTo(forecaster.forecast(clean, 7).expected());
    assertThat(forecast.times().get(0)).isEqualTo(START.plusDays(42));
  }

  @Test
  void followsALevelThatHasShifted() {
    TimeSeries series =
        daily(120, t -> sales(t) * (t < 100 ? 1 : 0.6) + 10 * random.nextGaussian());

    assertFollows(forecaster.forecast(series, 7), h -> 0.6 * sales(120 + h), 0.1);
  }

  @ParameterizedTest
  @CsvSource({"0.95,0,0.92,0.99", "0.8,0,0.75,0.88", "0.95,20,0.9,0.99"})
  void intervalsHoldTheirShare(double level, double wander, double least, double most) {
    int held = 0;
    for (int trial = 0; trial < 100; trial++) {
      double[] walk = values(107, t -> wander * random.nextGaussian());
      Arrays.parallelPrefix(walk, Double::sum);
      TimeSeries all = daily(107, t -> sales(t) + walk[t] + 20 * random.nextGaussian());
      Forecast forecast =
          forecaster.forecast(ForecastRequest.of(all.slice(0, 100), 7).withLevel(level));
      for (int h = 0; h < 7; h++) {
        held +=
            forecast.lower()[h] <= all.value(100 + h) && all.value(100 + h) <= forecast.upper()[h]
                ? 1
                : 0;
      }
    }
    assertThat(held / 700.0).isBetween(least, most);
  }

  @Test
  void anyShortAndPatchyCountsGetAForecastThatIsNotNegative() {
    for (int trial = 0; trial < 300; trial++) {
      double gaps = random.nextDouble() * 0.7;
      int largest = 1 + random.nextInt(4);
      TimeSeries series =
          daily(
              4 + random.nextInt(40),
              t -> random.nextDouble() < gaps ? Double.NaN : random.nextInt(largest));
      ForecastRequest request = ForecastRequest.of(series, 1 + random.nextInt(30));
      if (series.knownCount() >= 4) {
        Forecast forecast =
            forecaster.forecast(
                trial % 3 == 0 ? request.withSeasonalPeriods(List.of(2, 7)) : request);
        assertThat(Arrays.stream(forecast.lower()).min().orElseThrow()).isNotNegative();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 42, -0.1})
  void aConstantStaysAndSaysSo(double value) {
    Forecast forecast = forecaster.forecast(daily(30, t -> value), 3);

    assertFollows(forecast, h -> value, 1e-12);
    assertThat(forecast.seasonalPeriods()).isEmpty();
    assertThat(forecast.notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("never changed");
  }

  @Test
  void takesStatedPeriodsThatTheHistoryCanHold() {
    ForecastRequest request =
        ForecastRequest.of(daily(60, ForecasterTest::sales), 7)
            .withSeasonalPeriods(List.of(365, 7));

    Forecast forecast = forecaster.forecast(request);

    assertThat(forecast.seasonalPeriods()).containsExactly(7);
    assertThat(forecast.notes())
        .map(Note::text)
        .contains("The history is too short for a season of 365 steps.");
  }

  @Test
  void refusesWithAReason() {
    TimeSeries three = TimeSeries.of(1, 2, Double.NaN, 3);

    assertThatThrownBy(() -> forecaster.forecast(three, 1))
        .isInstanceOfSatisfying(
            AnalysisException.class, e -> assertThat(e.reason()).isEqualTo(Reason.TOO_SHORT));
    assertThatThrownBy(() -> forecaster.forecast(three, 10_001)).hasMessageContaining("1 to 10000");
    assertThatThrownBy(() -> ForecastRequest.of(three, 1).withLevel(95))
        .hasMessageContaining("0.95");
  }

  @Test
  void anImplementationCannotReturnNonsense() {
    Forecast.Builder builder =
        Forecast.builder(ForecastRequest.of(TimeSeries.of(1), 1))
            .interval(new double[] {0}, new double[] {2});

    assertThatThrownBy(() -> builder.expected(1, 1).build()).hasMessageContaining("horizon is 1");
    assertThatThrownBy(() -> builder.expected(Double.NaN).build()).hasMessageContaining("finite");
    assertThatThrownBy(() -> builder.expected(3).build()).hasMessageContaining("outside");
  }

  private static void assertFollows(Forecast forecast, IntToDoubleFunction truth, double share) {
    for (int h = 0; h < forecast.horizon(); h++) {
      double value = truth.applyAsDouble(h);
      assertThat(Math.abs(forecast.expected()[h] - value))
          .isLessThanOrEqualTo(share * Math.abs(value));
    }
  }

  private static double sales(int day) {
    return (1000 + 2 * day) * WEEK[day % 7];
  }

  private static TimeSeries daily(int size, IntToDoubleFunction value) {
    return TimeSeries.of(START, TimeStep.DAY, values(size, value));
  }

  private static double[] values(int size, IntToDoubleFunction value) {
    return IntStream.range(0, size).mapToDouble(value).toArray();
  }
}
