package dev.nl2sql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a {@link Problem}. The set is open: releases and extensions add codes, so compare
 * with {@code equals} and expect ones that you do not know. {@code docs/reference/problem-codes.md}
 * lists them all. Immutable.
 */
public final class ProblemCode {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");

  /** The question is blank or too long. */
  public static final ProblemCode INVALID_QUESTION = new ProblemCode("invalid_question");

  /** This data cannot answer the question. */
  public static final ProblemCode UNANSWERABLE = new ProblemCode("unanswerable");

  /** The policy or the database does not admit the user. */
  public static final ProblemCode ACCESS_DENIED = new ProblemCode("access_denied");

  /** The caller cancelled, or the instance was closed. */
  public static final ProblemCode CANCELLED = new ProblemCode("cancelled");

  /** The question's deadline passed before there was a result. */
  public static final ProblemCode DEADLINE_EXCEEDED = new ProblemCode("deadline_exceeded");

  /** The question used up its model calls or tokens before there was a result. */
  public static final ProblemCode BUDGET_EXCEEDED = new ProblemCode("budget_exceeded");

  /** A stage or other plugged-in code threw an exception. */
  public static final ProblemCode EXTENSION_FAILED = new ProblemCode("extension_failed");

  /** The question needs a language model, and none is set up. */
  public static final ProblemCode NO_MODEL = new ProblemCode("no_model");

  /** Sensitive values could not be looked for, so nothing was sent to the model. */
  public static final ProblemCode MASKING_FAILED = new ProblemCode("masking_failed");

  /** The provider refused the key. */
  public static final ProblemCode MODEL_CREDENTIALS = new ProblemCode("model_credentials");

  /** The model is unreachable, too slow or out of quota. */
  public static final ProblemCode MODEL_UNAVAILABLE = new ProblemCode("model_unavailable");

  /** The provider refused the request, or the prompt was too long for it. */
  public static final ProblemCode MODEL_REJECTED = new ProblemCode("model_rejected");

  /** The database is unreachable or refused the credentials. */
  public static final ProblemCode DATABASE_UNAVAILABLE = new ProblemCode("database_unavailable");

  /** The query's time ran out while it waited under the limit on concurrent queries. */
  public static final ProblemCode DATABASE_BUSY = new ProblemCode("database_busy");

  /** The reply held no SQL, or was cut off. */
  public static final ProblemCode NO_SQL = new ProblemCode("no_sql");

  /** The SQL had already failed, so it was not run again. */
  public static final ProblemCode REPEATED_SQL = new ProblemCode("repeated_sql");

  /** The tables that were offered cannot answer the question. */
  public static final ProblemCode WRONG_TABLES = new ProblemCode("wrong_tables");

  /** The SQL is malformed. */
  public static final ProblemCode SYNTAX_ERROR = new ProblemCode("syntax_error");

  /** A table does not exist, or is hidden from the user. */
  public static final ProblemCode UNKNOWN_TABLE = new ProblemCode("unknown_table");

  /** A column does not exist, or is hidden from the user. */
  public static final ProblemCode UNKNOWN_COLUMN = new ProblemCode("unknown_column");

  /** A name could mean more than one column. */
  public static final ProblemCode AMBIGUOUS_COLUMN = new ProblemCode("ambiguous_column");

  /** The SQL uses something that the guard does not understand. */
  public static final ProblemCode UNSUPPORTED_SQL = new ProblemCode("unsupported_sql");

  /** The SQL is too long or too deeply nested. */
  public static final ProblemCode SQL_TOO_COMPLEX = new ProblemCode("sql_too_complex");

  /** The database found fault with the SQL, in the dry run or while running it. */
  public static final ProblemCode INVALID_QUERY = new ProblemCode("invalid_query");

  /** The SQL holds more than one statement. */
  public static final ProblemCode MULTIPLE_STATEMENTS = new ProblemCode("multiple_statements");

  /** The SQL would change or lock something. */
  public static final ProblemCode NOT_READ_ONLY = new ProblemCode("not_read_only");

  /** The SQL calls a function that is not on the allowed list. */
  public static final ProblemCode FUNCTION_NOT_ALLOWED = new ProblemCode("function_not_allowed");

  /** A validator objected to the SQL. */
  public static final ProblemCode RULE_VIOLATED = new ProblemCode("rule_violated");

  /** The application's hook refused to execute the query. */
  public static final ProblemCode QUERY_REFUSED = new ProblemCode("query_refused");

  /** The query was stopped at its time limit. */
  public static final ProblemCode QUERY_TIMEOUT = new ProblemCode("query_timeout");

  /** A single row or value is larger than the limit. */
  public static final ProblemCode RESULT_TOO_LARGE = new ProblemCode("result_too_large");

  /** A warning: the query had more rows than the limits allow. */
  public static final ProblemCode TRUNCATED = new ProblemCode("truncated");

  /** A warning: a verifier doubted the result, and no attempt improved on it. */
  public static final ProblemCode DOUBTFUL_RESULT = new ProblemCode("doubtful_result");

  /** A warning: the SQL compares a column with text that it never holds. */
  public static final ProblemCode UNKNOWN_VALUE = new ProblemCode("unknown_value");

  /** A warning: two columns that the SQL matches have no value in common. */
  public static final ProblemCode JOIN_NEVER_MATCHES = new ProblemCode("join_never_matches");

  /** A warning: the SQL matches columns against what the declared keys say. */
  public static final ProblemCode JOIN_IGNORES_KEY = new ProblemCode("join_ignores_key");

  /** A warning: nothing ties two of the SQL's tables together. */
  public static final ProblemCode MISSING_JOIN_CONDITION =
      new ProblemCode("missing_join_condition");

  /** A warning: a join repeats the rows that the SQL adds up, averages or counts. */
  public static final ProblemCode INFLATED_AGGREGATE = new ProblemCode("inflated_aggregate");

  /** A warning: {@code COUNT(*)} over an outer join counts a row that has no partner. */
  public static final ProblemCode UNMATCHED_ROWS_COUNTED =
      new ProblemCode("unmatched_rows_counted");

  /** A warning: a column beside an aggregate is taken from an arbitrary row. */
  public static final ProblemCode UNGROUPED_COLUMN = new ProblemCode("ungrouped_column");

  /** A warning: the SQL counts the rows of groups that each have one. */
  public static final ProblemCode SINGLE_ROW_GROUPS = new ProblemCode("single_row_groups");

  /** A warning: an aggregate is applied to something that it does not suit. */
  public static final ProblemCode MEANINGLESS_AGGREGATE = new ProblemCode("meaningless_aggregate");

  /** A warning: a ratio of integers loses its fraction. */
  public static final ProblemCode INTEGER_DIVISION = new ProblemCode("integer_division");

  /** A warning: NOT IN is given a NULL, and so is never true. */
  public static final ProblemCode NOT_IN_WITH_NULLS = new ProblemCode("not_in_with_nulls");

  /** A warning: numbers that are stored as text are sorted or compared as text. */
  public static final ProblemCode NUMBERS_AS_TEXT = new ProblemCode("numbers_as_text");

  /** A warning: rows with NULL take the first places of a ranking. */
  public static final ProblemCode NULLS_FIRST = new ProblemCode("nulls_first");

  /** A warning: no row can meet the SQL's conditions, whatever the data. */
  public static final ProblemCode IMPOSSIBLE_CONDITION = new ProblemCode("impossible_condition");

  /** A warning: a condition compares a column with itself. */
  public static final ProblemCode INEFFECTIVE_CONDITION = new ProblemCode("ineffective_condition");

  /** A warning: an OR without parentheses lets rows escape the other conditions. */
  public static final ProblemCode AMBIGUOUS_OR = new ProblemCode("ambiguous_or");

  /** A warning: a subquery that stands for one value has several. */
  public static final ProblemCode SUBQUERY_MANY_ROWS = new ProblemCode("subquery_many_rows");

  /** A warning: a date is compared with a column that has times of day. */
  public static final ProblemCode PARTIAL_DAY = new ProblemCode("partial_day");

  /** A warning: the SQL lacks a filter or condition that the knowledge requires for a table. */
  public static final ProblemCode TABLE_RULE_BROKEN = new ProblemCode("table_rule_broken");

  /** A warning: a repair left out or changed a condition that an earlier query had. */
  public static final ProblemCode CONDITION_DROPPED = new ProblemCode("condition_dropped");

  /** A warning: the model gave no usable verdict on the result. */
  public static final ProblemCode NOT_VERIFIED = new ProblemCode("not_verified");

  /** A warning: the model's analysis was unusable, so the question was taken as asked. */
  public static final ProblemCode INTENT_UNKNOWN = new ProblemCode("intent_unknown");

  /** A warning: a corrector changed the semantic SQL. The message says how. */
  public static final ProblemCode CORRECTED = new ProblemCode("corrected");

  /** A warning: the candidates came to different answers, and none had a majority. */
  public static final ProblemCode CANDIDATES_DISAGREE = new ProblemCode("candidates_disagree");

  /** A warning: the rounds of clarification ran out, so a reading was assumed. */
  public static final ProblemCode ASSUMED = new ProblemCode("assumed");

  /** A warning: a search failed or found nothing, so the catalog was used instead. */
  public static final ProblemCode RETRIEVAL_DEGRADED = new ProblemCode("retrieval_degraded");

  /** A warning: time, calls or tokens ran out, and the answer is the best that there was. */
  public static final ProblemCode CUT_SHORT = new ProblemCode("cut_short");

  /** A warning: a prompt was too long for the model, and was sent again with less in it. */
  public static final ProblemCode PROMPT_SHORTENED = new ProblemCode("prompt_shortened");

  /** A warning: the model's server silently dropped part of a prompt; that reply was not used. */
  public static final ProblemCode PROMPT_TRUNCATED = new ProblemCode("prompt_truncated");

  /** A call of one of the assistant's tools failed, or was not made. */
  public static final ProblemCode TOOL_FAILED = new ProblemCode("tool_failed");

  /** The assistant's model stated figures that no tool returned. They are not shown. */
  public static final ProblemCode UNSUPPORTED_FIGURES = new ProblemCode("unsupported_figures");

  /** The state of a paused analysis is damaged, or of another version. */
  public static final ProblemCode CANNOT_RESUME = new ProblemCode("cannot_resume");

  private final String name;

  private ProblemCode(String name) {
    this.name = name;
  }

  /**
   * Returns the code of this name: one of the constants, as read back from JSON, or one of your
   * own.
   *
   * @throws IllegalArgumentException unless {@code name} is in lower snake case
   */
  public static ProblemCode of(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("A problem code is in lower snake case: " + name);
    }
    return new ProblemCode(name);
  }

  /** The code as JSON shows it, such as {@code unknown_column}. */
  public String name() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProblemCode that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
