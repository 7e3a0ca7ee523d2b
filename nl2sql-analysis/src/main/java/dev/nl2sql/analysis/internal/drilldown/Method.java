package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.List;

/** The ways to find causes. */
public enum Method {
  STANDARD,
  ADTRIBUTOR,
  HOT_SPOT;

  public Finding find(Leaves all, int maxDepth) {
    Leaves leaves = all.informative();
    if (leaves.size() == 0) {
      return new Finding(List.of(), false, 0);
    }
    Lattice lattice = new Lattice(leaves, this == ADTRIBUTOR ? 1 : maxDepth);
    return switch (this) {
      case STANDARD -> standard(leaves, lattice);
      case ADTRIBUTOR -> untested(Adtributor.find(leaves, lattice), leaves, lattice);
      case HOT_SPOT -> untested(HotSpot.find(leaves, lattice), leaves, lattice);
    };
  }

  private static Finding standard(Leaves leaves, Lattice lattice) {
    Deviations deviations =
        leaves.isRatio()
            ? Deviations.ofRates(leaves)
            : Deviations.between(leaves.figure(Leaves.ACTUAL), leaves.figure(Leaves.EXPECTED));
    Finding finding = CauseSearch.find(lattice, deviations);
    if (!leaves.isRatio()) {
      return finding;
    }
    List<Slice> causes = new ArrayList<>(finding.causes());
    causes.addAll(shiftsOfMix(leaves, lattice, finding.causes()));
    return new Finding(causes, finding.movedTogether(), finding.cutAt());
  }

  /** Slices whose denominator stands out, if that moved the ratio enough to matter. */
  private static List<Slice> shiftsOfMix(Leaves leaves, Lattice lattice, List<Slice> named) {
    Effects effects = new Effects(leaves);
    Effects.Sum total = effects.of(Slice.ALL.members(leaves));
    double material = (Math.abs(total.rate()) + Math.abs(total.mix())) / 4;
    if (Math.abs(total.mix()) <= Math.max(material, Fit.LEAST_NOISE * Math.abs(total.expected()))) {
      return List.of();
    }
    Deviations denominators =
        Deviations.between(
            leaves.figure(Leaves.ACTUAL_DENOMINATOR), leaves.figure(Leaves.EXPECTED_DENOMINATOR));
    List<Slice> shifts = new ArrayList<>();
    for (Slice slice : CauseSearch.find(lattice, denominators).causes()) {
      double mix = effects.of(slice.membersOutside(named, leaves)).mix();
      if (mix * Math.signum(total.mix()) > material / 4) {
        shifts.add(slice);
      }
    }
    return shifts;
  }

  private static Finding untested(List<Slice> causes, Leaves leaves, Lattice lattice) {
    return new Finding(causes, new Effects(leaves).totalChanged(), lattice.cutAt());
  }
}
