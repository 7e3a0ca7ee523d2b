package dev.nl2sql.cli.analyze;

import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.List;

/** One kind of {@code analyze}. Its annotations give the command's name and its own options. */
interface Analysis {
  /**
   * Analyses the rows.
   *
   * @param now tells whether the last period of a series is over
   * @throws dev.nl2sql.ConfigurationException if a cell is bad, or the options do not fit the rows
   * @throws dev.nl2sql.analysis.AnalysisException if the figures do not allow the analysis
   */
  Report of(Sheet sheet, LocalDateTime now);

  /** One of each kind, with no options set. */
  static List<Analysis> all() {
    return List.of(
        new ForecastAnalysis(),
        new AnomalyAnalysis(),
        new OutlierAnalysis(),
        new DrillDownAnalysis(),
        new FunnelAnalysis(),
        new CorrelationAnalysis());
  }
}
