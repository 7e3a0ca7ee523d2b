package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** A metric's values over time. A level's are amounts over weights. Nothing changes the arrays. */
public final class Series {
  private final Grain grain;
  private final LocalDate first;
  private final boolean level;
  final double[] amounts;
  final double[] weights;

  Series(Grain grain, Span span, boolean level) {
    this.grain = grain;
    this.first = grain.start(span.first());
    this.level = level;
    this.amounts = new double[span.length(grain)];
    this.weights = new double[amounts.length];
  }

  public Grain grain() {
    return grain;
  }

  public int size() {
    return amounts.length;
  }

  /** The index of a day's unit, which may lie outside the series. */
  public int index(LocalDate day) {
    return grain.between(first, day);
  }

  /** The days of the units from one index to another, both included. */
  public Span span(int from, int to) {
    return new Span(grain.plus(first, from), grain.plus(first, to + 1L).minusDays(1));
  }

  public double amount(int index) {
    return amounts[index];
  }

  public double weight(int index) {
    return weights[index];
  }

  public double value(int index) {
    return over(index, index);
  }

  /** Its value for a span; NaN if that is not wholly within it. */
  public double over(Span span) {
    return over(index(span.first()), index(span.last()));
  }

  private double over(int from, int to) {
    if (from < 0 || to >= size()) {
      return Double.NaN;
    }
    double amount = 0;
    double weight = 0;
    for (int i = from; i <= to; i++) {
      amount += amounts[i];
      weight += weights[i];
    }
    return !level ? amount : weight == 0 ? Double.NaN : amount / weight;
  }

  /** The values from one index up to, but without, another. */
  public TimeSeries slice(int from, int to) {
    return TimeSeries.of(
        grain.plus(first, from).atStartOfDay(),
        Series.step(grain),
        IntStream.range(from, to).mapToDouble(this::value).toArray());
  }

  /** The step of a series of such units. */
  public static TimeStep step(Grain grain) {
    return switch (grain) {
      case DAY -> TimeStep.DAY;
      case WEEK -> TimeStep.WEEK;
      case MONTH -> TimeStep.MONTH;
      case QUARTER -> TimeStep.QUARTER;
      case YEAR -> TimeStep.YEAR;
    };
  }
}
