package dev.nl2sql.analysis;

import java.util.List;

/** A segment that explains a change, with the segments to compare it with. Immutable. */
public final class Cause extends Segment {
  /** The most siblings kept for each of a cause's dimensions. */
  public static final int MAX_SIBLINGS = 20;

  /** What changed. Releases may add more. */
  public enum Kind {
    /** The value of an additive metric. */
    AMOUNT,
    /** Mainly the rates of the segment's leaves. */
    RATE,
    /** Mainly shares of a ratio's denominator: the segment's own, or those of leaves within it. */
    MIX
  }

  private final Kind kind;
  private final List<Segment> siblings;

  Cause(Segment segment, Kind kind, List<Segment> siblings) {
    super(segment);
    this.kind = kind;
    this.siblings = List.copyOf(siblings);
  }

  /** Whether an amount, a rate or the mix changed. */
  public Kind kind() {
    return kind;
  }

  /**
   * The segments that differ from this one in one label: dimension by dimension, the largest
   * contribution first, and at most {@value #MAX_SIBLINGS} for each.
   */
  public List<Segment> siblings() {
    return siblings;
  }
}
