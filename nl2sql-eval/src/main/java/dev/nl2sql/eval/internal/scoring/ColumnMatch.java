package dev.nl2sql.eval.internal.scoring;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Spider 2.0's rule, which looks for each gold column on its own. Its scorer passes both results
 * through CSV, so what counts is how a value is spelled and not its type.
 */
public final class ColumnMatch {
  private static final double TOLERANCE = 0.01;
  private static final double RELATIVE_TOLERANCE = 1e-9;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][-+]?\\d++)?");
  private static final Set<String> MISSING =
      Set.of("", "NaN", "nan", "NULL", "null", "None", "NA", "N/A", "n/a");
  private static final Comparator<Object> NUMBERS_THEN_TEXT =
      Comparator.comparing((Object cell) -> cell instanceof Double number ? number : Double.NaN)
          .thenComparing(Object::toString);

  private ColumnMatch() {}

  /** Whether {@code actual} has the gold columns at these positions, or all if none is given. */
  public static boolean holds(Grid actual, Grid gold, List<Integer> positions, boolean ordered) {
    if (actual.rows().size() != gold.rows().size()) {
      return false;
    }
    List<List<Object>> offered =
        IntStream.range(0, actual.width()).mapToObj(i -> column(actual, i, ordered)).toList();
    return IntStream.range(0, gold.width())
        .filter(i -> positions.isEmpty() || positions.contains(i))
        .mapToObj(i -> column(gold, i, ordered))
        .allMatch(wanted -> offered.stream().anyMatch(column -> alike(column, wanted)));
  }

  private static List<Object> column(Grid grid, int index, boolean ordered) {
    Stream<Object> cells = grid.column(index).stream().map(ColumnMatch::asSpelled);
    return (ordered ? cells : cells.sorted(NUMBERS_THEN_TEXT)).toList();
  }

  private static Object asSpelled(Object cell) {
    String text = cell.toString().strip();
    if (cell instanceof Grid.Null || MISSING.contains(text)) {
      return "";
    }
    return NUMBER.matcher(text).matches() ? (Object) Double.valueOf(text) : text;
  }

  private static boolean alike(List<Object> ours, List<Object> gold) {
    return IntStream.range(0, gold.size()).allMatch(i -> alike(ours.get(i), gold.get(i)));
  }

  private static boolean alike(Object ours, Object gold) {
    return ours.equals(gold)
        || (ours instanceof Double a
            && gold instanceof Double b
            && Math.abs(a - b) <= Math.max(TOLERANCE, RELATIVE_TOLERANCE * Math.abs(b)));
  }
}
