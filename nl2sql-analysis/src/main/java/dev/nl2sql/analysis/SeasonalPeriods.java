package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.List;

/** The lengths of seasons, as a caller states them. */
final class SeasonalPeriods {
  private SeasonalPeriods() {}

  /** Returns each once, the shortest first. */
  static List<Integer> checked(List<Integer> periods) {
    if (periods.stream().anyMatch(period -> period < 2)) {
      throw new AnalysisException(
          Reason.INVALID_INPUT, "A seasonal period must be at least 2 steps: " + periods);
    }
    return periods.stream().distinct().sorted().toList();
  }
}
