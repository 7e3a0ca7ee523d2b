package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.json.ValueText;
import dev.nl2sql.internal.text.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table that a step made, under the name by which later steps use it.
 *
 * @param hidden the columns whose values no model may see
 */
record Result(String name, QueryResult data, Set<Integer> hidden) {
  private static final int SHOWN_WHOLE = 12;
  private static final int SHOWN_AT_EACH_END = 3;
  private static final int MAX_COLUMNS = 12;
  private static final int MAX_CELL = 80;

  /** Finds a column whatever its case. */
  int column(String wanted) {
    int index = columnNames().stream().map(Result::key).toList().indexOf(key(wanted));
    if (index < 0) {
      throw new Mistake(
          "%s has no column %s. It has: %s."
              .formatted(name, Texts.clip(wanted, 40), String.join(", ", columnNames())));
    }
    return index;
  }

  /** The names, each different and fit to stand in a reference. */
  List<String> columnNames() {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (ResultColumn column : data.columns()) {
      String label = Texts.clip(Texts.oneLine(column.name().replaceAll("[{}.\"']", "_")), 60);
      while (label.isEmpty() || !taken.add(key(label))) {
        label += "_" + (names.size() + 1);
      }
      names.add(label);
    }
    return names;
  }

  /** A number, which some engines return as text. NULL is NaN. */
  double number(int row, int column) {
    Object cell = data.rows().get(row).get(column);
    if (cell == null) {
      return Double.NaN;
    }
    try {
      return cell instanceof Number number
          ? number.doubleValue()
          : new BigDecimal(cell.toString().strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new Mistake(columnNames().get(column) + " of " + name + " does not hold numbers.");
    }
  }

  boolean isNumeric(int column) {
    List<Object> known =
        data.rows().stream().<Object>flatMap(row -> Stream.ofNullable(row.get(column))).toList();
    return !known.isEmpty() && known.stream().allMatch(Number.class::isInstance);
  }

  DoubleSummaryStatistics statistics(int column) {
    return IntStream.range(0, size())
        .mapToDouble(row -> number(row, column))
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  /** The numbers of a single row, by name. */
  Map<String, Number> figures() {
    Map<String, Number> figures = new LinkedHashMap<>();
    List<String> names = columnNames();
    for (int column = 0; size() == 1 && column < names.size(); column++) {
      if (data.rows().get(0).get(column) instanceof Number number) {
        figures.put(names.get(column), number);
      }
    }
    return figures;
  }

  int size() {
    return data.rows().size();
  }

  String path() {
    return "results/" + name + ".json";
  }

  /** A few rows for the prompt, a JSON array each, so that no cell can pose as anything else. */
  String preview() {
    List<String> names = columnNames();
    int width = Math.min(MAX_COLUMNS, names.size());
    int shown = size() <= SHOWN_WHOLE ? size() : 2 * SHOWN_AT_EACH_END;
    StringBuilder text = new StringBuilder(name + ": " + size() + (size() == 1 ? " row" : " rows"));
    text.append(data.isTruncated() ? " (cut off: there are more)" : "");
    text.append(" of ").append(array(names.subList(0, width)));
    for (int i = 0; i < shown; i++) {
      int row = i < SHOWN_AT_EACH_END ? i : size() - shown + i;
      text.append(i == SHOWN_AT_EACH_END && row > i ? "\n…" : "");
      text.append('\n')
          .append(array(cells(row, names).stream().limit(width).map(Result::brief).toList()));
    }
    if (shown < size() || width < names.size()) {
      text.append("\nAll of it is in ").append(path());
    }
    for (int column = 0; column < width && shown < size() && !data.isTruncated(); column++) {
      if (!hidden.contains(column) && isNumeric(column)) {
        DoubleSummaryStatistics all = statistics(column);
        text.append(
            "\n%s: min %s, max %s, sum %s"
                .formatted(
                    names.get(column), text(all.getMin()), text(all.getMax()), text(all.getSum())));
      }
    }
    return text.toString();
  }

  /** The whole table, a row to a line. The model can read the file, so it hides the same cells. */
  String toJson() {
    List<String> names = columnNames();
    return IntStream.range(0, size())
        .mapToObj(row -> array(cells(row, names)))
        .collect(
            joining(
                ",\n",
                "{\"columns\": %s, \"truncated\": %s, \"rows\": [\n"
                    .formatted(array(names), data.isTruncated()),
                "\n]}\n"));
  }

  /** A value without the digits that only floating point has. */
  static String text(@Nullable Object value) {
    return ValueText.of(value instanceof Double ? brief(value) : value);
  }

  private List<@Nullable Object> cells(int row, List<String> names) {
    List<@Nullable Object> cells = new ArrayList<>(data.rows().get(row));
    for (int column : hidden) {
      if (cells.get(column) != null) {
        cells.set(column, "{" + name + "." + names.get(column) + "." + (row + 1) + "}");
      }
    }
    return cells;
  }

  private static @Nullable Object brief(@Nullable Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return rounded(BigDecimal.valueOf(number));
    }
    if (value instanceof BigDecimal number) {
      return rounded(number);
    }
    if (value instanceof byte[]) {
      return "<binary>";
    }
    String text = ValueText.of(value);
    return text.length() > MAX_CELL ? Texts.clipWhole(text, MAX_CELL) : value;
  }

  private static BigDecimal rounded(BigDecimal number) {
    int whole = number.precision() - number.scale();
    return number.round(new MathContext(Math.max(6, whole + 2))).stripTrailingZeros();
  }

  private static String array(List<? extends @Nullable Object> cells) {
    return cells.stream().map(cell -> Json.cell(cell).toString()).collect(joining(", ", "[", "]"));
  }

  private static String key(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
