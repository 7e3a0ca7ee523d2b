package dev.nl2sql.assistant.internal.agent;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a difference, share or total, so that it is a tool's figure and not the model's. */
final class Arithmetic {
  private static final int MAX_LENGTH = 500;
  private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?");
  private static final Pattern AGGREGATE =
      Pattern.compile("(?i)(sum|avg|min|max)\\(\\s*\\{?(r\\d{1,4})\\.([^(){}]+)}?\\s*\\)");

  /** What converts units and periods, and so needs no source. */
  private static final Set<String> CONSTANTS =
      Set.of("1", "2", "3", "4", "7", "12", "24", "30", "52", "60", "100", "365", "1000");

  private final String text;
  private final Results results;
  private final Figures figures;
  private int at;
  private boolean fromData;
  private boolean fromHidden;

  Arithmetic(String text, Results results, Figures figures) {
    this.text = text;
    this.results = results;
    this.figures = figures;
  }

  double value() {
    if (text.length() > MAX_LENGTH) {
      throw new Mistake("The expression is longer than " + MAX_LENGTH + " characters.");
    }
    double value = sum();
    if (at < text.length()) {
      throw unreadable();
    }
    if (!fromData) {
      throw new Mistake("The expression uses no figure of a result.");
    }
    if (!Double.isFinite(value)) {
      throw new Mistake("The expression divides by zero or uses a missing value.");
    }
    return value;
  }

  /** Whether the value follows from one that no model may see. */
  boolean isHidden() {
    return fromHidden;
  }

  private double sum() {
    double value = product();
    while (true) {
      if (takes('+')) {
        value += product();
      } else if (takes('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  private double product() {
    double value = operand();
    while (true) {
      if (takes('*')) {
        value *= operand();
      } else if (takes('/')) {
        value /= operand();
      } else {
        return value;
      }
    }
  }

  private double operand() {
    if (takes('-')) {
      return -operand();
    }
    if (takes('(')) {
      double value = sum();
      if (!takes(')')) {
        throw unreadable();
      }
      return value;
    }
    return next(NUMBER)
        .map(found -> number(found.group()))
        .or(() -> next(AGGREGATE).map(this::aggregate))
        .or(() -> next(Results.REFERENCE).map(this::cell))
        .orElseThrow(this::unreadable);
  }

  private double number(String digits) {
    BigDecimal number = new BigDecimal(digits);
    boolean found = figures.has(number);
    if (!found && !CONSTANTS.contains(number.stripTrailingZeros().toPlainString())) {
      throw new Mistake(digits + " is in no result. Query it first.");
    }
    fromData |= found;
    return number.doubleValue();
  }

  private double aggregate(MatchResult call) {
    Result result = results.get(call.group(2));
    if (result.data().isTruncated()) {
      throw new Mistake(result.name() + " is cut off. Aggregate in the query.");
    }
    DoubleSummaryStatistics all = result.statistics(use(result, call.group(3)));
    return switch (all.getCount() == 0 ? "" : call.group(1).toLowerCase(Locale.ROOT)) {
      case "sum" -> all.getSum();
      case "avg" -> all.getAverage();
      case "min" -> all.getMin();
      case "max" -> all.getMax();
      default -> Double.NaN;
    };
  }

  private double cell(MatchResult reference) {
    Result result = results.get(reference.group(1));
    int row = reference.group(3) == null ? 1 : Integer.parseInt(reference.group(3));
    if (row < 1 || row > result.size()) {
      throw new Mistake(result.name() + " has no row " + row + ".");
    }
    return result.number(row - 1, use(result, reference.group(2)));
  }

  private int use(Result result, String name) {
    int column = result.column(name);
    fromData = true;
    fromHidden |= result.hidden().contains(column);
    return column;
  }

  private Optional<MatchResult> next(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher.toMatchResult());
  }

  private boolean takes(char symbol) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == symbol;
    at += found ? 1 : 0;
    return found;
  }

  private Mistake unreadable() {
    return new Mistake(
        "Use only numbers without commas, + - * / ( ), and sum, avg, min or max of a column, as in sum(r1.total).");
  }
}
