package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrelationsTest {
  private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final double[] WEEK = {1.1, 1.2, 1.15, 1.1, 1.05, 0.7, 0.6};

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"20,0", "60,0", "60,1", "365,0", "365,0.8", "365,1", "800,0.5"})
  void metricsThatShareOnlyGrowthAndSeasonsSeldomCorrelate(int days, double memory) {
    Correlations correlations = Correlations.standard().withSignificance(0.05);
    long significant =
        IntStream.range(0, 200)
            .mapToObj(
                i -> correlations.between(metric(noise(days, memory)), metric(noise(days, memory))))
            .filter(Correlation::isSignificant)
            .count();

    assertThat(significant).isLessThanOrEqualTo(18);
  }

  @ParameterizedTest
  @CsvSource({"3,1,0", "0,-1,0", "7,1,0.9", "1,-1,1"})
  void findsTheLagAndItsSign(int lag, int sign, double memory) {
    double[] cause = noise(200, memory);
    double[] effect = noise(200, memory);
    Arrays.setAll(effect, t -> 0.7 * effect[t] + (t < lag ? 0 : sign * cause[t - lag]));

    Correlation found = Correlations.standard().between(metric(cause), metric(effect));

    assertThat(found.isSignificant()).isTrue();
    assertThat(found.lag()).isEqualTo(lag);
    assertThat(sign * found.coefficient()).isBetween(0.5, 0.95);
    assertThat(found.seasonalPeriods()).containsExactly(7);
    assertThat(found.byLag()).hasSize(29);
    assertThat(Correlations.standard().between(metric(effect), metric(cause)).lag())
        .isEqualTo(-lag);
  }

  @Test
  void linesUpByTimeAndSkipsGaps() {
    TimeSeries whole = metric(noise(150, 0));
    double[] values = whole.values();
    Arrays.setAll(values, t -> t % 11 == 0 ? Double.NaN : values[t] * 1e90);

    Correlation found =
        Correlations.standard()
            .between(whole.slice(0, 120), whole.withValues(values).slice(30, 150));

    assertThat(found.lag()).isZero();
    assertThat(found.pairs()).isEqualTo(82);
    assertThat(found.coefficient()).isGreaterThan(0.85);
    assertThat(found.notes())
        .map(Note::text)
        .contains("Compared the 90 steps that the series share.");
  }

  @Test
  void oneSharedSpikeIsNoCorrelation() {
    double[] a = noise(120, 0);
    double[] b = noise(120, 0);
    a[60] = 1000;
    b[60] = 1000;

    assertThat(Correlations.standard().between(metric(a), metric(b)).isSignificant()).isFalse();
  }

  @Test
  void zerosBeforeALaunchAndAfterAnEndAreNoCorrelation() {
    TimeSeries first = metric(noise(200, 0));
    double[] a = first.values();
    double[] b = metric(noise(200, 0)).values();
    Arrays.fill(a, 0, 70, 0);
    Arrays.fill(b, 0, 70, 0);
    Arrays.fill(b, 180, 200, 0);

    Correlation found = Correlations.standard().between(first.withValues(a), first.withValues(b));

    assertThat(found.isSignificant()).isFalse();
    assertThat(found.notes())
        .map(Note::text)
        .contains("Compared the 110 steps in which both series were running.");
  }

  @Test
  void saysWhyItCannotCompare() {
    TimeSeries daily = metric(noise(70, 0));
    double[] line = IntStream.range(0, 70).mapToDouble(t -> 3.0 * t + 10 * WEEK[t % 7]).toArray();

    assertRefused(daily, daily.withValues(new double[70]), Reason.CONSTANT);
    assertRefused(daily, daily.withValues(line), Reason.CONSTANT);
    assertRefused(daily, daily.slice(0, 11), Reason.TOO_SHORT);
    assertRefused(daily.slice(0, 20), daily.slice(40, 70), Reason.TOO_SHORT);
    assertRefused(daily, TimeSeries.of(START, TimeStep.WEEK, line), Reason.MISMATCHED);
    assertRefused(TimeSeries.of(line), TimeSeries.of(1, 2, 3), Reason.MISMATCHED);
    assertRefused(
        TimeSeries.of(new double[100_001]), TimeSeries.of(new double[100_001]), Reason.TOO_LARGE);
  }

  private static void assertRefused(TimeSeries first, TimeSeries second, Reason reason) {
    assertThatThrownBy(() -> Correlations.standard().between(first, second))
        .isInstanceOfSatisfying(
            AnalysisException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  private double[] noise(int size, double memory) {
    double[] noise = new double[size];
    Arrays.setAll(noise, t -> (t > 0 ? memory * noise[t - 1] : 0) + random.nextGaussian());
    return noise;
  }

  private static TimeSeries metric(double[] noise) {
    double[] values = new double[noise.length];
    Arrays.setAll(
        values,
        t ->
            1000
                * Math.exp(0.002 * t + 0.2 * Math.sin(2 * Math.PI * t / 365) + 0.02 * noise[t])
                * WEEK[t % 7]);
    return TimeSeries.of(START, TimeStep.DAY, values);
  }
}
