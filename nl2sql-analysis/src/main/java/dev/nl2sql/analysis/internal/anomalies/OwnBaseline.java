package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.anomalies.Transform.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Forecasts one step at a time, with the likeliest {@link Model} of the ordinary past. */
final class OwnBaseline implements Baseline {
  private final History history;
  private final Rhythm rhythm;
  private final List<Trend> trends = new ArrayList<>();
  private Model model;
  private boolean[] closed = {false};
  private int from;
  private int nextChoiceOfScale;

  OwnBaseline(History history, Rhythm rhythm) {
    this.history = history;
    this.rhythm = rhythm;
    this.model = new Model(Transform.NONE, new double[0], 0, 0, history, rhythm);
  }

  @Override
  public void refit(int step) {
    from = rhythm.windowStart(step);
    closed = closedPhases(step);
    double[] values = new double[step - from];
    Arrays.setAll(values, i -> usable(from + i));
    int settled = values.length - Bars.unsettledSteps(values.length);
    List<Transform> transforms = List.of(model.transform());
    if (step >= nextChoiceOfScale || !history.isNonNegativeBefore(step)) {
      transforms = transforms(values, step);
      nextChoiceOfScale = step + values.length / 3;
    }
    model =
        transforms.stream()
            .map(transform -> new Model(transform, values, from, settled, history, rhythm))
            .min(Comparator.comparingDouble(Model::cost))
            .orElseThrow();
    trends.clear();
  }

  private List<Transform> transforms(double[] values, int step) {
    double mean = Arrays.stream(values).filter(value -> !Double.isNaN(value)).average().orElse(0);
    if (!history.isNonNegativeBefore(step) || mean < 1e-100) {
      return List.of(Transform.NONE);
    }
    double unit = history.isWholeBefore(step) ? 1 : 0;
    return List.of(
        new Transform(Shape.LOGARITHM, Math.max(unit, mean / 20)),
        new Transform(Shape.LOGARITHM, Math.max(unit, mean / 2)),
        new Transform(Shape.ROOT, Math.max(unit / 2, mean / 100)),
        Transform.NONE);
  }

  /** The steps of the week at which there has never been anything but zero, as on closing days. */
  private boolean[] closedPhases(int step) {
    List<Integer> periods =
        rhythm.periodsWithin(step - from).stream()
            .filter(period -> period <= 7 * rhythm.stepsPerDay())
            .toList();
    int period = periods.isEmpty() ? 1 : periods.get(periods.size() - 1);
    int[] zeros = new int[period];
    int[] others = new int[period];
    for (int i = from; i < step; i++) {
      zeros[i % period] += history.ordinary(i) == 0 ? 1 : 0;
      others[i % period] += Math.abs(history.ordinary(i)) > 0 ? 1 : 0;
    }
    boolean[] never = new boolean[period];
    int strayZeros = 0;
    for (int phase = 0; phase < period; phase++) {
      never[phase] = others[phase] == 0 && zeros[phase] > 1;
      strayZeros += never[phase] ? 0 : zeros[phase];
    }
    // Where zeros are common at other times too, they are merely small counts.
    return 20L * strayZeros < Arrays.stream(others).sum() ? never : new boolean[1];
  }

  private double usable(int step) {
    return closed[step % closed.length] ? Double.NaN : history.ordinary(step);
  }

  @Override
  public Expectation at(int step) {
    int index = step - from;
    if (index < trends.size()) {
      trends.subList(index, trends.size()).clear();
    }
    for (int i = trends.size(); i <= index; i++) {
      if (i == 0) {
        trends.add(model.start());
      } else {
        Trend next = new Trend(trends.get(i - 1));
        if (history.startsLevel(from + i - 1)) {
          next.forgetLevel();
        }
        model.advance(next, i - 1, usable(from + i - 1));
        trends.add(next);
      }
    }
    Trend trend = trends.get(index);
    Transform transform = model.transform();
    double centre = closed[step % closed.length] ? transform.apply(0) : model.centre(trend, index);
    if (history.isNonNegativeBefore(step)) {
      centre = Math.max(centre, transform.apply(0));
    }
    double expected = transform.invert(centre);
    double least = Expectation.leastDeviation(expected, history.isWholeBefore(step));
    double deviation = Math.max(model.deviation(trend), least * transform.slope(expected));
    return new Expectation(transform, centre, deviation, deviation);
  }
}
