package dev.nl2sql.cli.sheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Points out labels that may be slips of the hand. None is changed: codes can differ so little. */
public final class Labels {
  private static final Pattern IGNORED = Pattern.compile("[\\s\\p{Cf}]|[.,;。]$");

  private Labels() {}

  /** Notes a column that has no labels, or the rows that spell an earlier label another way. */
  public static void check(Sheet sheet, Column column) {
    if (IntStream.range(0, sheet.size()).allMatch(row -> column.cell(row).isEmpty())) {
      sheet.note("The column " + column + " is empty, so it tells no rows apart.");
      return;
    }
    Set<String> seen = new HashSet<>();
    Map<String, String> firstSpellings = new HashMap<>();
    List<Integer> rows = new ArrayList<>();
    for (int row = 0; row < sheet.size(); row++) {
      String label = column.cell(row);
      if (seen.add(label) && firstSpellings.putIfAbsent(key(label), label) != null) {
        rows.add(row);
      }
    }
    if (!rows.isEmpty()) {
      String example = column.cell(rows.get(0));
      sheet.note(
          "In %s, labels that look alike, such as %s and %s, were kept apart"
              .formatted(
                  column,
                  Cells.quote(firstSpellings.getOrDefault(key(example), "")),
                  Cells.quote(example)),
          rows);
    }
  }

  private static String key(String label) {
    return IGNORED.matcher(Cells.plain(label).toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
