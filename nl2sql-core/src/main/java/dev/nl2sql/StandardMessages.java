package dev.nl2sql;

import static java.util.Map.entry;

import dev.nl2sql.internal.text.Wording;
import java.util.Map;

/** What an end user is told of each kind of problem. */
final class StandardMessages {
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

  private static final Map<ProblemCode, Wording> BY_CODE =
      Map.ofEntries(
          entry(
              ProblemCode.INVALID_QUESTION,
              new Wording(
                  "Please ask a question of at most 4,000 characters.", "请输入问题，且不要超过 4000 个字符。")),
          entry(
              ProblemCode.UNANSWERABLE,
              new Wording("The available data cannot answer this question.", "现有数据无法回答这个问题。")),
          entry(
              ProblemCode.ACCESS_DENIED,
              new Wording("You do not have access to this data.", "您无权访问这些数据。")),
          entry(ProblemCode.CANCELLED, new Wording("The question was cancelled.", "问题已取消。")),
          entry(
              ProblemCode.DEADLINE_EXCEEDED,
              new Wording("The question took too long. Please try again.", "处理超时，请重试。")),
          entry(
              ProblemCode.BUDGET_EXCEEDED,
              new Wording(
                  "The question needed more work than is allowed. Try a simpler one.",
                  "该问题所需的处理量超出限额，请换个简单些的问法。")),
          entry(ProblemCode.EXTENSION_FAILED, OUT_OF_SERVICE),
          entry(ProblemCode.NO_MODEL, OUT_OF_SERVICE),
          entry(ProblemCode.MASKING_FAILED, OUT_OF_SERVICE),
          entry(ProblemCode.MODEL_CREDENTIALS, OUT_OF_SERVICE),
          entry(ProblemCode.MODEL_UNAVAILABLE, OUT_OF_SERVICE),
          entry(ProblemCode.MODEL_REJECTED, OUT_OF_SERVICE),
          entry(ProblemCode.DATABASE_UNAVAILABLE, OUT_OF_SERVICE),
          entry(ProblemCode.DATABASE_BUSY, OUT_OF_SERVICE),
          entry(ProblemCode.NO_SQL, NO_QUERY),
          entry(ProblemCode.REPEATED_SQL, NO_QUERY),
          entry(ProblemCode.WRONG_TABLES, NO_QUERY),
          entry(ProblemCode.SYNTAX_ERROR, NO_QUERY),
          entry(ProblemCode.UNKNOWN_TABLE, NO_QUERY),
          entry(ProblemCode.UNKNOWN_COLUMN, NO_QUERY),
          entry(ProblemCode.AMBIGUOUS_COLUMN, NO_QUERY),
          entry(ProblemCode.UNSUPPORTED_SQL, NO_QUERY),
          entry(ProblemCode.SQL_TOO_COMPLEX, NO_QUERY),
          entry(ProblemCode.INVALID_QUERY, NO_QUERY),
          entry(ProblemCode.MULTIPLE_STATEMENTS, READ_ONLY),
          entry(ProblemCode.NOT_READ_ONLY, READ_ONLY),
          entry(ProblemCode.FUNCTION_NOT_ALLOWED, NOT_ALLOWED),
          entry(ProblemCode.RULE_VIOLATED, NOT_ALLOWED),
          entry(ProblemCode.QUERY_REFUSED, NOT_ALLOWED),
          entry(
              ProblemCode.QUERY_TIMEOUT,
              new Wording("The query took too long. Try a narrower question.", "查询耗时过长，请缩小问题范围。")),
          entry(
              ProblemCode.RESULT_TOO_LARGE,
              new Wording("The result is too large. Try a narrower question.", "结果过大，请缩小问题范围。")),
          entry(
              ProblemCode.TRUNCATED, new Wording("Only the first rows are shown.", "仅显示了前面的部分结果。")),
          entry(
              ProblemCode.DOUBTFUL_RESULT,
              new Wording("This result may not answer the question.", "该结果可能没有回答您的问题。")),
          entry(
              ProblemCode.UNKNOWN_VALUE,
              new Wording(
                  "The query looks for a value that is not in the data.", "查询所用的值在数据中不存在。")),
          entry(
              ProblemCode.JOIN_NEVER_MATCHES,
              new Wording("The query links data that never matches.", "查询关联的两列没有任何相同的值。")),
          entry(
              ProblemCode.JOIN_IGNORES_KEY,
              new Wording(
                  "The query links tables in a way that may pair unrelated records.",
                  "查询关联表的方式可能把不相关的记录配在了一起。")),
          entry(
              ProblemCode.MISSING_JOIN_CONDITION,
              new Wording(
                  "The query combines tables without linking them, so records may be repeated.",
                  "查询合并了多张表却没有关联条件，记录可能重复。")),
          entry(
              ProblemCode.INFLATED_AGGREGATE,
              new Wording(
                  "Some records may be counted more than once in these figures.",
                  "这些数字可能重复计算了部分记录。")),
          entry(
              ProblemCode.UNMATCHED_ROWS_COUNTED,
              new Wording("Some counts that should be 0 may show as 1.", "部分应为 0 的计数可能显示为 1。")),
          entry(
              ProblemCode.UNGROUPED_COLUMN,
              new Wording(
                  "Some values were taken from an arbitrary one of several records.",
                  "部分值是从多条记录中任意取出的。")),
          entry(
              ProblemCode.SINGLE_ROW_GROUPS,
              new Wording(
                  "The query counts groups that have only one record each.", "查询统计的每个分组都只有一条记录。")),
          entry(
              ProblemCode.MEANINGLESS_AGGREGATE,
              new Wording(
                  "A total or average in this result may not be meaningful.", "结果中的合计或平均值可能没有意义。")),
          entry(
              ProblemCode.INTEGER_DIVISION,
              new Wording(
                  "A ratio in this result may have lost its decimals.", "结果中的比率可能丢失了小数部分。")),
          entry(
              ProblemCode.NOT_IN_WITH_NULLS,
              new Wording(
                  "Missing values may have kept records out of this result.",
                  "空值可能导致部分记录未出现在结果中。")),
          entry(
              ProblemCode.NUMBERS_AS_TEXT,
              new Wording(
                  "Numbers were compared as text, so their order may be wrong.",
                  "数字被当作文本比较，顺序可能有误。")),
          entry(
              ProblemCode.NULLS_FIRST,
              new Wording("Records with no value may be ranked first.", "没有值的记录可能被排在了最前面。")),
          entry(
              ProblemCode.IMPOSSIBLE_CONDITION,
              new Wording(
                  "The query has a condition that no record can meet.", "查询中有任何记录都无法满足的条件。")),
          entry(
              ProblemCode.INEFFECTIVE_CONDITION,
              new Wording(
                  "One of the query's conditions does not work as it should.",
                  "查询中有一个条件没有起到应有的作用。")),
          entry(
              ProblemCode.AMBIGUOUS_OR,
              new Wording(
                  "Some conditions may apply to only part of this result.", "部分条件可能只作用于结果的一部分。")),
          entry(
              ProblemCode.SUBQUERY_MANY_ROWS,
              new Wording(
                  "Only the first of several matching records was used.", "有多条匹配的记录，但只使用了第一条。")),
          entry(
              ProblemCode.PARTIAL_DAY,
              new Wording(
                  "Part of the last day may be missing from this result.", "结果可能遗漏了最后一天的部分数据。")),
          entry(
              ProblemCode.TABLE_RULE_BROKEN,
              new Wording(
                  "The query does not follow a rule for using this data.", "查询没有遵守这些数据的使用规则。")),
          entry(
              ProblemCode.CONDITION_DROPPED,
              new Wording(
                  "A condition was dropped or changed to get this result, so it may cover more than you asked for.",
                  "为得到该结果，查询去掉或改动了一个条件，结果范围可能超出您的问题。")),
          entry(
              ProblemCode.NOT_VERIFIED,
              new Wording("This result was not double-checked.", "该结果未经复核。")),
          entry(
              ProblemCode.INTENT_UNKNOWN,
              new Wording("The question was taken as it was asked.", "已按问题原文处理。")),
          entry(
              ProblemCode.CORRECTED,
              new Wording("The query was adjusted to fit the data's definitions.", "查询已按数据的定义调整。")),
          entry(
              ProblemCode.CANDIDATES_DISAGREE,
              new Wording(
                  "Other ways of working this out gave different answers, so check this one.",
                  "用其他方法得到了不同的答案，请核对此结果。")),
          entry(
              ProblemCode.ASSUMED,
              new Wording(
                  "The question was still unclear, so the likeliest reading was used.",
                  "问题仍不明确，已按最可能的含义处理。")),
          entry(
              ProblemCode.RETRIEVAL_DEGRADED,
              new Wording("Some relevant data may have been overlooked.", "可能遗漏了部分相关数据。")),
          entry(
              ProblemCode.CUT_SHORT,
              new Wording(
                  "Work on this answer ended early, so it was checked less than usual.",
                  "处理提前结束，该结果的检查不如平时充分。")),
          entry(
              ProblemCode.PROMPT_SHORTENED,
              new Wording("Only part of the background could be considered.", "仅参考了部分背景信息。")),
          entry(
              ProblemCode.PROMPT_TRUNCATED,
              new Wording("The model could not read all that it was given.", "模型未能读取全部输入。")),
          entry(
              ProblemCode.TOOL_FAILED,
              new Wording("A step of the analysis did not work.", "分析中有一个步骤没有成功。")),
          entry(
              ProblemCode.UNSUPPORTED_FIGURES,
              new Wording(
                  "Statements that the data did not bear out were left out.", "已略去没有数据支持的说法。")),
          entry(
              ProblemCode.CANNOT_RESUME,
              new Wording(
                  "The analysis cannot be resumed. Please ask again.", "无法继续之前的分析，请重新提问。")));

  private StandardMessages() {}

  static Wording of(ProblemCode code) {
    return BY_CODE.getOrDefault(code, UNSPECIFIED);
  }
}
