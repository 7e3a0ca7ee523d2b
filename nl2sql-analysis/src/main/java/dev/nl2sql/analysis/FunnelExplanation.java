package dev.nl2sql.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What each step of a {@link Funnel} did to the count at the bottom. Immutable. */
public final class FunnelExplanation {
  private final List<Step> steps;
  private final List<Note> notes;

  FunnelExplanation(List<Step> steps, List<Note> notes) {
    this.steps = List.copyOf(steps);
    this.notes = List.copyOf(notes);
  }

  /** Every step, top first. Their contributions add up to {@link #change()}. */
  public List<Step> steps() {
    return steps;
  }

  /** Actual less expected at the bottom. */
  public double change() {
    Step bottom = steps.get(steps.size() - 1);
    return bottom.actual() - bottom.expected();
  }

  /** The step with the largest share of the change; empty if the bottom is as expected. */
  public Optional<Step> cause() {
    return steps.stream()
        .filter(step -> step.share() > 0)
        .max(Comparator.comparingDouble(Step::share));
  }

  /** What a reader should know, such as that a step grows. */
  public List<Note> notes() {
    return notes;
  }

  @Override
  public String toString() {
    return steps.toString();
  }

  /**
   * A step's figures. The top stands for the volume that enters; the others for their rates.
   * Immutable.
   */
  public static final class Step {
    private final String name;
    private final double actual;
    private final double expected;
    private final double actualRate;
    private final double expectedRate;
    private final double contribution;
    private final double share;

    Step(
        String name,
        double actual,
        double expected,
        double actualRate,
        double expectedRate,
        double contribution,
        double share) {
      this.name = name;
      this.actual = actual;
      this.expected = expected;
      this.actualRate = actualRate;
      this.expectedRate = expectedRate;
      this.contribution = contribution;
      this.share = share;
    }

    /** The step's name. */
    public String name() {
      return name;
    }

    /** The count that reached the step. */
    public double actual() {
      return actual;
    }

    /** The count that was expected to reach it. */
    public double expected() {
      return expected;
    }

    /** The count over that of the step before; {@code NaN} at the top and after a zero. */
    public double actualRate() {
      return actualRate;
    }

    /** As {@link #actualRate()}, for the expected counts. */
    public double expectedRate() {
      return expectedRate;
    }

    /** How far this step moved the count at the bottom. */
    public double contribution() {
      return contribution;
    }

    /** The contribution over the change at the bottom; {@code NaN} if there is none. */
    public double share() {
      return share;
    }

    @Override
    public String toString() {
      return name + ": " + contribution;
    }
  }
}
