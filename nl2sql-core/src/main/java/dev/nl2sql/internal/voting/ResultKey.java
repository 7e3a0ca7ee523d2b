package dev.nl2sql.internal.voting;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.json.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What two results must share to count as the same answer: their rows, whatever the names and order
 * of the columns, and their numbers to nine digits where they have a fraction.
 *
 * @param rows in the result's order
 */
record ResultKey(List<List<String>> rows) {
  private static final MathContext FRACTIONS = new MathContext(9);

  static ResultKey of(QueryResult result) {
    List<List<String>> columns = new ArrayList<>();
    for (int i = 0; i < result.columns().size(); i++) {
      int column = i;
      columns.add(result.rows().stream().map(row -> text(row.get(column))).toList());
    }
    // Columns are put in an order that depends only on what they hold.
    List<List<String>> ordered =
        columns.stream()
            .map(column -> Map.entry(column.stream().mapToLong(String::hashCode).sum(), column))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
    return new ResultKey(
        IntStream.range(0, result.rows().size())
            .mapToObj(row -> ordered.stream().map(column -> column.get(row)).toList())
            .toList());
  }

  /** The rows and how often each occurs. */
  Map<List<String>, Long> unordered() {
    return rows.stream().collect(groupingBy(row -> row, counting()));
  }

  private static String text(@Nullable Object cell) {
    if (cell == null) {
      return "";
    }
    if (cell instanceof Number number && Double.isFinite(number.doubleValue())) {
      BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
      return "#" + (exact.scale() > 0 ? exact.round(FRACTIONS).stripTrailingZeros() : exact);
    }
    return "'" + ValueText.of(cell);
  }
}
