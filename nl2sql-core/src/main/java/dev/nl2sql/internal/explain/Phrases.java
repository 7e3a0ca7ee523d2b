package dev.nl2sql.internal.explain;

import dev.nl2sql.internal.text.Wording;
import java.util.Map;
import java.util.Optional;

/** The words for operators and functions. Each {@code %s} stands for an operand. */
final class Phrases {
  private static final Map<String, Wording> OPERATORS =
      Map.ofEntries(
          entry("=", "%s is %s", "%s 为 %s"),
          entry("==", "%s is %s", "%s 为 %s"),
          entry("<>", "%s is not %s", "%s 不为 %s"),
          entry("!=", "%s is not %s", "%s 不为 %s"),
          entry("<", "%s is less than %s", "%s 小于 %s"),
          entry("<=", "%s is at most %s", "%s 不大于 %s"),
          entry(">", "%s is more than %s", "%s 大于 %s"),
          entry(">=", "%s is at least %s", "%s 不小于 %s"),
          entry("LIKE", "%s is like %s", "%s 形如 %s"),
          entry("ILIKE", "%s is like %s in any case", "%s 形如 %s（不分大小写）"),
          entry("NOT LIKE", "%s is not like %s", "%s 不形如 %s"),
          entry("BETWEEN", "%s is from %s to %s", "%s 在 %s 到 %s 之间"),
          entry("NOT BETWEEN", "%s is outside %s to %s", "%s 不在 %s 到 %s 之间"),
          entry("IS NULL", "%s is missing", "%s 为空"),
          entry("IS NOT NULL", "%s is present", "%s 不为空"),
          entry("NOT", "it is not so that %s", "并非 %s"),
          entry("EXISTS", "there is a row in %s", "存在 %s"),
          entry("+", "%s + %s", "%s + %s"),
          entry("-", "%s - %s", "%s - %s"),
          entry("*", "%s × %s", "%s × %s"),
          entry("/", "%s ÷ %s", "%s ÷ %s"));
  private static final Map<String, Wording> DATE_OPERATORS =
      Map.ofEntries(
          entry("<", "%s is before %s", "%s 早于 %s"),
          entry("<=", "%s is on or before %s", "%s 不晚于 %s"),
          entry(">", "%s is after %s", "%s 晚于 %s"),
          entry(">=", "%s is on or after %s", "%s 不早于 %s"));
  private static final Map<String, Wording> FUNCTIONS =
      Map.ofEntries(
          entry("count", "the number of %s values", "%s 的个数"),
          entry("sum", "the total of %s", "%s 的合计"),
          entry("avg", "the average of %s", "%s 的平均值"),
          entry("min", "the lowest %s", "%s 的最小值"),
          entry("max", "the highest %s", "%s 的最大值"),
          entry("median", "the median of %s", "%s 的中位数"),
          entry("measure", "%s", "%s"));

  private static final Map<String, Wording> FUNCTIONS_OF_TWO =
      Map.ofEntries(
          entry("coalesce", "%s, or %s if that is missing", "%s，为空时取 %s"),
          entry("ifnull", "%s, or %s if that is missing", "%s，为空时取 %s"),
          entry("nullif", "%s, or NULL if that is %s", "%s，等于 %s 时取 NULL"),
          entry("round", "%s, rounded to %s decimals", "%s，保留 %s 位小数"));

  private static final Map<String, Wording> OVER_ORDERED_ROWS =
      Map.ofEntries(
          entry("row_number", "the row's position", "行的序号"),
          entry("rank", "the rank, with gaps after ties", "名次（并列后跳号）"),
          entry("dense_rank", "the rank, without gaps after ties", "名次（并列后不跳号）"),
          entry("sum", "the running total of %s", "%s 的累计值"),
          entry("lag", "%s of the row before", "上一行的 %s"),
          entry("lead", "%s of the row after", "下一行的 %s"));

  private Phrases() {}

  /** Empty if there are no words for it with this many operands. */
  static Optional<Wording> operator(String operator, int operands, boolean onDates) {
    return Optional.ofNullable(onDates ? DATE_OPERATORS.get(operator) : null)
        .or(() -> Optional.ofNullable(OPERATORS.get(operator)))
        .filter(words -> takes(words, operands));
  }

  /** The words for a function of one argument. */
  static Optional<Wording> function(String name) {
    return Optional.ofNullable(FUNCTIONS.get(name));
  }

  /** The words for a function of several arguments. */
  static Optional<Wording> function(String name, int arguments) {
    return Optional.ofNullable(FUNCTIONS_OF_TWO.get(name)).filter(words -> takes(words, arguments));
  }

  /** The words for a function over a window that has no frame of its own. */
  static Optional<Wording> overWindow(String name, int arguments, boolean ordered) {
    return Optional.ofNullable((ordered ? OVER_ORDERED_ROWS : FUNCTIONS).get(name))
        .filter(words -> takes(words, arguments) && !name.equals("count"));
  }

  private static boolean takes(Wording words, int operands) {
    return words.english().chars().filter(c -> c == '%').count() == operands;
  }

  private static Map.Entry<String, Wording> entry(String key, String english, String chinese) {
    return Map.entry(key, new Wording(english, chinese));
  }
}
