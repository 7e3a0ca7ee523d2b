package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RatioDrillDownTest {
  @Test
  void everyMethodFindsARateThatFell() {
    Breakdown table =
        table(51, 1010, 50, 1000, 30, 2000, 80, 2000, 89, 1490, 90, 1500, 20, 500, 20, 500);
    for (DrillDown method :
        List.of(DrillDown.standard(), DrillDown.adtributor(), DrillDown.hotSpot())) {
      Cause cause = only(method.explain(table));

      assertThat(cause.where()).isEqualTo(Map.of("a", "1"));
      assertThat(cause.kind()).isEqualTo(Cause.Kind.RATE);
      assertThat(cause.actual()).isEqualTo(0.015);
      assertThat(cause.expected()).isEqualTo(0.04);
      assertThat(cause.rateEffect()).isCloseTo(-0.01, within(1e-12));
    }
  }

  @Test
  void tellsAChangeOfMixFromAChangeOfRate() {
    Cause cause =
        only(
            explain(
                100, 1000, 100, 1000, 40, 4000, 10, 1000, 90, 1000, 90, 1000, 55, 500, 55, 500));

    assertThat(cause.where()).isEqualTo(Map.of("a", "1"));
    assertThat(cause.kind()).isEqualTo(Cause.Kind.MIX);
    assertThat(cause.change()).isZero();
    assertThat(cause.share()).isCloseTo(1, within(1e-9));
  }

  @Test
  void explainsSimpsonsParadoxBetweenTwoSegments() {
    Cause cause = only(explain(20, 200, 50, 500, 16, 800, 10, 500));

    assertThat(cause.kind()).isEqualTo(Cause.Kind.MIX);
  }

  @Test
  void takesANewSegmentAsMix() {
    Cause cause = only(explain(100, 1000, 100, 1000, 5, 2000, 0, 0, 90, 1000, 90, 1000));

    assertThat(cause.where()).isEqualTo(Map.of("a", "1"));
    assertThat(cause.kind()).isEqualTo(Cause.Kind.MIX);
    assertThat(cause.expected()).isNaN();
  }

  @Test
  void ignoresTrafficThatLeavesTheRatioAlone() {
    assertThat(explain(300, 3000, 100, 1000, 50, 500, 50, 500, 70, 700, 70, 700).outcome())
        .isEqualTo(Explanation.Outcome.NOTHING_STANDS_OUT);
  }

  @Test
  void seesASmallFallInAHighSuccessRate() {
    Explanation explanation =
        explain(
            9900, 1e4, 9895, 1e4, 9600, 1e4, 9900, 1e4, 9890, 1e4, 9900, 1e4, 9905, 1e4, 9902, 1e4);

    assertThat(only(explanation).where()).isEqualTo(Map.of("a", "1"));
  }

  @Test
  void contributionsAddUpToTheWholeChange() {
    Explanation explanation =
        explain(10, 1200, 50, 1000, 0, 0, 2, 30, 91, 1500, 90, 1480, 3, 40, 0, 0, 41, 990, 40, 970);
    Cause cause = only(explanation);

    assertThat(
            cause.contribution()
                + cause.siblings().stream().mapToDouble(Segment::contribution).sum())
        .isCloseTo(explanation.total().change(), within(1e-15));
  }

  @Test
  void refusesARatioOverNothing() {
    assertThatThrownBy(() -> explain(0, 0, 1, 10, 0, 0, 2, 10))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("actual denominators");
  }

  private static Cause only(Explanation explanation) {
    assertThat(explanation.causes()).hasSize(1);
    return explanation.causes().get(0);
  }

  private static Explanation explain(double... figures) {
    return DrillDown.standard().explain(table(figures));
  }

  /** Each row is an actual numerator and denominator, then the expected ones. */
  private static Breakdown table(double... figures) {
    Breakdown.RatioBuilder table = Breakdown.ratio(List.of("a"));
    for (int i = 0; i < figures.length; i += 4) {
      table.add(List.of("" + i / 4), figures[i], figures[i + 1], figures[i + 2], figures[i + 3]);
    }
    return table.build();
  }
}
