package dev.nl2sql.analysis;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import java.util.List;

/** How each peer stands against the others, as {@link Outliers} found it. Immutable. */
public final class OutlierReport {
  private final List<Standing> standings;
  private final List<Peer> skipped;

  private OutlierReport(List<Standing> standings, List<Peer> skipped) {
    this.standings = List.copyOf(standings);
    this.skipped = List.copyOf(skipped);
  }

  /** A report of the given parts, as for a test. */
  public static OutlierReport of(List<Standing> standings, List<Peer> skipped) {
    return new OutlierReport(standings, skipped);
  }

  /** The peers outside their expected range, the furthest first. */
  public List<Standing> outliers() {
    return standings.stream()
        .filter(Standing::isOutlier)
        .sorted(comparingDouble(Standing::score).reversed().thenComparing(Standing::name))
        .toList();
  }

  /** Every peer that has a figure, in the order given. */
  public List<Standing> standings() {
    return standings;
  }

  /** The peers that were left out because their figure is missing or their denominator zero. */
  public List<Peer> skipped() {
    return skipped;
  }

  @Override
  public String toString() {
    return "Outliers among " + standings.size() + " peers: " + outliers();
  }

  /** One peer beside what the others suggest for it. Immutable. */
  public static final class Standing {
    private final Peer peer;
    private final double expected;
    private final double lower;
    private final double upper;
    private final double score;

    private Standing(Peer peer, double expected, double lower, double upper, double score) {
      this.peer = requireNonNull(peer, "peer");
      this.expected = expected;
      this.lower = lower;
      this.upper = upper;
      this.score = score;
    }

    /** A standing of the given parts, as for a test. */
    public static Standing of(
        Peer peer, double expected, double lower, double upper, double score) {
      return new Standing(peer, expected, lower, upper, score);
    }

    /** The peer as it was given. */
    public Peer peer() {
      return peer;
    }

    /** The peer's name. */
    public String name() {
      return peer.name();
    }

    /** The peer's figure or ratio. */
    public double actual() {
      return peer.value();
    }

    /** The typical figure among the peers. */
    public double expected() {
      return expected;
    }

    /** The least figure that would be no outlier for this peer. */
    public double lower() {
      return lower;
    }

    /** The greatest figure that would be no outlier for this peer. */
    public double upper() {
      return upper;
    }

    /** The distance from the typical figure, where 1 is the edge of the expected range. */
    public double score() {
      return score;
    }

    /** Whether the figure lies outside the expected range. */
    public boolean isOutlier() {
      return score > 1;
    }

    /** The side of the typical figure on which the peer lies. */
    public Direction direction() {
      return actual() < expected ? Direction.DOWN : Direction.UP;
    }

    /** The score in words; {@code LOW} for a peer that is no outlier. */
    public Severity severity() {
      return Severity.of(score);
    }

    @Override
    public String toString() {
      return peer + " (expected " + lower + " to " + upper + ")";
    }
  }
}
