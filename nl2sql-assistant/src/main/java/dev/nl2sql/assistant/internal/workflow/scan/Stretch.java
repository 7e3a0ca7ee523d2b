package dev.nl2sql.assistant.internal.workflow.scan;

import java.util.ArrayList;
import java.util.List;

/**
 * Some units of a series, both ends included.
 *
 * @param cost the evidence that it takes to single them out from the period that they are in
 */
public record Stretch(int from, int to, double cost) {
  private static final int ALL_UP_TO = 14;
  private static final int SINGLE_UNITS_UP_TO = 92;

  /** A period, and then the parts of it that a change may have been confined to. */
  public static List<Stretch> within(int from, int to) {
    int length = to - from + 1;
    int pace = length <= ALL_UP_TO ? 1 : (length + ALL_UP_TO - 1) / ALL_UP_TO;
    List<int[]> parts = new ArrayList<>();
    for (int start = from; start <= to; start++) {
      for (int end = start; end <= to; end++) {
        boolean onGrid = (start - from) % pace == 0 && (end == to || (end - from + 1) % pace == 0);
        if (end - start + 1 < length
            && (onGrid || (start == end && length <= SINGLE_UNITS_UP_TO))) {
          parts.add(new int[] {start, end});
        }
      }
    }
    List<Stretch> stretches = new ArrayList<>(List.of(new Stretch(from, to, 0)));
    parts.forEach(part -> stretches.add(new Stretch(part[0], part[1], 2 * Math.log(parts.size()))));
    return stretches;
  }

  public int length() {
    return to - from + 1;
  }
}
