package dev.nl2sql.analysis;

import java.util.List;

/** Why a metric differs from its expected value, as a {@link DrillDown} found. Immutable. */
public final class Explanation {
  /** The kind of answer. Releases may add more. */
  public enum Outcome {
    /** At least one segment stands out. */
    CAUSES_FOUND,
    /** The metric moved by more than noise, but no segment did so apart from the others. */
    MOVED_TOGETHER,
    /** No segment differs from its expected value by more than noise. */
    NOTHING_STANDS_OUT
  }

  private final Outcome outcome;
  private final Segment total;
  private final List<Cause> causes;
  private final Segment rest;
  private final List<Note> notes;

  Explanation(Outcome outcome, Segment total, List<Cause> causes, Segment rest, List<Note> notes) {
    this.outcome = outcome;
    this.total = total;
    this.causes = List.copyOf(causes);
    this.rest = rest;
    this.notes = List.copyOf(notes);
  }

  /** Whether causes were found, and if not, why. */
  public Outcome outcome() {
    return outcome;
  }

  /** The whole metric. */
  public Segment total() {
    return total;
  }

  /**
   * The causes, the largest contribution first; empty unless the outcome is {@code CAUSES_FOUND}.
   * Causes in different dimensions may overlap, and both then count the leaves that they share.
   */
  public List<Cause> causes() {
    return causes;
  }

  /** The leaves in none of the causes. Its {@code where} is empty. */
  public Segment rest() {
    return rest;
  }

  /** What a reader should know, including why no cause is named. */
  public List<Note> notes() {
    return notes;
  }

  @Override
  public String toString() {
    return total + ": " + (causes.isEmpty() ? outcome : causes);
  }
}
