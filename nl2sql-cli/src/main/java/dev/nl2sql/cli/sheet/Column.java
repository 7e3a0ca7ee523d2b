package dev.nl2sql.cli.sheet;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A column's cells as they were written, and what they seem to be. */
public final class Column {
  private static final int SAMPLE = 50;
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i)(^|[^a-z])(date|datetime|time|timestamp|ts|ds|dt|epoch|year|month|yyyymm(dd)?|week"
              + "|day|hour|period|datum|jahr|monat|fecha|at)([^a-z]|$)|日期|时间|年份|月份|年月|^[年月周日]$");
  private static final Pattern KEY_NAME =
      Pattern.compile("(?i)(^|[^a-z])(id|code|zip|sku|no|nr|index)\\.?$|^#$|编号|序号|代码");
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z])(?=[A-Z])");
  private static final Pattern LEADING_ZERO = Pattern.compile("0\\d+");

  private final String name;
  private final List<String> cells;
  private final boolean typed;

  Column(String name, List<String> cells, boolean typed) {
    this.name = name;
    this.cells = cells;
    this.typed = typed;
  }

  /** The name in the header, made unique. */
  public String name() {
    return name;
  }

  /** The same cells under another name. */
  public Column as(String otherName) {
    return new Column(otherName, cells, typed);
  }

  /** The text of a cell, without quotes or padding. */
  public String cell(int row) {
    return cells.get(row);
  }

  /** Whether a cell says that there was nothing, as opposed to a value that is not known. */
  public boolean isNothing(int row) {
    return Cells.isNothing(cell(row));
  }

  /** Whether no cell has a value. */
  public boolean isEmpty() {
    return cells.stream().allMatch(Cells::isMissing);
  }

  /** Whether it holds dates, or numbers that its name and range show to be times. */
  public boolean holdsTimes() {
    if (!holdsNumbers()) {
      return holdsDates();
    }
    return TIME_NAME.matcher(words()).find()
        && (holdsDates() || TimeReader.numbering(this, sampledNumbers()) != null);
  }

  /** Whether it holds rising numbers that could be times, whatever its name. */
  public boolean ascendsLikeTimes() {
    double[] numbers = sampledNumbers();
    return !KEY_NAME.matcher(words()).find()
        && TimeReader.numbering(this, numbers) != null
        && IntStream.range(1, numbers.length).allMatch(i -> numbers[i - 1] <= numbers[i]);
  }

  /** Whether it holds numbers that are neither times nor codes such as 007. */
  public boolean holdsAmounts() {
    return holdsNumbers()
        && !holdsTimes()
        && !KEY_NAME.matcher(words()).find()
        && sample().stream().noneMatch(cell -> LEADING_ZERO.matcher(cell).matches());
  }

  /** Whether it counts up by one from row to row, as row numbers and periods do. */
  public boolean countsRows() {
    NumberText first = cells.isEmpty() ? null : NumberText.of(cell(0));
    return first != null
        && cells.size() > 2
        && (first.withPoint() == 0 || first.withPoint() == 1)
        && IntStream.range(0, cells.size())
            .allMatch(row -> cell(row).equals(String.valueOf(row + (int) first.withPoint())));
  }

  boolean holdsNumbers() {
    return Cells.mostly(sample(), cell -> NumberText.of(cell) != null && !isDateWithUnit(cell));
  }

  boolean holdsDates() {
    return !typed && Cells.mostly(sample(), TimeText::isTime);
  }

  /** Whether a database gave the cells as numbers, so that a point is a decimal point. */
  boolean typed() {
    return typed;
  }

  /** Cells from all over the column. */
  List<String> sample() {
    List<String> present = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    int size = Math.min(SAMPLE, present.size());
    return IntStream.range(0, size)
        .mapToObj(i -> present.get((int) ((long) i * present.size() / size)))
        .toList();
  }

  private double[] sampledNumbers() {
    return sample().stream()
        .map(NumberText::of)
        .filter(Objects::nonNull)
        .mapToDouble(n -> Double.isNaN(n.withPoint()) ? n.withComma() : n.withPoint())
        .toArray();
  }

  /** 2024年 and 2024 Mar have the form of an amount and its unit. */
  private static boolean isDateWithUnit(String cell) {
    return Character.isLetter(cell.charAt(cell.length() - 1)) && TimeText.isTime(cell);
  }

  private String words() {
    return WORD_START.matcher(name).replaceAll(" ");
  }

  /** The name in quotes, for messages. */
  @Override
  public String toString() {
    return Cells.quote(name);
  }
}
