package dev.nl2sql.eval.internal.scoring;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows whose cells are equal when their values are, whatever Java type the driver chose. */
public record Grid(List<List<Object>> rows) {
  private static final int SIGNIFICANT_DIGITS = 9;
  private static final int LEAST_DECIMALS = 2;

  enum Null {
    VALUE
  }

  public static Grid of(List<? extends List<? extends @Nullable Object>> rows) {
    List<List<Object>> cells = new ArrayList<>();
    for (List<? extends @Nullable Object> row : rows) {
      cells.add(cells(row));
    }
    return new Grid(cells);
  }

  int width() {
    return rows.isEmpty() ? 0 : rows.get(0).size();
  }

  List<Object> column(int index) {
    return rows.stream().map(row -> row.get(index)).toList();
  }

  /** Drops the digits in which two ways to add up the same floating-point numbers differ. */
  public Grid rounded() {
    return new Grid(rows.stream().map(row -> row.stream().map(Grid::round).toList()).toList());
  }

  public boolean hasTheDistinctRowsOf(Grid gold) {
    return Set.copyOf(rows).equals(Set.copyOf(gold.rows));
  }

  public boolean equalsUnderSomeColumnOrder(Grid gold, boolean ordered) {
    if (rows.size() != gold.rows.size() || width() != gold.width()) {
      return false;
    }
    return ordered ? counts(columns()).equals(counts(gold.columns())) : extend(List.of(), gold);
  }

  /** Whether columns that match the gold's first ones can be followed by matches for the rest. */
  private boolean extend(List<Integer> chosen, Grid gold) {
    if (chosen.size() == width()) {
      return true;
    }
    Map<List<Object>, Long> wanted =
        counts(gold.project(IntStream.rangeClosed(0, chosen.size()).boxed().toList()));
    // Trying each of several identical columns, such as all-NULL ones, would take factorial time.
    Set<List<Object>> tried = new HashSet<>();
    for (int column = 0; column < width(); column++) {
      if (!chosen.contains(column) && tried.add(column(column))) {
        List<Integer> longer = new ArrayList<>(chosen);
        longer.add(column);
        if (counts(project(longer)).equals(wanted) && extend(longer, gold)) {
          return true;
        }
      }
    }
    return false;
  }

  private List<List<Object>> columns() {
    return IntStream.range(0, width()).mapToObj(this::column).toList();
  }

  private List<List<Object>> project(List<Integer> columns) {
    return rows.stream().map(row -> columns.stream().map(row::get).toList()).toList();
  }

  private static Map<List<Object>, Long> counts(List<List<Object>> lists) {
    return lists.stream().collect(groupingBy(identity(), counting()));
  }

  private static Object round(Object cell) {
    if (cell instanceof BigDecimal number) {
      int wholeDigits = number.precision() - number.scale();
      int scale = Math.max(LEAST_DECIMALS, SIGNIFICANT_DIGITS - wholeDigits);
      // Sums fall a little on either side of a tie such as x.125, so the noise goes first.
      return number
          .setScale(scale + 3, RoundingMode.HALF_UP)
          .setScale(scale, RoundingMode.HALF_UP)
          .stripTrailingZeros();
    }
    return cell;
  }

  private static List<Object> cells(List<? extends @Nullable Object> values) {
    List<Object> cells = new ArrayList<>(values.size());
    for (Object value : values) {
      cells.add(cell(value));
    }
    return cells;
  }

  private static Object cell(@Nullable Object value) {
    if (value == null) {
      return Null.VALUE;
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return number;
    } else if (value instanceof Float number && !Float.isFinite(number)) {
      return number.doubleValue();
    } else if (value instanceof Number number) {
      return new BigDecimal(number.toString()).stripTrailingZeros();
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    return value instanceof List<?> list ? cells(list) : value;
  }
}
