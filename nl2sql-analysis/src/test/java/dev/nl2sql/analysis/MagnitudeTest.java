package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;

class MagnitudeTest {
  @Test
  void everyInputHasTheSameLimit() {
    List<DoubleConsumer> inputs =
        List.of(
            value -> TimeSeries.of(1, -value),
            value -> TimeSeries.builder().add(LocalDate.of(2025, 3, 1), value),
            value -> Peer.of("a", value),
            value -> Peer.ofRatio("a", value / 2, 0.5),
            value -> Breakdown.additive(List.of("shop")).add(List.of("a"), 1, value),
            value -> Funnel.builder().step("visit", value, 1));

    for (DoubleConsumer input : inputs) {
      input.accept(1e100);
      assertThatThrownBy(() -> input.accept(Math.nextUp(1e100)))
          .hasMessageContaining("beyond the limit of 1.0E100")
          .isInstanceOfSatisfying(
              AnalysisException.class,
              e -> assertThat(e.reason()).isEqualTo(AnalysisException.Reason.TOO_LARGE));
    }
  }
}
