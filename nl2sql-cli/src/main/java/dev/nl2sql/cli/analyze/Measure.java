package dev.nl2sql.cli.analyze;

import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is analysed: a column, or the ratio of two, which an option writes as X/Y. */
record Measure(List<Column> columns) {
  static Measure of(Column column) {
    return new Measure(List.of(column));
  }

  /** A column whose own name has a slash goes before a ratio, and may also be a part of one. */
  static Measure named(Sheet sheet, String option, String text) {
    Optional<Column> whole = sheet.find(text);
    if (whole.isPresent()) {
      return of(whole.get());
    }
    List<Measure> ratios = new ArrayList<>();
    String unknown = text;
    for (int slash = text.indexOf('/'); slash >= 0; slash = text.indexOf('/', slash + 1)) {
      Optional<Column> above = sheet.find(text.substring(0, slash));
      Optional<Column> below = sheet.find(text.substring(slash + 1));
      if (above.isPresent() && below.isPresent()) {
        ratios.add(new Measure(List.of(above.get(), below.get())));
      } else if (above.isPresent() || below.isPresent()) {
        unknown = above.isPresent() ? text.substring(slash + 1) : text.substring(0, slash);
      }
    }
    if (ratios.size() > 1) {
      throw sheet.error(option + " can be read as more than one ratio. Rename a column.");
    }
    return ratios.isEmpty() ? of(sheet.column(option, unknown)) : ratios.get(0);
  }

  /** The measure of {@code --value}, or else the only column of amounts. */
  static Measure value(Sheet sheet, @Nullable String text, Collection<Column> taken) {
    return text != null
        ? named(sheet, "--value", text)
        : of(Columns.only(sheet, Columns.amounts(sheet, taken), "the values", "--value"));
  }

  boolean isRatio() {
    return columns.size() == 2;
  }

  /** The column itself, or the numerator. */
  Column amount() {
    return columns.get(0);
  }

  Column denominator() {
    return columns.get(1);
  }

  String name() {
    return amount().name() + (isRatio() ? "/" + denominator().name() : "");
  }

  /** The values of each column, NaN in all of them where any is missing. */
  double[][] read(Sheet sheet) {
    double[][] parts = columns.stream().map(sheet::numbers).toArray(double[][]::new);
    for (int row = 0; isRatio() && row < sheet.size(); row++) {
      if (Double.isNaN(parts[0][row]) || Double.isNaN(parts[1][row])) {
        parts[0][row] = Double.NaN;
        parts[1][row] = Double.NaN;
      }
    }
    return parts;
  }
}
