package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.internal.text.Texts;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbers that tools have shown a model, against which what it writes is checked. */
final class Figures {
  private static final String NUMBER =
      "(?:\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.\\d+)?(?:[eE][-+]?\\d{1,2}(?!\\d))?|\\.\\d+";
  private static final String START = "(?<![A-Za-z_\\d]|\\d\\.)";
  private static final Pattern GROUPED = Pattern.compile(START + "(?:" + NUMBER + ")");
  private static final Pattern PLAIN =
      Pattern.compile(START + "\\d+(?:\\.\\d+)?(?![\\d.]*[eE]\\d)");
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?<about>(?i:about|around|roughly|nearly|almost|approximately|~|≈|约|近) ?[$€£¥￥]?)?"
              + START
              + "(?<number>"
              + NUMBER
              + ")(?: ?(?<unit>万亿|千万|百万|[千万亿]|(?:(?i:thousand|million|billion|trillion|bn|mn)|[kKmMB])(?![A-Za-z])))?"
              + "(?<percent> ?(?:%|(?i:per ?cent)|个百分点|pp(?![a-z])))?"
              + "(?<span>[ -]?(?:(?i:hour|day|week|month|quarter|year)|个?(?:小时|天|周|星期|月|季度|年)))?");
  private static final String MONTH =
      "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)(?![a-z])";
  private static final String DAY = "(?:[12]\\d|3[01]|0?[1-9])(?![\\d%]|[.,]\\d)(?:st|nd|rd|th)?";

  /** Dates, times of day, ranks and the numbers of a list say where a figure is, not what. */
  private static final Pattern NO_FIGURE =
      Pattern.compile(
          "(?m)(?<![\\d.,])(?:"
              + String.join(
                  "|",
                  "(?:19|20)\\d\\d[-/](?:W\\d\\d|Q[1-4]|[01]?\\d(?:[-/][0-3]?\\d)?)(?:T(?=\\d))?(?![\\d%](?!\\d:))",
                  "[0-2]?\\d:[0-5]\\d(?::[0-5]\\d(?:\\.\\d+)?)?",
                  MONTH + "\\.? " + DAY + "(?: ?(?:[-–]|to|and) ?" + DAY + ")?",
                  DAY + "(?: ?(?:[-–]|to|and) ?" + DAY + ")? (?:of )?" + MONTH,
                  "(?:19|20)\\d\\d ?年",
                  "(?:1[0-2]|0?[1-9]) ?月",
                  "[0-3]?\\d ?[日号]",
                  "\\d{1,2}(?:st|nd|rd|th)\\b",
                  "(?:(?i:\\b(?:top|bottom|step)) |第 ?|前 ?)\\d{1,2}(?![\\d%万亿]|[.,]\\d)",
                  "^[ *#]*\\d{1,2}(?:[.)] |、)")
              + ")");

  private static final Pattern IN_WORDS =
      Pattern.compile(
          "(?i)\\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
              + "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)[ -](?:hundred|thousand|million|billion|per ?cent)"
              + "|百分之[零一二两三四五六七八九十百点]+|[一二两三四五六七八九十]+[百千万亿]+");
  private static final Pattern CURRENCY =
      Pattern.compile("(?<![A-Za-z])(?:USD|EUR|GBP|CNY|RMB|JPY|x)(?=\\d)");
  private static final Pattern YEAR = Pattern.compile("(?<![\\d.])(?:19|20)\\d\\d(?=[-/年])");
  private static final Pattern OF_PERCENTAGES =
      Pattern.compile(
          "(?i)%|pct|perc|rate|share|ratio|growth|margin|\\b100(?:\\.0*)? ?\\*|\\* ?100\\b|率|比");
  private static final Pattern OF_CENTS = Pattern.compile("(?i)(?<![a-z])cents(?![a-z])");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[^\\d][.!?] |[^\\n]\\d[.!?] |[。！？\\n])");

  private final NavigableSet<Double> amounts = new TreeSet<>();
  private final NavigableSet<Double> percentages = new TreeSet<>();
  private final Set<Double> conditions = new HashSet<>();
  private final Set<Double> asked = new HashSet<>();
  private final Set<Double> years = new HashSet<>();

  Figures(int thisYear) {
    for (int year = thisYear - 1; year <= thisYear + 1; year++) {
      years.add((double) year);
    }
  }

  /** What the user typed is no evidence, except for the periods that it names. */
  void learnQuestion(String text) {
    asked.addAll(numbers(text));
    numbers(text).stream().filter(n -> n >= 1900 && n < 2100 && n % 1 == 0).forEach(years::add);
  }

  /** Notes the thresholds of a query that ran, which may be quoted but not rounded or scaled. */
  void learnConditions(String text) {
    conditions.addAll(numbers(text));
    learnYears(text);
  }

  /**
   * Notes the numbers of a tool's output.
   *
   * @param origin the call, which may tell that the numbers are percentages or cents
   * @param authored numbers that the model wrote itself, and that the tool merely handed back
   */
  void learn(String shown, String origin, Set<Double> authored) {
    learnYears(shown);
    boolean inPercent = OF_PERCENTAGES.matcher(shown + origin).find();
    boolean inCents = OF_CENTS.matcher(shown + " " + origin).find();
    for (double number : numbers(shown)) {
      if (!authored.contains(number)) {
        amounts.add(number);
        percentages.add(number * 100);
        if (inPercent) {
          percentages.add(number);
        }
        if (inCents) {
          amounts.add(number / 100);
        }
      }
    }
  }

  /** Notes the numbers of a text that another agent has, as far as its tools showed them. */
  void adopt(String shown, Figures other) {
    Set<Double> unearned = new HashSet<>(numbers(shown));
    unearned.removeAll(other.amounts);
    learn(shown, "", unearned);
  }

  /** Whether a tool showed this number, to the digits that are written. */
  boolean has(BigDecimal number) {
    return isNear(amounts, number.abs().doubleValue(), number.ulp().doubleValue())
        || conditions.contains(number.doubleValue());
  }

  /** The figures of a text that no tool showed, as they are written. */
  List<String> unfound(String text) {
    String prose = prose(text);
    Set<String> unfound = new LinkedHashSet<>();
    Matcher figure = FIGURE.matcher(prose);
    while (figure.find()) {
      if (!isFound(figure)) {
        int end = figure.group("span") == null ? figure.end() : figure.start("span");
        unfound.add(Texts.clip(prose.substring(figure.start("number"), end), 40));
      }
    }
    IN_WORDS.matcher(prose).results().map(MatchResult::group).forEach(unfound::add);
    return List.copyOf(unfound);
  }

  /** Splits a text after each sentence and line, but not after the number of a list item. */
  static Stream<String> sentences(String text) {
    return SENTENCE_END.splitAsStream(text);
  }

  /** Reads "1,234" both as one number and as two, since JSON and CSV write lists that way. */
  static Set<Double> numbers(String text) {
    String prose = prose(text);
    return Stream.concat(GROUPED.matcher(prose).results(), PLAIN.matcher(prose).results())
        .map(found -> Double.valueOf(found.group().replace(",", "")))
        .collect(toSet());
  }

  private boolean isFound(Matcher figure) {
    String digits = figure.group("number");
    if (digits.length() > 40) {
      return false;
    }
    BigDecimal written = new BigDecimal(digits.replace(",", ""));
    double unit = size(figure.group("unit"));
    double value = written.doubleValue() * unit;
    // "1,200" is a rounded 1,234, but "1,000" is one only if it says so.
    BigDecimal significant = written.stripTrailingZeros();
    boolean rounded =
        written.scale() == 0
            && (figure.group("about") != null || (significant.precision() > 1 && value >= 1000));
    double step = (rounded ? significant : written).ulp().doubleValue() * unit;
    if (figure.group("percent") != null) {
      return isNear(percentages, value, step);
    }
    return isNear(amounts, value, step)
        || conditions.contains(value)
        || (digits.length() == 4 && years.contains(value))
        || (figure.group("span") != null && asked.contains(value));
  }

  private static boolean isNear(NavigableSet<Double> known, double value, double step) {
    double slack = step / 2 + value * 1e-14;
    Double nearest = known.ceiling(value - slack);
    return nearest != null && nearest <= value + slack;
  }

  private static double size(@Nullable String unit) {
    return switch (unit == null ? "" : unit.toLowerCase(Locale.ROOT)) {
      case "k", "thousand", "千" -> 1e3;
      case "万" -> 1e4;
      case "m", "mn", "million", "百万" -> 1e6;
      case "千万" -> 1e7;
      case "亿" -> 1e8;
      case "b", "bn", "billion" -> 1e9;
      case "trillion", "万亿" -> 1e12;
      default -> 1;
    };
  }

  private void learnYears(String text) {
    YEAR.matcher(text).results().forEach(year -> years.add(Double.valueOf(year.group())));
  }

  private static String prose(String text) {
    StringBuilder ascii = new StringBuilder();
    text.codePoints()
        .map(c -> Character.isDigit(c) ? '0' + Character.digit(c, 10) : c == '％' ? '%' : c)
        .forEach(ascii::appendCodePoint);
    String bare = Results.REFERENCE.matcher(ascii).replaceAll(" ");
    return NO_FIGURE.matcher(CURRENCY.matcher(bare).replaceAll(" ")).replaceAll(" ");
  }
}
