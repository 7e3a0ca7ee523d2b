package dev.nl2sql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.analysis.TimeSeries.Gaps;
import dev.nl2sql.analysis.TimeSeries.Repeats;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeSeriesTest {
  private static final LocalDate DAY = LocalDate.of(2025, 3, 1);

  @ParameterizedTest
  @CsvSource({
    "2025-01-03 2025-01-01 2025-01-06, 1 day, 6, 2025-01-07",
    "2025-01-06 2025-01-13 2025-01-27, 1 week, 4, 2025-02-03",
    "2025-01-01 2025-01-06 2025-01-13 2025-01-20 2025-01-27 2025-02-03, 1 week, 6, 2025-02-10",
    "2025-01-06 2025-02-03 2025-03-03 2025-03-31, 4 weeks, 4, 2025-04-28",
    "2025-02-01 2025-03-01, 1 month, 2, 2025-04-01",
    "2024-11-30 2024-12-31 2025-02-28, 1 month, 4, 2025-03-31",
    "2025-01-31 2025-02-28 2025-03-31 2025-04-30 2025-05-30, 1 month, 5, 2025-06-30",
    "2024-06-30 2024-09-30, 3 months, 2, 2024-12-31",
    "2019-01-01 2020-01-01 2022-01-01, 12 months, 4, 2023-01-01",
    "2025-01-01T00:00 2025-01-01T01:00 2025-01-01T04:00, 1 hour, 5, 2025-01-01T05:00",
    "2025-01-01T00:00 2025-01-01T00:05:02 2025-01-01T00:09:59, 5 minutes, 3, 2025-01-01T00:15",
    "2025-03-28T23:00 2025-03-29T23:00 2025-03-30T22:00 2025-03-31T22:00, 1 day, 4, 2025-04-01T23:00"
  })
  void infersTheStep(String times, String step, int size, String next) {
    TimeSeries.Builder builder = TimeSeries.builder();
    Stream.of(times.split(" ")).forEach(time -> builder.add(parse(time), 1));

    TimeSeries series = builder.build();

    assertThat(series.step().orElseThrow()).hasToString(step);
    assertThat(series.size()).isEqualTo(size);
    assertThat(series.time(size)).isEqualTo(parse(next));
    assertThat(series.slice(1, size).time(size - 1)).isEqualTo(parse(next));
  }

  @Test
  void weekendsAreNoGapsAmongBusinessDays() {
    TimeSeries.Builder builder = TimeSeries.builder();
    DAY.datesUntil(DAY.plusDays(21))
        .filter(day -> day.getDayOfWeek().getValue() <= 5 && day.getDayOfMonth() != 12)
        .forEach(day -> builder.add(day, 1));

    TimeSeries series = builder.build();

    assertThat(series.step()).contains(TimeStep.BUSINESS_DAY);
    assertThat(series.notes())
        .map(Note::text)
        .containsExactly("The value is unknown at 1 of 15 times.");
    assertThat(series.time(15)).isEqualTo(parse("2025-03-24"));
  }

  @ParameterizedTest
  @CsvSource({"MEAN,3", "SUM,6", "LAST,2"})
  void mergesRepeats(Repeats repeats, double merged) {
    TimeSeries series =
        TimeSeries.builder().repeats(repeats).add(DAY, 4).add(DAY, 2).add(DAY, Double.NaN).build();

    assertThat(series.values()).containsExactly(merged);
    assertThat(series.notes())
        .map(Note::text)
        .singleElement()
        .asString()
        .contains("several values at 1 time");
  }

  @Test
  void countsGapsAsZeroButLeavesNaNUnknown() {
    TimeSeries series =
        TimeSeries.builder()
            .step(TimeStep.DAY)
            .gaps(Gaps.ZERO)
            .covering(DAY.atStartOfDay(), DAY.plusDays(4).atStartOfDay())
            .add(DAY.plusDays(1).atTime(23, 50), 5)
            .add(DAY.plusDays(3), Double.NaN)
            .build();

    assertThat(Arrays.toString(series.values())).isEqualTo("[0.0, 5.0, 0.0, NaN, 0.0]");
    assertThat(series.notes()).map(Note::text).contains("Counted 3 missing times as zero.");
  }

  @Test
  void refusesWhatItCannotHold() {
    assertThatThrownBy(() -> TimeSeries.builder().build()).hasMessageContaining("no values");
    assertThatThrownBy(() -> TimeSeries.of(1, Double.POSITIVE_INFINITY))
        .hasMessageContaining("infinite");
    assertThatThrownBy(() -> TimeSeries.of(List.of(), new double[1]))
        .hasMessageContaining("0 times but 1");
    assertThatThrownBy(
            () ->
                TimeSeries.builder()
                    .step(TimeStep.MINUTE)
                    .add(DAY, 1)
                    .add(DAY.plusYears(900), 1)
                    .build())
        .hasMessageContaining("the limit is 1000000");
  }

  private static LocalDateTime parse(String time) {
    return LocalDateTime.parse(time.contains("T") ? time : time + "T00:00");
  }
}
