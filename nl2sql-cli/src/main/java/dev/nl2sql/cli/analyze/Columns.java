package dev.nl2sql.cli.analyze;

import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Finds the columns that options name, and guesses the rest where there is only one choice. */
final class Columns {
  private Columns() {}

  /** The columns of a repeatable option with commas. A name may have a comma of its own. */
  static List<Column> named(Sheet sheet, String option, List<String> values) {
    List<Column> columns =
        names(sheet, values).stream().map(name -> sheet.column(option, name)).toList();
    if (columns.stream().distinct().count() < columns.size()) {
      throw sheet.error(option + " names a column twice.");
    }
    return columns;
  }

  static List<String> names(Sheet sheet, List<String> values) {
    return values.stream()
        .flatMap(v -> sheet.find(v).isPresent() ? Stream.of(v) : Stream.of(v.split(",", -1)))
        .toList();
  }

  /** The columns of amounts that have no other role yet. */
  static List<Column> amounts(Sheet sheet, Collection<Column> taken) {
    List<Column> amounts = free(sheet, taken).filter(Column::holdsAmounts).toList();
    return amounts.size() > 1 && amounts.get(0).countsRows()
        ? amounts.subList(1, amounts.size())
        : amounts;
  }

  /** The columns of names, codes and times that have no other role yet. */
  static List<Column> labels(Sheet sheet, Collection<Column> taken) {
    return free(sheet, taken).filter(c -> !c.holdsAmounts() && !c.isEmpty()).toList();
  }

  /** The one candidate, or an error that lists the choices. */
  static Column only(Sheet sheet, List<Column> candidates, String what, String option) {
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    if (!candidates.isEmpty()) {
      throw sheet.error(
          "several columns could hold %s. Give %s one of %s."
              .formatted(what, option, Sheet.list(candidates)));
    }
    throw sheet.error(
        "no column seems to hold %s. Give %s one of %s.%s"
            .formatted(what, option, Sheet.list(sheet.columns()), emptyOnes(sheet)));
  }

  /** A sentence to end an error with, if columns are empty, since that is the likely reason. */
  static String emptyOnes(Sheet sheet) {
    List<Column> empty = sheet.columns().stream().filter(Column::isEmpty).toList();
    return empty.isEmpty() ? "" : " There are no values in " + Sheet.list(empty) + ".";
  }

  static List<String> cells(List<Column> columns, int row) {
    return columns.stream().map(column -> column.cell(row)).toList();
  }

  /** The cells that name a row, as one text. */
  static String label(List<String> cells) {
    return String.join(" / ", cells.stream().map(c -> c.isEmpty() ? "(empty)" : c).toList());
  }

  private static Stream<Column> free(Sheet sheet, Collection<Column> taken) {
    return sheet.columns().stream().filter(column -> !taken.contains(column));
  }
}
