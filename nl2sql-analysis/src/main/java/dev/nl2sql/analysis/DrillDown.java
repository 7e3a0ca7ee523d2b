package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.Explanation.Outcome;
import dev.nl2sql.analysis.internal.drilldown.Effects;
import dev.nl2sql.analysis.internal.drilldown.Finding;
import dev.nl2sql.analysis.internal.drilldown.Leaves;
import dev.nl2sql.analysis.internal.drilldown.Method;
import dev.nl2sql.analysis.internal.drilldown.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the segments of a {@link Breakdown} that explain why a metric is not as expected.
 *
 * <pre>{@code
 * Explanation explanation = DrillDown.standard().explain(breakdown);
 * }</pre>
 *
 * <p>Work is bounded: combinations of more dimensions are tried only while there are at most 5,000
 * of them, and at most ten million when multiplied by the leaves; a note tells when that cut the
 * search short. Instances are immutable and thread-safe, and results are deterministic.
 */
public final class DrillDown {
  private final Method method;
  private final int maxCauses;
  private final int maxDepth;
  private final Forecaster forecaster;

  private DrillDown(Method method, int maxCauses, int maxDepth, Forecaster forecaster) {
    this.method = method;
    this.maxCauses = maxCauses;
    this.maxDepth = maxDepth;
    this.forecaster = forecaster;
  }

  /**
   * Finds causes in any mixture of dimensions. It estimates the noise from the data, and names only
   * segments that stand out from it.
   */
  public static DrillDown standard() {
    return of(Method.STANDARD);
  }

  /** Adtributor: labels of one dimension. It has no test for noise. */
  public static DrillDown adtributor() {
    return of(Method.ADTRIBUTOR);
  }

  /** HotSpot: segments of one combination of dimensions. It has no test for noise. */
  public static DrillDown hotSpot() {
    return of(Method.HOT_SPOT);
  }

  private static DrillDown of(Method method) {
    return new DrillDown(method, 10, 6, Forecaster.standard());
  }

  /** The most causes to return; 10 by default. No search finds more than 24 of a kind. */
  public DrillDown withMaxCauses(int maxCauses) {
    return new DrillDown(method, positive(maxCauses, "maxCauses"), maxDepth, forecaster);
  }

  /** The most dimensions in one cause; 6 by default. */
  public DrillDown withMaxDepth(int maxDepth) {
    return new DrillDown(method, maxCauses, positive(maxDepth, "maxDepth"), forecaster);
  }

  /** What gives leaves with histories their expected values; the standard forecaster by default. */
  public DrillDown withForecaster(Forecaster forecaster) {
    return new DrillDown(method, maxCauses, maxDepth, requireNonNull(forecaster, "forecaster"));
  }

  /**
   * Explains the difference between the actual and the expected values.
   *
   * @throws AnalysisException if a ratio's denominators add up to zero, or histories do not allow a
   *     forecast
   */
  public Explanation explain(Breakdown breakdown) {
    List<Note> notes = new ArrayList<>();
    if (breakdown.repeatedRows() > 0) {
      notes.add(Notes.mergedRows(breakdown.repeatedRows()));
    }
    Histories histories = breakdown.histories();
    Leaves leaves =
        histories == null
            ? breakdown.leaves()
            : histories.forecast(breakdown.leaves(), forecaster, notes);
    if (leaves.isRatio()) {
      checkDenominator(leaves.total(Leaves.ACTUAL_DENOMINATOR), "actual");
      checkDenominator(leaves.total(Leaves.EXPECTED_DENOMINATOR), "expected");
    }
    Finding finding = method.find(leaves, maxDepth);
    Effects effects = new Effects(leaves);
    Map<Slice, Double> weights = new HashMap<>();
    for (Slice slice : finding.causes()) {
      weights.put(slice, -Math.abs(effects.of(slice.members(leaves)).contribution()));
    }
    List<Slice> named =
        finding.causes().stream()
            .sorted(Comparator.comparingDouble(slice -> weights.getOrDefault(slice, 0.0)))
            .limit(maxCauses)
            .toList();
    notes.addAll(notes(finding));
    Segments segments = new Segments(breakdown, leaves);
    return new Explanation(
        outcome(finding),
        segments.of(Slice.ALL),
        named.stream().map(segments::cause).toList(),
        segments.outside(named),
        notes);
  }

  private static Outcome outcome(Finding finding) {
    if (!finding.causes().isEmpty()) {
      return Outcome.CAUSES_FOUND;
    }
    return finding.movedTogether() ? Outcome.MOVED_TOGETHER : Outcome.NOTHING_STANDS_OUT;
  }

  private List<Note> notes(Finding finding) {
    List<Note> notes = new ArrayList<>();
    if (outcome(finding) == Outcome.MOVED_TOGETHER) {
      notes.add(Notes.movedTogether());
    } else if (outcome(finding) == Outcome.NOTHING_STANDS_OUT) {
      notes.add(Notes.nothingStandsOut());
    }
    if (finding.causes().size() > maxCauses) {
      notes.add(Notes.causesLeftOut(finding.causes().size() - maxCauses));
    }
    if (finding.cutAt() > 0) {
      notes.add(Notes.depthLimited(finding.cutAt()));
    }
    return notes;
  }

  private static void checkDenominator(double total, String which) {
    if (total == 0) {
      throw new AnalysisException(
          Reason.INVALID_INPUT,
          "The " + which + " denominators add up to zero, so the ratio is undefined.");
    }
  }

  private static int positive(int value, String name) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " must be at least 1, but is " + value + ".");
    }
    return value;
  }
}
