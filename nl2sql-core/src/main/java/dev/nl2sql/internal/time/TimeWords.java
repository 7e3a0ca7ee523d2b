package dev.nl2sql.internal.time;

import java.util.regex.Pattern;

/** A generous test of whether a text speaks of a period or a time zone at all. */
public final class TimeWords {
  static final String MONTH_NAMES =
      "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
          + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";

  private static final Pattern ANY =
      Pattern.compile(
          "(?i)(?:19|20)\\d\\d|\\d[-/:]\\d|\\b(?:"
              + "(?:minute|hour|day|night|week|weekend|fortnight|month|quarter|year|decade)s?"
              + "|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester|holi|week)days?"
              + "|"
              + MONTH_NAMES
              + "|spring|summer|autumn|fall|winter|season|christmas|easter|thanksgiving"
              + "|morning|afternoon|evening|tonight|tomorrow|ago|since|until|recent(?:ly)?|lately"
              + "|[qh][1-4]|fy\\d*|[ymqw]td|time|zone|utc|gmt"
              + ")\\b|[年月日天周季时点号节]|星期|礼拜|最近|双十一|双11");

  private TimeWords() {}

  /** Whether there is a word of the calendar or the clock, in English or Chinese. */
  public static boolean occurIn(String text) {
    return ANY.matcher(text).find();
  }
}
