package dev.nl2sql.assistant.internal.chart;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a column's name says of its role.
 *
 * @param text the name's words in lower case, between single spaces
 */
record ColumnName(String text) {
  private static final Pattern BREAK =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}%/]+");
  private static final Pattern RATIO =
      words(
          "rate|ratio|avg|average|mean|median|min|max|minimum|maximum|pct|percent|percentage|share"
              + "|margin|per|price|score|rating|age|aov|arpu|ctr|cvr|roi|growth|conversion|stddev",
          "率|均|比|单价|价格|评分|年龄|最[高低大小]|[%/]");
  private static final Pattern AGGREGATE =
      words(
          "count|cnt|sum|total|avg|average|n|num|number of|per|amount|revenue|sales|qty",
          "[数量额]$|总|合计|均");
  private static final Pattern RUNNING = words("cumulative|running|ytd", "累计");
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(^| |\\p{IsHan})(id|uuid|key|code|no|number|sku|zip|zipcode|postcode|phone)$|^id "
              + "|^(user|order|customer|product|item|row)id$|(编号|编码|代码|单号|账号|工号|学号|邮编|电话|手机号)$");
  private static final Pattern RANK =
      Pattern.compile("(^| )(rank|ranking|rnk|rn)$|^(dense )?rank over|^row num|(排名|名次|序号)$");
  private static final Pattern DATE = words("date|day|month|dt|ds|ym|period", "日期|月份|年月");
  private static final Pattern RELATIVE = words("this|last|previous|prior|next|current", "[本上下今去]");

  /** A part of a date, with the whole numbers that it can be. */
  enum Unit {
    YEAR("year|yr|fy", "年份|年度|年", 1000, 2999),
    QUARTER("quarter|qtr", "季度", 1, 4),
    MONTH("month|mon", "月份|月", 1, 12),
    WEEK("week|wk|week of year", "周次|周", 0, 54),
    DAY("day|weekday|dow|day of week|day of month", "星期|日", 0, 31),
    HOUR("hour|hr|hour of day", "小时|时段", 0, 24);

    private final Pattern pattern;
    private final int least;
    private final int most;

    Unit(String english, String chinese, int least, int most) {
      this.pattern =
          Pattern.compile(
              "((^| )(%1$s)( num| number| no)?|%2$s)$|^(extract )?(%1$s) "
                  .formatted(english, chinese));
      this.least = least;
      this.most = most;
    }

    boolean allows(long value) {
      return value >= least && value <= most;
    }
  }

  static ColumnName of(String name) {
    return new ColumnName(BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT));
  }

  private static Pattern words(String english, String chinese) {
    return Pattern.compile("(?<![a-z])(" + english + ")(?![a-z])|" + chinese);
  }

  /** Whether adding up the values would mean nothing. */
  boolean isRatio() {
    return RATIO.matcher(text).find();
  }

  boolean isAdditive() {
    return !isRatio() && !RUNNING.matcher(text).find();
  }

  boolean isAggregate() {
    return AGGREGATE.matcher(text).find();
  }

  boolean isIdentifier() {
    return IDENTIFIER.matcher(text).find()
        && (!isAggregate() || text.matches("sales .*id"))
        && !text.equals("number");
  }

  boolean isRank() {
    return RANK.matcher(text).find();
  }

  boolean isDate() {
    return DATE.matcher(text).find() && !isAggregate();
  }

  boolean is(Unit unit) {
    return unit.pattern.matcher(text).find()
        && (!isAggregate() || text.matches("(sales \\w+|\\w+ num)"))
        && !isRatio()
        && !RELATIVE.matcher(text).find();
  }
}
