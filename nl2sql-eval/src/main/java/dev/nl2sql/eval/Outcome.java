package dev.nl2sql.eval;

import dev.nl2sql.Usage;
import java.time.Duration;
import java.util.OptionalDouble;

/**
 * What became of one question. Immutable. Applications do not implement this: releases add methods.
 */
public interface Outcome extends QuestionSet.Entry {
  /** How a question was scored. */
  enum Verdict {
    /** The result is the gold one. */
    RIGHT,
    /** There is a result, and it is another. */
    WRONG,
    /** There is no result, which counts against accuracy. */
    FAILED,
    /**
     * Nobody can tell, as when the gold SQL fails. It counts neither way, and fails a threshold.
     */
    UNSCORED
  }

  /** How it was scored. */
  Verdict verdict();

  /** Why it is not right, or what else to know; possibly empty. */
  String note();

  /** The SQL that was answered with or last tried, or empty. */
  String sql();

  /** The gold SQL, the first if there are several, or empty. */
  String goldSql();

  /** The share of the gold's tables that retrieval offered for the last attempt, if known. */
  OptionalDouble tableRecall();

  /** The share of the gold's tables that the SQL reads, if they are known. */
  OptionalDouble tablesUsed();

  /** The model calls and tokens; in a replay, those that were recorded. */
  Usage usage();

  /** How long the answer took, without its scoring. */
  Duration duration();
}
