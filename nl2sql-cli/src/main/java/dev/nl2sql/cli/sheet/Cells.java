package dev.nl2sql.cli.sheet;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a cell looks like on its own. */
final class Cells {
  private static final int MAX_QUOTED = 60;
  private static final Pattern DASH = Pattern.compile("\\p{Sc}? *[-–—]{1,2} *\\p{Sc}?");
  private static final Set<String> NOTHING = Set.of("", "null", "(null)", "\\n", "none", "nil");
  private static final Set<String> UNKNOWN =
      Set.of(
          "n/a", "na", "n.a.", "#n/a", "<na>", "nan", "nat", "?", ".", "..", "...", "无", "暂无",
          "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!");

  private Cells() {}

  /** Whether the cell says that there was nothing: a blank, NULL or a dash. */
  static boolean isNothing(String cell) {
    return !startsWithDigit(cell)
        && (NOTHING.contains(cell.toLowerCase(Locale.ROOT)) || DASH.matcher(cell).matches());
  }

  /** Whether the cell says that there was nothing, or that the value is not known. */
  static boolean isMissing(String cell) {
    return !startsWithDigit(cell)
        && (isNothing(cell) || UNKNOWN.contains(cell.toLowerCase(Locale.ROOT)));
  }

  /** Whether the cell is a number or a time, in any spelling. */
  static boolean isValue(String cell) {
    return NumberText.of(cell) != null || TimeText.isTime(cell);
  }

  /** Whether most of the cells that are not missing pass, so that one typo changes nothing. */
  static boolean mostly(List<String> cells, Predicate<String> test) {
    List<String> present = cells.stream().filter(cell -> !isMissing(cell)).toList();
    return present.stream().filter(test).count() * 2 > present.size();
  }

  /** Turns full-width digits and signs, and spaces of every width, into plain ones. */
  static String plain(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('−', '-').replace('–', '-');
  }

  static String quote(String cell) {
    return "'" + (cell.length() > MAX_QUOTED ? cell.substring(0, MAX_QUOTED) + "…" : cell) + "'";
  }

  private static boolean startsWithDigit(String cell) {
    return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
  }
}
