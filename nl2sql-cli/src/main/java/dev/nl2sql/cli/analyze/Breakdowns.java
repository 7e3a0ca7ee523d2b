package dev.nl2sql.cli.analyze;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns rows into the leaves of a drill-down. */
final class Breakdowns {
  private static final long MAX_HISTORY_VALUES = 10_000_000;

  private Breakdowns() {}

  /** From rows that each have an actual and an expected value. */
  static Breakdown compared(Sheet sheet, List<Column> dimensions, Comparison comparison) {
    double[][] figures = figures(sheet, comparison.columns());
    Breakdown.AdditiveBuilder sums = Breakdown.additive(names(dimensions));
    Breakdown.RatioBuilder ratios = Breakdown.ratio(names(dimensions));
    List<Integer> unknown = new ArrayList<>();
    for (int row = 0; row < sheet.size(); row++) {
      List<String> labels = Columns.cells(dimensions, row);
      if (isUnknown(figures, row)) {
        unknown.add(row);
      } else if (comparison.actual().isRatio()) {
        ratios.add(labels, figures[0][row], figures[1][row], figures[2][row], figures[3][row]);
      } else {
        sums.add(labels, figures[0][row], figures[1][row]);
      }
    }
    sheet.note("Left out because a value is not known", unknown);
    return comparison.actual().isRatio() ? ratios.build() : sums.build();
  }

  /**
   * From rows over time. A leaf with no row at a step had nothing then.
   *
   * @param steps any series of the steps that the histories are to have
   */
  static Breakdown overTime(
      Sheet sheet, List<Column> dimensions, Measure measure, Timeline timeline, TimeSeries steps) {
    double[][] figures = figures(sheet, measure.columns());
    sheet.note(
        "A value is not known, so neither is its segment's at that time",
        IntStream.range(0, sheet.size()).filter(row -> isUnknown(figures, row)).boxed().toList());
    Map<List<String>, double[][]> leaves = new LinkedHashMap<>();
    for (int row = 0; row < sheet.size(); row++) {
      LocalDateTime time = timeline.times().values().get(row);
      if (time != null && steps.indexOf(time) < steps.size()) {
        double[][] history =
            leaves.computeIfAbsent(
                Columns.cells(dimensions, row), unused -> new double[figures.length][steps.size()]);
        checkSize(leaves.size(), steps.size());
        for (int part = 0; part < figures.length; part++) {
          history[part][(int) steps.indexOf(time)] += figures[part][row];
        }
      }
    }
    if (measure.isRatio()) {
      Breakdown.RatioBuilder ratios = Breakdown.ratio(names(dimensions));
      leaves.forEach(
          (labels, h) -> ratios.add(labels, steps.withValues(h[0]), steps.withValues(h[1])));
      return ratios.build();
    }
    Breakdown.AdditiveBuilder sums = Breakdown.additive(names(dimensions));
    leaves.forEach((labels, h) -> sums.add(labels, steps.withValues(h[0])));
    return sums.build();
  }

  /** A segment that is new or gone leaves an empty cell, which is zero. N/A stays unknown. */
  private static double[][] figures(Sheet sheet, List<Column> columns) {
    double[][] figures = new double[columns.size()][];
    for (int i = 0; i < figures.length; i++) {
      Column column = columns.get(i);
      if (column.isEmpty()) {
        throw sheet.error("the column " + column + " has no values.");
      }
      double[] values = sheet.numbers(column);
      List<Integer> empty =
          IntStream.range(0, values.length).filter(column::isNothing).boxed().toList();
      empty.forEach(row -> values[row] = 0);
      sheet.note("An empty " + column + " was counted as zero", empty);
      figures[i] = values;
    }
    return figures;
  }

  private static boolean isUnknown(double[][] figures, int row) {
    for (double[] column : figures) {
      if (Double.isNaN(column[row])) {
        return true;
      }
    }
    return false;
  }

  private static void checkSize(long leaves, int steps) {
    if (leaves > Breakdown.MAX_HISTORIES || leaves * steps > MAX_HISTORY_VALUES) {
      throw new AnalysisException(
          AnalysisException.Reason.TOO_LARGE,
          "There are too many segments to forecast over "
              + steps
              + " steps. Give fewer --dimensions, or a longer --step.");
    }
  }

  private static List<String> names(List<Column> dimensions) {
    return dimensions.stream().map(Column::name).toList();
  }
}
