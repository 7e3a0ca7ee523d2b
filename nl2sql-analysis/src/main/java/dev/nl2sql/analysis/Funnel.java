package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.drilldown.Effects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Actual and expected counts at the steps of a funnel, top first.
 *
 * <pre>{@code
 * Funnel.builder().step("visit", 1000, 1000).step("cart", 200, 300).build().explain();
 * }</pre>
 *
 * <p>A funnel has from 2 to {@value #MAX_STEPS} steps, and is immutable.
 */
public final class Funnel {
  /** The most steps in a funnel. */
  public static final int MAX_STEPS = 100;

  private record Counts(String name, double actual, double expected) {}

  private final List<Counts> steps;

  private Funnel(List<Counts> steps) {
    this.steps = List.copyOf(steps);
  }

  /** Starts a funnel, whose steps are added top first. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Splits the change at the bottom among the steps. The bottom is the product of the top's count
   * and each later step's rate; a step gets its Shapley value, which is the effect of changing its
   * factor, averaged over all orders of changing them.
   *
   * @throws AnalysisException if the counts differ so much in size that a rate overflows
   */
  public FunnelExplanation explain() {
    List<Note> notes = new ArrayList<>();
    int count = steps.size();
    double[] actual = new double[count];
    double[] expected = new double[count];
    Arrays.setAll(actual, i -> rate(i, Counts::actual));
    Arrays.setAll(expected, i -> rate(i, Counts::expected));
    double[] contributions = contributions(notes);
    Counts bottom = steps.get(count - 1);
    double change = bottom.actual() - bottom.expected();
    List<FunnelExplanation.Step> explained = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Counts step = steps.get(i);
      if (!Double.isFinite(contributions[i])) {
        throw new AnalysisException(
            Reason.INVALID_INPUT, "The funnel's counts differ too much in size.");
      }
      if (actual[i] > 1 || expected[i] > 1) {
        notes.add(Notes.stepGrows(step.name()));
      }
      explained.add(
          new FunnelExplanation.Step(
              step.name(),
              step.actual(),
              step.expected(),
              actual[i],
              expected[i],
              contributions[i],
              Effects.ratio(contributions[i], change) + 0.0));
    }
    return new FunnelExplanation(explained, notes);
  }

  private double rate(int step, ToDoubleFunction<Counts> side) {
    return step == 0
        ? Double.NaN
        : Effects.ratio(
            side.applyAsDouble(steps.get(step)), side.applyAsDouble(steps.get(step - 1)));
  }

  private double[] contributions(List<Note> notes) {
    int start = restart();
    if (start > 0) {
      notes.add(Notes.funnelRestarts(steps.get(start).name()));
    }
    int count = steps.size() - start;
    double[] to = new double[count];
    double[] from = new double[count];
    to[0] = steps.get(start).actual();
    from[0] = steps.get(start).expected();
    for (int i = 1; i < count; i++) {
      double actual = rate(start + i, Counts::actual);
      double expected = rate(start + i, Counts::expected);
      // A step that nobody reached has no rate of its own, and takes no blame.
      to[i] = firstKnown(actual, expected);
      from[i] = firstKnown(expected, actual);
    }
    double[] contributions = new double[steps.size()];
    for (int i = 0; i < count; i++) {
      contributions[start + i] = shapley(from, to, i);
    }
    return contributions;
  }

  /** The last step that grows out of nothing, which no rate can describe; else the top. */
  private int restart() {
    for (int i = steps.size() - 1; i > 0; i--) {
      Counts step = steps.get(i);
      Counts before = steps.get(i - 1);
      if ((before.actual() == 0 && step.actual() > 0)
          || (before.expected() == 0 && step.expected() > 0)) {
        return i;
      }
    }
    return 0;
  }

  private static double firstKnown(double rate, double other) {
    return !Double.isNaN(rate) ? rate : !Double.isNaN(other) ? other : 0;
  }

  /** One factor's Shapley value in a product, without listing the orders. */
  private static double shapley(double[] from, double[] to, int factor) {
    if (Math.abs(to[factor] - from[factor]) <= 4 * Math.ulp(from[factor])) {
      return 0;
    }
    // means[k] is the mean product of the other factors so far when k of them have changed.
    double[] means = new double[from.length];
    means[0] = 1;
    int seen = 0;
    for (int other = 0; other < from.length; other++) {
      if (other != factor) {
        seen++;
        for (int k = seen; k >= 0; k--) {
          double changed = k == 0 ? 0 : k * means[k - 1] * to[other];
          means[k] = (changed + (seen - k) * means[k] * from[other]) / seen;
        }
      }
    }
    return (to[factor] - from[factor]) * Arrays.stream(means).sum() / from.length + 0.0;
  }

  /** Collects steps from the top down. Not thread-safe. */
  public static final class Builder {
    private final List<Counts> steps = new ArrayList<>();

    private Builder() {}

    /** Adds the next step. Counts are from 0 to 1e100, and may exceed the step before. */
    public Builder step(String name, double actual, double expected) {
      requireNonNull(name, "name");
      for (double count : new double[] {actual, expected}) {
        if (!Double.isFinite(count) || count < 0) {
          throw new AnalysisException(
              Reason.INVALID_INPUT,
              "The step \"" + name + "\" has " + count + ", which is not a count.");
        }
        Magnitude.check(count, () -> "A count of the step \"" + name + "\"");
      }
      if (steps.size() == MAX_STEPS) {
        throw new AnalysisException(
            Reason.TOO_LARGE, "A funnel takes at most " + MAX_STEPS + " steps.");
      }
      if (steps.stream().anyMatch(step -> step.name().equals(name))) {
        throw new AnalysisException(Reason.INVALID_INPUT, "The step \"" + name + "\" comes twice.");
      }
      steps.add(new Counts(name, actual, expected));
      return this;
    }

    /**
     * Makes the funnel.
     *
     * @throws AnalysisException if it has fewer than two steps
     */
    public Funnel build() {
      if (steps.size() < 2) {
        throw new AnalysisException(Reason.TOO_SHORT, "A funnel needs at least two steps.");
      }
      return new Funnel(steps);
    }
  }
}
