package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.MessageFormat;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class NoteTest {
  private final TimeSeries series =
      TimeSeries.builder()
          .step(TimeStep.DAY)
          .add(LocalDate.of(2025, 3, 1), 4)
          .add(LocalDate.of(2025, 3, 5), 6)
          .build();

  @Test
  void canBeWordedInAnotherLanguage() {
    Note note = series.notes().get(0);

    assertThat(note.kind()).isEqualTo(Note.Kind.UNKNOWN_VALUES);
    assertThat(MessageFormat.format("{1} 个时间点中有 {0} 个未知。", note.arguments().toArray()))
        .isEqualTo("5 个时间点中有 3 个未知。");
  }

  @Test
  void aForecastersOwnFollowsThoseOfTheSeries() {
    Forecast forecast =
        Forecast.builder(ForecastRequest.of(series, 1))
            .expected(5)
            .interval(new double[] {4}, new double[] {6})
            .note(Note.of("A guess."))
            .build();

    assertThat(forecast.notes()).containsExactly(series.notes().get(0), Note.of("A guess."));
    assertThat(forecast.notes().get(1).kind()).isEqualTo(Note.Kind.OTHER);
  }
}
