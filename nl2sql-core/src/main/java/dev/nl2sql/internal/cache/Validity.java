package dev.nl2sql.internal.cache;

import dev.nl2sql.internal.text.Texts;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How long SQL stays the answer to its question. A model is told the time and writes it into the
 * SQL as literals, in ways that no list of words foresees ("overdue", "age"). So SQL counts as
 * timeless only if the words say nothing relative and also account for every number in it.
 */
enum Validity {
  /** Until the schema or the knowledge changes. */
  ALWAYS,
  /** On the day that it was written. */
  THAT_DAY,
  /** It may depend on the time of day. */
  THAT_MOMENT;

  private static final String NAMES_OF_DAYS_AND_MONTHS =
      "\\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:days?)?|week(?:day|end)s?"
          + "|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
          + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter)\\b"
          + "|(?:周|星期|礼拜)[一二三四五六日天末]|工作日|[一二三四五六七八九十]+月|[春夏秋冬][季天]";

  private static final Pattern WORDS_OF_MOMENT =
      Pattern.compile(
          "\\b(?:now|moment|hours?|hrs?|minutes?|mins|seconds|secs|tonight|morning|afternoon|evening|night"
              + "|noon|midnight|o'clock|shift|real[ -]?time|utc|gmt|time ?zone|local time|\\d+ ?(?:h|min|am|pm))\\b"
              + "|现在|此刻|此时|刚才|刚刚|实时|小时|钟|秒|[上中下]午|[早晚]上|今[早晚夜]|凌晨|班次|时区|(?:北京|当地)时间");

  private static final Pattern WORDS_OF_DAY =
      Pattern.compile(
          "\\b(?:today|yesterday|tomorrow|ago|since|until|last|past|previous|prior|this|next|current(?:ly)?|present"
              + "|recent(?:ly)?|late(?:ly|st)?|new(?:ly)?|upcoming|coming|soon|still|yet|so far|to[ -]date|[ymqw]td|yoy"
              + "|ages?d?|old(?:er)?|young(?:er)?|(?:over)?due|expir\\w+|active|tenure|birthdays?|anniversar\\w+)\\b"
              + "|[今昨明前后去本这上下当][一个半]*(?:天|日|周|星期|礼拜|月|季|年|期)|近|过去|以来|至今|截[至止]|目前|当前|未来|即将|最新|新增"
              + "|[年工司]龄|岁|[到过逾]期|生日|同比|环比");

  private static final Pattern NAME_OF_TIME = Pattern.compile(NAMES_OF_DAYS_AND_MONTHS);
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d:\\d\\d");
  private static final Pattern EDGE_OF_DAY =
      Pattern.compile(
          "(?<=\\d{4}-\\d\\d-\\d\\d)[ t](?:00:00(?::00(?:\\.0+)?)?|23:59:59(?:\\.9+)?)(?![:.\\d])");
  private static final Pattern PART_OF_DAY =
      Pattern.compile("hour|minute|epoch|unix|hh24|'%[hms]|(?<![a-z])(?:hh|hr)(?![a-z])|小时");
  private static final Pattern DATE = Pattern.compile("(?<!\\d)(\\d{4})-(\\d\\d-\\d\\d)(?!\\d)");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** Digits that cannot be a time: a number of rows, a column's position, an alias such as t1. */
  private static final Pattern STRUCTURAL_DIGITS =
      Pattern.compile(
          "\\b(?:limit|offset|fetch first|fetch next) \\d+|\\b(?:group|order) by \\d+(?: ?, ?\\d+){0,20}"
              + "|\\bselect 1\\b|\\bcount\\(1\\)|\\b[a-z]\\d\\.|(?<!['-])\\b[a-pr-vx-z]\\d\\b");

  /** The fewest digits of a count of seconds since 1970. */
  private static final int DIGITS_OF_INSTANT = 9;

  /**
   * Judges SQL that was written {@code today}.
   *
   * @param asked all that the asker said: the question, earlier turns and instructions
   */
  static Validity of(String asked, String sql, LocalDate today) {
    String words = plain(asked);
    String code =
        STRUCTURAL_DIGITS.matcher(EDGE_OF_DAY.matcher(plain(sql)).replaceAll("")).replaceAll(" ");
    if (WORDS_OF_MOMENT.matcher(words).find() || TIME_OF_DAY.matcher(code).find()) {
      return THAT_MOMENT;
    }
    Set<String> said = found(NUMBER, words);
    Set<String> unexplained = found(NUMBER, withoutSettledDates(code, said, today));
    unexplained.removeAll(said);
    if (unexplained.stream().anyMatch(number -> number.length() >= DIGITS_OF_INSTANT)
        || (!unexplained.isEmpty() && PART_OF_DAY.matcher(code).find())) {
      return THAT_MOMENT;
    }
    boolean timeless =
        unexplained.isEmpty()
            && !WORDS_OF_DAY.matcher(words).find()
            && found(NAME_OF_TIME, words).containsAll(found(NAME_OF_TIME, code));
    return timeless ? ALWAYS : THAT_DAY;
  }

  /** Takes out the dates that bound or lie in a year that the asker named and that is over. */
  private static String withoutSettledDates(String code, Set<String> said, LocalDate today) {
    return DATE.matcher(code)
        .replaceAll(
            date -> {
              int year = Integer.parseInt(date.group(1));
              IntPredicate settled = y -> y < today.getYear() && said.contains(String.valueOf(y));
              boolean endsYear = date.group(2).equals("01-01") && settled.test(year - 1);
              // Any other date is kept whole, so that numbers in the question cannot add up to it.
              return settled.test(year) || endsYear ? " " : date.group().replace("-", "");
            });
  }

  private static Set<String> found(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static String plain(String text) {
    return Texts.oneLine(Texts.folded(text));
  }
}
