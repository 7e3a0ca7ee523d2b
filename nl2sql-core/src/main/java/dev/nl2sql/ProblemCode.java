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

  /** A stage or other plugged-in code threw an exception. */
  public static final ProblemCode EXTENSION_FAILED =
      new ProblemCode("extension_failed", OUT_OF_SERVICE);

  /** The question needs a language model, and none is set up. */
  public static final ProblemCode NO_MODEL = new ProblemCode("no_model", OUT_OF_SERVICE);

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
