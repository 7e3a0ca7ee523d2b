package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.outliers.PeerGroup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the entities whose figure does not fit among their peers.
 *
 * <pre>{@code
 * Outliers.standard().among(revenueByShop).outliers();
 * }</pre>
 *
 * <p>Skewed figures, such as sizes, are compared as proportions, and a ratio with a small
 * denominator gets a wide range. It takes 5 to 100,000 peers. Immutable, safe for threads and
 * deterministic.
 */
public final class Outliers {
  private static final int MIN_PEERS = 5;
  private static final int MAX_PEERS = 100_000;

  private final Sensitivity sensitivity;

  private Outliers(Sensitivity sensitivity) {
    this.sensitivity = sensitivity;
  }

  /** The default search, of {@link Sensitivity#NORMAL} sensitivity. */
  public static Outliers standard() {
    return new Outliers(Sensitivity.NORMAL);
  }

  /** A copy that reports more or less readily. */
  public Outliers withSensitivity(Sensitivity sensitivity) {
    return new Outliers(requireNonNull(sensitivity, "sensitivity"));
  }

  /**
   * Compares plain figures by name.
   *
   * @throws AnalysisException if too few or too many peers have a figure, or one is beyond ±1e100
   */
  public OutlierReport among(Map<String, ? extends Number> figures) {
    List<Peer> peers = new ArrayList<>();
    figures.forEach(
        (name, value) ->
            peers.add(Peer.of(name, value == null ? Double.NaN : value.doubleValue())));
    return among(peers);
  }

  /**
   * Compares peers that all have plain figures, or all ratios.
   *
   * @throws AnalysisException if too few or too many have a figure, a name is repeated, or plain
   *     figures and ratios are mixed
   */
  public OutlierReport among(List<Peer> peers) {
    check(peers);
    List<Peer> known = peers.stream().filter(peer -> Double.isFinite(peer.value())).toList();
    if (known.size() < MIN_PEERS) {
      throw new AnalysisException(
          Reason.TOO_SHORT,
          "Finding outliers takes at least %d peers with a figure, but there are %d."
              .formatted(MIN_PEERS, known.size()));
    }
    double[] amounts = known.stream().mapToDouble(Peer::amount).toArray();
    PeerGroup group =
        known.get(0).denominator().isEmpty()
            ? PeerGroup.ofValues(amounts, falseAlarmRate())
            : PeerGroup.ofRatios(
                amounts,
                known.stream().mapToDouble(peer -> peer.denominator().orElseThrow()).toArray(),
                falseAlarmRate());
    List<OutlierReport.Standing> standings = new ArrayList<>();
    for (int i = 0; i < known.size(); i++) {
      standings.add(
          OutlierReport.Standing.of(
              known.get(i), group.typical(), group.lower(i), group.upper(i), group.score(i)));
    }
    return OutlierReport.of(
        standings, peers.stream().filter(peer -> !Double.isFinite(peer.value())).toList());
  }

  private static void check(List<Peer> peers) {
    if (peers.size() > MAX_PEERS) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          "Finding outliers takes at most %d peers, but there are %d."
              .formatted(MAX_PEERS, peers.size()));
    }
    Set<String> names = new HashSet<>();
    for (Peer peer : peers) {
      if (!names.add(peer.name())) {
        throw new AnalysisException(
            Reason.INVALID_INPUT,
            "The peer '" + peer.name() + "' is given twice; give each peer one figure.");
      }
      if (peer.denominator().isPresent() != peers.get(0).denominator().isPresent()) {
        throw new AnalysisException(
            Reason.MISMATCHED,
            "Of '%s' and '%s', one has a ratio and the other a plain figure."
                .formatted(peers.get(0).name(), peer.name()));
      }
    }
  }

  /** The chance that a group with no outlier is said to have one. */
  private double falseAlarmRate() {
    return switch (sensitivity) {
      case LOW -> 0.001;
      case NORMAL -> 0.02;
      case HIGH -> 0.15;
    };
  }
}
