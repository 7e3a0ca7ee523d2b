package dev.nl2sql.cli.sheet;

import dev.nl2sql.cli.sheet.Conventions.DecimalMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column as numbers, with one decimal mark and one unit for all of it. */
final class NumberReader {
  private static final String ADVICE = "--decimal point or --decimal comma";

  private final Sheet sheet;
  private final Column column;
  private final List<@Nullable NumberText> numbers = new ArrayList<>();

  NumberReader(Sheet sheet, Column column) {
    this.sheet = sheet;
    this.column = column;
  }

  /** Returns the values, with NaN for those that are missing. */
  double[] read() {
    for (int row = 0; row < sheet.size(); row++) {
      NumberText number = NumberText.of(column.cell(row));
      if (number == null && !Cells.isMissing(column.cell(row))) {
        throw sheet.badCell(row, column, "is not a number. Correct it, or leave the cell empty.");
      }
      numbers.add(number);
    }
    checkUnits();
    DecimalMark mark = mark();
    double[] values = new double[sheet.size()];
    for (int row = 0; row < values.length; row++) {
      NumberText number = numbers.get(row);
      values[row] = number == null ? Double.NaN : number.value(mark);
      if (number != null && Double.isNaN(values[row])) {
        throw sheet.badCell(
            row, column, "is not a number in a column with a decimal " + name(mark) + ".");
      }
    }
    return values;
  }

  private void checkUnits() {
    String unit = present().map(NumberText::unit).filter(u -> !u.isEmpty()).findFirst().orElse("");
    if (unit.isEmpty()) {
      return;
    }
    // Beside 5% or 5 k, a bare 5 may mean another amount. Ledgers mark only the first amount.
    boolean optional =
        Character.getType(unit.charAt(unit.length() - 1)) == Character.CURRENCY_SYMBOL;
    boolean usual = present().filter(n -> n.unit().equals(unit)).count() * 2 >= present().count();
    for (int row = 0; row < numbers.size(); row++) {
      NumberText number = numbers.get(row);
      if (number == null || (number.unit().isEmpty() && (optional || number.withPoint() == 0))) {
        continue;
      }
      if (number.unit().equals(unit) != (usual || optional)) {
        throw sheet.badCell(row, column, "is not in the unit of the other cells. Use one unit.");
      }
    }
    sheet.note(column + " is in " + unit + ".");
  }

  private DecimalMark mark() {
    if (column.typed()) {
      return DecimalMark.POINT;
    }
    DecimalMark given = sheet.conventions().decimalMark();
    if (given != null) {
      return given;
    }
    long points = present().filter(n -> n.provenMark() == DecimalMark.POINT).count();
    long commas = present().filter(n -> n.provenMark() == DecimalMark.COMMA).count();
    if (commas > points) {
      sheet.note(column + " was read with a decimal comma.");
      return DecimalMark.COMMA;
    }
    for (int row = 0; points == 0 && row < numbers.size(); row++) {
      NumberText number = numbers.get(row);
      if (number != null && number.isAmbiguous()) {
        return markFromContext(row);
      }
    }
    return DecimalMark.POINT;
  }

  /** Decides for a column in which every mark has three digits after it. */
  private DecimalMark markFromContext(int row) {
    String cell = column.cell(row);
    boolean hasPoint = Cells.plain(cell).contains(".");
    List<DecimalMark> elsewhere =
        sheet.columns().stream()
            .filter(Column::holdsNumbers)
            .flatMap(other -> other.sample().stream())
            .map(NumberText::of)
            .filter(Objects::nonNull)
            .map(NumberText::provenMark)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (hasPoint && sheet.separator() == ',' && !elsewhere.equals(List.of(DecimalMark.COMMA))) {
      return DecimalMark.POINT;
    }
    if (elsewhere.size() != 1
        && sheet.separator() != ','
        && (sheet.separator() == ';' || !hasPoint)) {
      throw sheet.badCell(
          row,
          column,
          "may have decimals or thousands, and nothing says which. Add " + ADVICE + ".");
    }
    DecimalMark mark = elsewhere.size() == 1 ? elsewhere.get(0) : DecimalMark.POINT;
    sheet.note(
        "In %s, %s was read as having %s; settle it with %s."
            .formatted(
                column,
                Cells.quote(cell),
                hasPoint == (mark == DecimalMark.POINT) ? "decimals" : "thousands",
                ADVICE));
    return mark;
  }

  private Stream<NumberText> present() {
    return numbers.stream().filter(Objects::nonNull);
  }

  private static String name(DecimalMark mark) {
    return mark == DecimalMark.POINT ? "point" : "comma";
  }
}
