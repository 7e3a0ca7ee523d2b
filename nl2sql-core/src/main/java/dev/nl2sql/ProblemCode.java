package dev.nl2sql;

import dev.nl2sql.internal.text.Wording;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The kind of a {@link Problem}. The set is open: releases and extensions add codes, so compare
 * with {@code equals} and expect ones that you do not know.
 */
public final class ProblemCode {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");
  private static final Wording OUT_OF_SERVICE =
      new Wording(
          "Questions cannot be answered right now. Please try again later.", "暂时无法回答问题，请稍后再试。");
  private static final Wording NO_QUERY =
      new Wording(
          "No working query was found for this question. Try putting it another way.",
          "未能为这个问题生成可用的查询，请换一种问法。");
  private static final Wording READ_ONLY =
      new Wording("Data can only be read, with one query at a time.", "只能读取数据，且每次只能执行一条查询。");
  private static final Wording NOT_ALLOWED =
      new Wording("The query that this question needs is not allowed.", "回答这个问题所需的查询不被允许。");
  private static final Wording UNSPECIFIED =
      new Wording("There was a problem with this question.", "处理这个问题时出现了状况。");

  /** The question is blank or too long. */
  public static final ProblemCode INVALID_QUESTION =
      new ProblemCode(
          "invalid_question",
          new Wording(
              "Please ask a question of at most 4,000 characters.", "请输入问题，且不要超过 4000 个字符。"));

  /** This data cannot answer the question. */
  public static final ProblemCode UNANSWERABLE =
      new ProblemCode(
          "unanswerable",
          new Wording("The available data cannot answer this question.", "现有数据无法回答这个问题。"));

  /** The policy or the database does not admit the user. */
  public static final ProblemCode ACCESS_DENIED =
      new ProblemCode(
          "access_denied", new Wording("You do not have access to this data.", "您无权访问这些数据。"));

  /** The caller cancelled, or the instance was closed. */
  public static final ProblemCode CANCELLED =
      new ProblemCode("cancelled", new Wording("The question was cancelled.", "问题已取消。"));

  /** The question's deadline passed before there was a result. */
  public static final ProblemCode DEADLINE_EXCEEDED =
      new ProblemCode(
          "deadline_exceeded",
          new Wording("The question took too long. Please try again.", "处理超时，请重试。"));

  /** The question used up its model calls or tokens before there was a result. */
  public static final ProblemCode BUDGET_EXCEEDED =
      new ProblemCode(
          "budget_exceeded",
          new Wording(
              "The question needed more work than is allowed. Try a simpler one.",
              "该问题所需的处理量超出限额，请换个简单些的问法。"));

  /** A stage or other plugged-in code threw an exception. */
  public static final ProblemCode EXTENSION_FAILED =
      new ProblemCode("extension_failed", OUT_OF_SERVICE);

  /** The question needs a language model, and none is set up. */
  public static final ProblemCode NO_MODEL = new ProblemCode("no_model", OUT_OF_SERVICE);

  /** Sensitive values could not be looked for, so nothing was sent to the model. */
  public static final ProblemCode MASKING_FAILED =
      new ProblemCode("masking_failed", OUT_OF_SERVICE);

  /** The provider refused the key. */
  public static final ProblemCode MODEL_CREDENTIALS =
      new ProblemCode("model_credentials", OUT_OF_SERVICE);

  /** The model is unreachable, too slow or out of quota. */
  public static final ProblemCode MODEL_UNAVAILABLE =
      new ProblemCode("model_unavailable", OUT_OF_SERVICE);

  /** The provider refused the request, or the prompt was too long for it. */
  public static final ProblemCode MODEL_REJECTED =
      new ProblemCode("model_rejected", OUT_OF_SERVICE);

  /** The database is unreachable or refused the credentials. */
  public static final ProblemCode DATABASE_UNAVAILABLE =
      new ProblemCode("database_unavailable", OUT_OF_SERVICE);

  /** The query's time ran out while it waited under the limit on concurrent queries. */
  public static final ProblemCode DATABASE_BUSY = new ProblemCode("database_busy", OUT_OF_SERVICE);

  /** The reply held no SQL, or was cut off. */
  public static final ProblemCode NO_SQL = new ProblemCode("no_sql", NO_QUERY);

  /** The SQL had already failed, so it was not run again. */
  public static final ProblemCode REPEATED_SQL = new ProblemCode("repeated_sql", NO_QUERY);

  /** The tables that were offered cannot answer the question. */
  public static final ProblemCode WRONG_TABLES = new ProblemCode("wrong_tables", NO_QUERY);

  /** The SQL is malformed. */
  public static final ProblemCode SYNTAX_ERROR = new ProblemCode("syntax_error", NO_QUERY);

  /** A table does not exist, or is hidden from the user. */
  public static final ProblemCode UNKNOWN_TABLE = new ProblemCode("unknown_table", NO_QUERY);

  /** A column does not exist, or is hidden from the user. */
  public static final ProblemCode UNKNOWN_COLUMN = new ProblemCode("unknown_column", NO_QUERY);

  /** A name could mean more than one column. */
  public static final ProblemCode AMBIGUOUS_COLUMN = new ProblemCode("ambiguous_column", NO_QUERY);

  /** The SQL uses something that the guard does not understand. */
  public static final ProblemCode UNSUPPORTED_SQL = new ProblemCode("unsupported_sql", NO_QUERY);

  /** The SQL is too long or too deeply nested. */
  public static final ProblemCode SQL_TOO_COMPLEX = new ProblemCode("sql_too_complex", NO_QUERY);

  /** The database found fault with the SQL, in the dry run or while running it. */
  public static final ProblemCode INVALID_QUERY = new ProblemCode("invalid_query", NO_QUERY);

  /** The SQL holds more than one statement. */
  public static final ProblemCode MULTIPLE_STATEMENTS =
      new ProblemCode("multiple_statements", READ_ONLY);

  /** The SQL would change or lock something. */
  public static final ProblemCode NOT_READ_ONLY = new ProblemCode("not_read_only", READ_ONLY);

  /** The SQL calls a function that is not on the allowed list. */
  public static final ProblemCode FUNCTION_NOT_ALLOWED =
      new ProblemCode("function_not_allowed", NOT_ALLOWED);

  /** A validator objected to the SQL. */
  public static final ProblemCode RULE_VIOLATED = new ProblemCode("rule_violated", NOT_ALLOWED);

  /** The application's hook refused to execute the query. */
  public static final ProblemCode QUERY_REFUSED = new ProblemCode("query_refused", NOT_ALLOWED);

  /** The query was stopped at its time limit. */
  public static final ProblemCode QUERY_TIMEOUT =
      new ProblemCode(
          "query_timeout",
          new Wording("The query took too long. Try a narrower question.", "查询耗时过长，请缩小问题范围。"));

  /** A single row or value is larger than the limit. */
  public static final ProblemCode RESULT_TOO_LARGE =
      new ProblemCode(
          "result_too_large",
          new Wording("The result is too large. Try a narrower question.", "结果过大，请缩小问题范围。"));

  /** A warning: the query had more rows than the limits allow. */
  public static final ProblemCode TRUNCATED =
      new ProblemCode("truncated", new Wording("Only the first rows are shown.", "仅显示了前面的部分结果。"));

  /** A warning: a verifier doubted the result, and no attempt improved on it. */
  public static final ProblemCode DOUBTFUL_RESULT =
      new ProblemCode(
          "doubtful_result",
          new Wording("This result may not answer the question.", "该结果可能没有回答您的问题。"));

  /** A warning: the SQL compares a column with text that it never holds. */
  public static final ProblemCode UNKNOWN_VALUE =
      new ProblemCode(
          "unknown_value",
          new Wording("The query looks for a value that is not in the data.", "查询所用的值在数据中不存在。"));

  /** A warning: two columns that the SQL matches have no value in common. */
  public static final ProblemCode JOIN_NEVER_MATCHES =
      new ProblemCode(
          "join_never_matches",
          new Wording("The query links data that never matches.", "查询关联的两列没有任何相同的值。"));

  /** A warning: the SQL matches columns against what the declared keys say. */
  public static final ProblemCode JOIN_IGNORES_KEY =
      new ProblemCode(
          "join_ignores_key",
          new Wording(
              "The query links tables in a way that may pair unrelated records.",
              "查询关联表的方式可能把不相关的记录配在了一起。"));

  /** A warning: nothing ties two of the SQL's tables together. */
  public static final ProblemCode MISSING_JOIN_CONDITION =
      new ProblemCode(
          "missing_join_condition",
          new Wording(
              "The query combines tables without linking them, so records may be repeated.",
              "查询合并了多张表却没有关联条件，记录可能重复。"));

  /** A warning: a join repeats the rows that the SQL adds up, averages or counts. */
  public static final ProblemCode INFLATED_AGGREGATE =
      new ProblemCode(
          "inflated_aggregate",
          new Wording(
              "Some records may be counted more than once in these figures.", "这些数字可能重复计算了部分记录。"));

  /** A warning: {@code COUNT(*)} over an outer join counts a row that has no partner. */
  public static final ProblemCode UNMATCHED_ROWS_COUNTED =
      new ProblemCode(
          "unmatched_rows_counted",
          new Wording("Some counts that should be 0 may show as 1.", "部分应为 0 的计数可能显示为 1。"));

  /** A warning: a column beside an aggregate is taken from an arbitrary row. */
  public static final ProblemCode UNGROUPED_COLUMN =
      new ProblemCode(
          "ungrouped_column",
          new Wording(
              "Some values were taken from an arbitrary one of several records.",
              "部分值是从多条记录中任意取出的。"));

  /** A warning: the SQL counts the rows of groups that each have one. */
  public static final ProblemCode SINGLE_ROW_GROUPS =
      new ProblemCode(
          "single_row_groups",
          new Wording(
              "The query counts groups that have only one record each.", "查询统计的每个分组都只有一条记录。"));

  /** A warning: an aggregate is applied to something that it does not suit. */
  public static final ProblemCode MEANINGLESS_AGGREGATE =
      new ProblemCode(
          "meaningless_aggregate",
          new Wording(
              "A total or average in this result may not be meaningful.", "结果中的合计或平均值可能没有意义。"));

  /** A warning: a ratio of integers loses its fraction. */
  public static final ProblemCode INTEGER_DIVISION =
      new ProblemCode(
          "integer_division",
          new Wording("A ratio in this result may have lost its decimals.", "结果中的比率可能丢失了小数部分。"));

  /** A warning: NOT IN is given a NULL, and so is never true. */
  public static final ProblemCode NOT_IN_WITH_NULLS =
      new ProblemCode(
          "not_in_with_nulls",
          new Wording(
              "Missing values may have kept records out of this result.", "空值可能导致部分记录未出现在结果中。"));

  /** A warning: numbers that are stored as text are sorted or compared as text. */
  public static final ProblemCode NUMBERS_AS_TEXT =
      new ProblemCode(
          "numbers_as_text",
          new Wording(
              "Numbers were compared as text, so their order may be wrong.", "数字被当作文本比较，顺序可能有误。"));

  /** A warning: rows with NULL take the first places of a ranking. */
  public static final ProblemCode NULLS_FIRST =
      new ProblemCode(
          "nulls_first",
          new Wording("Records with no value may be ranked first.", "没有值的记录可能被排在了最前面。"));

  /** A warning: no row can meet the SQL's conditions, whatever the data. */
  public static final ProblemCode IMPOSSIBLE_CONDITION =
      new ProblemCode(
          "impossible_condition",
          new Wording("The query has a condition that no record can meet.", "查询中有任何记录都无法满足的条件。"));

  /** A warning: a condition compares a column with itself. */
  public static final ProblemCode INEFFECTIVE_CONDITION =
      new ProblemCode(
          "ineffective_condition",
          new Wording(
              "One of the query's conditions does not work as it should.", "查询中有一个条件没有起到应有的作用。"));

  /** A warning: an OR without parentheses lets rows escape the other conditions. */
  public static final ProblemCode AMBIGUOUS_OR =
      new ProblemCode(
          "ambiguous_or",
          new Wording(
              "Some conditions may apply to only part of this result.", "部分条件可能只作用于结果的一部分。"));

  /** A warning: a subquery that stands for one value has several. */
  public static final ProblemCode SUBQUERY_MANY_ROWS =
      new ProblemCode(
          "subquery_many_rows",
          new Wording(
              "Only the first of several matching records was used.", "有多条匹配的记录，但只使用了第一条。"));

  /** A warning: a date is compared with a column that has times of day. */
  public static final ProblemCode PARTIAL_DAY =
      new ProblemCode(
          "partial_day",
          new Wording(
              "Part of the last day may be missing from this result.", "结果可能遗漏了最后一天的部分数据。"));

  /** A warning: the SQL lacks a filter or condition that the knowledge requires for a table. */
  public static final ProblemCode TABLE_RULE_BROKEN =
      new ProblemCode(
          "table_rule_broken",
          new Wording("The query does not follow a rule for using this data.", "查询没有遵守这些数据的使用规则。"));

  /** A warning: a repair left out or changed a condition that an earlier query had. */
  public static final ProblemCode CONDITION_DROPPED =
      new ProblemCode(
          "condition_dropped",
          new Wording(
              "A condition was dropped or changed to get this result, so it may cover more than you asked for.",
              "为得到该结果，查询去掉或改动了一个条件，结果范围可能超出您的问题。"));

  /** A warning: the model gave no usable verdict on the result. */
  public static final ProblemCode NOT_VERIFIED =
      new ProblemCode(
          "not_verified", new Wording("This result was not double-checked.", "该结果未经复核。"));

  /** A warning: the model's analysis was unusable, so the question was taken as asked. */
  public static final ProblemCode INTENT_UNKNOWN =
      new ProblemCode(
          "intent_unknown", new Wording("The question was taken as it was asked.", "已按问题原文处理。"));

  /** A warning: a corrector changed the semantic SQL. The message says how. */
  public static final ProblemCode CORRECTED =
      new ProblemCode(
          "corrected",
          new Wording("The query was adjusted to fit the data's definitions.", "查询已按数据的定义调整。"));

  /** A warning: the candidates came to different answers, and none had a majority. */
  public static final ProblemCode CANDIDATES_DISAGREE =
      new ProblemCode(
          "candidates_disagree",
          new Wording(
              "Other ways of working this out gave different answers, so check this one.",
              "用其他方法得到了不同的答案，请核对此结果。"));

  /** A warning: the rounds of clarification ran out, so a reading was assumed. */
  public static final ProblemCode ASSUMED =
      new ProblemCode(
          "assumed",
          new Wording(
              "The question was still unclear, so the likeliest reading was used.",
              "问题仍不明确，已按最可能的含义处理。"));

  /** A warning: a search failed or found nothing, so the catalog was used instead. */
  public static final ProblemCode RETRIEVAL_DEGRADED =
      new ProblemCode(
          "retrieval_degraded",
          new Wording("Some relevant data may have been overlooked.", "可能遗漏了部分相关数据。"));

  /** A warning: time, calls or tokens ran out, and the answer is the best that there was. */
  public static final ProblemCode CUT_SHORT =
      new ProblemCode(
          "cut_short",
          new Wording(
              "Work on this answer ended early, so it was checked less than usual.",
              "处理提前结束，该结果的检查不如平时充分。"));

  /** A warning: a prompt was too long for the model, and was sent again with less in it. */
  public static final ProblemCode PROMPT_SHORTENED =
      new ProblemCode(
          "prompt_shortened",
          new Wording("Only part of the background could be considered.", "仅参考了部分背景信息。"));

  /** A warning: the model's server silently dropped part of a prompt; that reply was not used. */
  public static final ProblemCode PROMPT_TRUNCATED =
      new ProblemCode(
          "prompt_truncated",
          new Wording("The model could not read all that it was given.", "模型未能读取全部输入。"));

  /** A call of one of the assistant's tools failed, or was not made. */
  public static final ProblemCode TOOL_FAILED =
      new ProblemCode(
          "tool_failed", new Wording("A step of the analysis did not work.", "分析中有一个步骤没有成功。"));

  /** The assistant's model stated figures that no tool returned. They are not shown. */
  public static final ProblemCode UNSUPPORTED_FIGURES =
      new ProblemCode(
          "unsupported_figures",
          new Wording("Statements that the data did not bear out were left out.", "已略去没有数据支持的说法。"));

  /** The state of a paused analysis is damaged, or of another version. */
  public static final ProblemCode CANNOT_RESUME =
      new ProblemCode(
          "cannot_resume",
          new Wording("The analysis cannot be resumed. Please ask again.", "无法继续之前的分析，请重新提问。"));

  private final String name;
  private final Wording wording;

  private ProblemCode(String name, Wording wording) {
    this.name = name;
    this.wording = wording;
  }

  /**
   * Returns a code of your own.
   *
   * @throws IllegalArgumentException unless {@code name} is in lower snake case
   */
  public static ProblemCode of(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("A problem code is in lower snake case: " + name);
    }
    return new ProblemCode(name, UNSPECIFIED);
  }

  /** The code as JSON shows it, such as {@code unknown_column}. */
  public String name() {
    return name;
  }

  Wording wording() {
    return wording;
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
