package dev.nl2sql.semantic.internal.rules.words;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What a word of general language does in a question. Those named AFTER follow their operand. */
public enum Role {
  // Glue: words that stand between phrases.
  /** May be dropped anywhere, even inside a phrase: "the". */
  SOFT,
  /** May be dropped between phrases: "in". */
  LINK,
  BE,
  HAVE,
  OF,
  COMMAND,
  WHICH,
  ALL,
  TOTALLED,
  AND,
  COMMA,
  STOP,
  /** A verb that adds nothing to a declared metric, but would to anything else: "sell". */
  TRADE,
  HOW_MUCH,
  RESPECTIVELY,
  COMPARISON,
  /** Points to something earlier in the message: "their". */
  OWN,
  /** Points to an earlier answer: "those". */
  EARLIER,
  /** Opens a follow-up: "what about". */
  CONTINUE,
  /** Closes a follow-up: "instead". */
  INSTEAD,

  // Grouping and measuring.
  EACH,
  BY,
  GROUPED,
  EVERYTHING,
  CLASSIFIER,
  DISTINCT,
  COUNT,
  COUNT_AFTER,
  AGGREGATE,
  AGGREGATE_AFTER,
  /** Asks for each group's part of the whole: 占比. */
  SHARE,

  // Conditions.
  OR,
  EITHER,
  NOT,
  NOT_AFTER,
  WITHOUT,
  ANY,
  NAMED,
  AS,
  NUMBERED,
  AGED,
  EMPTY,
  COMPARE,
  COMPARE_AFTER,
  FROM,
  BETWEEN,
  BETWEEN_AFTER,
  TO,
  MATCH,
  TEXT,

  // Order.
  TOP,
  /** A superlative that needs to be told of what: "highest". */
  MOST,
  /** A superlative that says of what: "oldest". */
  EXTREME,
  FIRST,
  COMMON,
  SORT,
  DIRECTION,
  ORDER,

  // Time.
  DURING,
  UNIT,
  /** Follows the number of a year, month or day: 年. */
  MARK,
  PERIODIC,
  TREND,
  RELATIVE,
  SO_FAR,
  THIS,
  LAST,
  PREVIOUS,
  PAST,
  HALF_YEAR,
  AGO,
  MONTH,
  QUARTER,
  HALF,
  ORDINAL,
  DASH,
  BOUND,
  BOUND_AFTER,
  VERSUS,
  PRIOR_PERIOD,
  YEAR_BEFORE,
  CHANGE,
  SAME_PERIOD,
  BEFORE_THAT,

  // Numbers.
  NUMBER,
  SCALE,
  CURRENCY;

  private static final Set<Role> GLUE = Collections.unmodifiableSet(EnumSet.range(SOFT, INSTEAD));

  /** Whether such a word may stand between phrases. */
  public boolean isGlue() {
    return GLUE.contains(this);
  }
}
