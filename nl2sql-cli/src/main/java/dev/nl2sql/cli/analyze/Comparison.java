package dev.nl2sql.cli.analyze;

import dev.nl2sql.cli.sheet.Column;
import dev.nl2sql.cli.sheet.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of what happened and of what was expected. */
record Comparison(Measure actual, Measure expected) {
  private static final Pattern ACTUAL = Pattern.compile("(?i)actual|real|current|this|after|实际|本期");
  private static final Pattern EXPECTED =
      Pattern.compile(
          "(?i)expect|predict|forecast|plan|budget|target|baseline|previous|prior|last|before|预期|预测|预算|计划|目标|上期");

  /** Takes the options' columns, and guesses one that is not given from its name. */
  static Comparison of(
      Sheet sheet, @Nullable String actual, @Nullable String expected, List<Column> taken) {
    List<Column> used = new ArrayList<>(taken);
    Measure given = expected == null ? null : Measure.named(sheet, "--expected", expected);
    if (given != null) {
      used.addAll(given.columns());
    }
    Measure is =
        actual == null
            ? guess(sheet, used, ACTUAL, "actual")
            : Measure.named(sheet, "--actual", actual);
    used.addAll(is.columns());
    Measure was = given != null ? given : guess(sheet, used, EXPECTED, "expected");
    if (is.isRatio() != was.isRatio()) {
      throw sheet.error("--actual and --expected must both be a column, or both a ratio X/Y.");
    }
    return new Comparison(is, was);
  }

  /** Whether some column's name says that it holds expected values. */
  static boolean isOffered(Sheet sheet) {
    return Columns.amounts(sheet, List.of()).stream()
        .anyMatch(c -> EXPECTED.matcher(c.name()).find());
  }

  /** Those of the actual value, and then those of the expected one. */
  List<Column> columns() {
    return Stream.concat(actual.columns().stream(), expected.columns().stream()).toList();
  }

  private static Measure guess(Sheet sheet, List<Column> used, Pattern name, String role) {
    List<Column> amounts = Columns.amounts(sheet, used);
    List<Column> named = amounts.stream().filter(c -> name.matcher(c.name()).find()).toList();
    return Measure.of(
        Columns.only(
            sheet, named.size() == 1 ? named : amounts, "the " + role + " values", "--" + role));
  }
}
