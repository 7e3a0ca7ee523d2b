package dev.nl2sql.assistant.internal.routing;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How surely a message asks for rows or figures. Naming some data is not enough, since messages of
 * every route do: it must have the form of a request, or hardly any other words.
 */
enum DataRequest {
  /** It may ask for anything. */
  DOUBTFUL,
  /** It does, if it names some data or follows a query. */
  LIKELY,
  /** It counts, lists or ranks. */
  PLAIN;

  private static final String POLITELY =
      "^((please|can you|could you|now|and|also|ok|so|just|then),? )*";

  private static final Pattern COUNTING =
      Cues.any(
          POLITELY
              + "(list|count|rank|sort|plot|chart|graph|select)|how many|(top|bottom) (\\d+|three|five|ten)",
          "列出|列一下|多少[个条笔位家件种次人单]|有多少|几[个条笔位家件种次]|前[\\d一二两三五十]|排[名序行]|同比|环比");

  private static final Pattern CHOOSING =
      Cues.any(
          "which|who|whose|how much|number of|highest|lowest|largest|smallest|the (most|least|best|worst|average|total)"
              + "|"
              + POLITELY
              + "(compare|(order|group)( them| it)? by|filter|among|of (these|those|them)|only|what (is|are) (their|its|his|her))",
          "多少|哪些|哪个|哪[款种天家位]|谁|最[高低多少大小好差贵便]|统计|对比|占比|明细|名单|^只|^[按各每]");

  private static final Pattern FETCHING =
      Cues.any(
          POLITELY
              + "((i('d| would) like|i want|i need)( to see)?|can i (get|see|have)|show|give|get|find|display|return|name|pull|fetch|draw|calculate|provide|what('s|s| is| are| was| were) (the|our|all))",
          "^(请|帮我|给我|我想|我要)?(查|显示|看|画|算)");

  private static final Pattern QUERY_WORDS =
      Cues.any(
          "total|sum|average|median|mean|ratio|percent(age)?|share|trend|breakdown|top|bottom|by|per|each|daily|weekly|monthly|quarterly|yearly"
              + "|today|yesterday|(this|last|past|previous) (\\d+ )?(day|week|month|quarter|year)s?|q[1-4]"
              + "|january|february|march|april|june|july|august|september|october|november|december",
          "总|合计|汇总|平均|各|每|按|趋势|走势|[今昨前]天|[本上这]个?(周|月|季度)|[今去]年|最近|[\\d一二三四五六七八九十]+[年月日天周]份?");

  private static final Pattern SMALL_WORDS =
      Cues.any(
          Vocabulary.NAME
              + "|qq|the|an?|of|in|on|at|for|from|to|with|without|and|or|all|our|me|those|these|them|only|just|now|also|instead|same"
              + "|please|over|under|above|below|between|since|before|after|than|more|less|excluding|except|vs|day|week|month|quarter|year|time",
          "一下|改成|换成|去掉|不要|除了|以外|超过|[的了和与及在从到把只要看也再请年月周日天]|[^\\p{L}]");

  private static final Pattern WORD = Pattern.compile("\\p{IsHan}{1,2}|[\\p{L}&&[^\\p{IsHan}]]+");

  /** Other words that a bare phrase may have: room for a value, but not for a question. */
  private static final int BARE = 1;

  /** Other words that may follow "show" or "what is the". */
  private static final int FETCHED = 3;

  /**
   * Reads a message.
   *
   * @param text folded
   * @param rest the text without the names of data
   */
  static DataRequest of(String text, String rest) {
    if (COUNTING.matcher(text).find()) {
      return PLAIN;
    }
    boolean fetching = FETCHING.matcher(text).find() && !rest.equals(text);
    String other = rest;
    for (Pattern known : List.of(FETCHING, QUERY_WORDS, SMALL_WORDS)) {
      other = known.matcher(other).replaceAll(" ");
    }
    if (CHOOSING.matcher(text).find()
        || WORD.matcher(other).results().count() <= (fetching ? FETCHED : BARE)) {
      return LIKELY;
    }
    return DOUBTFUL;
  }

  /** Whether a message has any word of a request for data. */
  static boolean isWorded(String text) {
    return Stream.of(COUNTING, CHOOSING, FETCHING, QUERY_WORDS)
        .anyMatch(words -> words.matcher(text).find());
  }
}
