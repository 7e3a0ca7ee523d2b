package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.nl2sql.analysis.FunnelExplanation.Step;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FunnelTest {
  @Test
  void blamesTheStepWhoseRateFellAndNotThoseBelowIt() {
    FunnelExplanation funnel = explain(1000, 1000, 200, 400, 100, 200, 30, 60);

    assertThat(contributions(funnel)).containsExactly(new double[] {0, -30, 0, 0}, within(1e-9));
    Step cause = funnel.cause().orElseThrow();
    assertThat(cause.name()).isEqualTo("1");
    assertThat(cause.actualRate()).isEqualTo(0.2);
    assertThat(cause.expectedRate()).isEqualTo(0.4);
  }

  @Test
  void splitsAJointEffectEvenly() {
    assertThat(contributions(explain(500, 1000, 100, 400)))
        .containsExactly(new double[] {-150, -150}, within(1e-9));
  }

  @Test
  void aStepThatNobodyReachedTakesNoBlame() {
    FunnelExplanation funnel = explain(1000, 1000, 0, 400, 0, 200);

    assertThat(contributions(funnel)).containsExactly(new double[] {0, -200, 0}, within(1e-9));
    assertThat(funnel.steps().get(2).actualRate()).isNaN();
  }

  @Test
  void notesStepsThatGrow() {
    assertThat(explain(100, 100, 150, 90).notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("larger");
    FunnelExplanation untracked = explain(100, 100, 0, 50, 20, 25);
    assertThat(untracked.notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("taken as the top");
    assertThat(contributions(untracked)).containsExactly(0, 0, -5);
  }

  @Test
  void namesNoStepWhenTheBottomIsAsExpected() {
    FunnelExplanation funnel = explain(2000, 1000, 100, 100);

    assertThat(funnel.cause()).isEmpty();
    assertThat(contributions(funnel)).containsExactly(new double[] {75, -75}, within(1e-9));
  }

  @Test
  void contributionsAlwaysAddUp() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      double[] counts = new double[2 * (2 + random.nextInt(7))];
      Arrays.setAll(counts, i -> random.nextInt(6) == 0 ? 0 : random.nextInt(1000));
      FunnelExplanation funnel = explain(counts);
      double size = Arrays.stream(contributions(funnel)).map(Math::abs).sum();

      assertThat(Arrays.stream(contributions(funnel)).sum())
          .isCloseTo(funnel.change(), within(1e-12 * (1 + size)));
    }
  }

  @Test
  void refusesWhatIsNoFunnel() {
    assertThatThrownBy(() -> explain(1, 1)).hasMessageContaining("two steps");
    assertThatThrownBy(() -> explain(1, 1, -1, 1)).hasMessageContaining("not a count");
    assertThatThrownBy(() -> explain(new double[202])).hasMessageContaining("at most 100");
    assertThatThrownBy(() -> Funnel.builder().step("a", 1, 1).step("a", 1, 1))
        .hasMessageContaining("twice");
  }

  private static FunnelExplanation explain(double... pairs) {
    Funnel.Builder funnel = Funnel.builder();
    for (int i = 0; i < pairs.length; i += 2) {
      funnel.step("" + i / 2, pairs[i], pairs[i + 1]);
    }
    return funnel.build().explain();
  }

  private static double[] contributions(FunnelExplanation funnel) {
    return funnel.steps().stream().mapToDouble(Step::contribution).toArray();
  }
}
