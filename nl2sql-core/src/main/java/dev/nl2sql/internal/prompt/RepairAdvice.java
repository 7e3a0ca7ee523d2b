package dev.nl2sql.internal.prompt;

import static java.util.Map.entry;

import dev.nl2sql.ProblemCode;
import java.util.Map;

/** How to mend each kind of problem, in general; a problem's own detail has the particulars. */
final class RepairAdvice {
  private static final Map<ProblemCode, String> BY_CODE =
      Map.ofEntries(
          entry(ProblemCode.NO_SQL, "Put one complete query in a ```sql block."),
          entry(ProblemCode.REPEATED_SQL, "Write a different query."),
          entry(
              ProblemCode.WRONG_TABLES,
              "Look through the schema again; it may list other tables now."),
          entry(ProblemCode.UNKNOWN_TABLE, "Use only tables that the schema lists."),
          entry(
              ProblemCode.UNKNOWN_COLUMN,
              "Take each column from the table that has it, joining that table if need be."),
          entry(ProblemCode.AMBIGUOUS_COLUMN, "Put the table's alias before the column."),
          entry(ProblemCode.MULTIPLE_STATEMENTS, "Combine the work into one SELECT."),
          entry(
              ProblemCode.NOT_READ_ONLY,
              "Only read. If the question asks for a change, say that it is unanswerable."),
          entry(
              ProblemCode.FUNCTION_NOT_ALLOWED,
              "Get the same result with this dialect's ordinary functions."),
          entry(ProblemCode.UNSUPPORTED_SQL, "Express it with plain joins, subqueries and CASE."),
          entry(ProblemCode.RULE_VIOLATED, "Change only what the rule calls for."),
          entry(ProblemCode.SQL_TOO_COMPLEX, "Write a simpler query."),
          entry(
              ProblemCode.QUERY_TIMEOUT,
              "Check that every join has a condition, and filter early."),
          entry(ProblemCode.RESULT_TOO_LARGE, "Leave out or shorten the large columns."),
          entry(
              ProblemCode.UNKNOWN_VALUE,
              "Keep the condition. If the query is right as it stands, repeat it."),
          entry(
              ProblemCode.DOUBTFUL_RESULT,
              "Keep every condition that the question sets. If the query is right as it stands, repeat it."));

  /** A check can be mistaken, so its advice leaves the model free to stand by its query. */
  private static final Map<ProblemCode, String> FOR_FINDINGS =
      Map.ofEntries(
          entry(
              ProblemCode.JOIN_NEVER_MATCHES,
              "Match columns that hold the same thing, through another table if need be."),
          entry(
              ProblemCode.JOIN_IGNORES_KEY,
              "Follow the declared keys, through another table if need be."),
          entry(
              ProblemCode.MISSING_JOIN_CONDITION,
              "Add the join condition, or leave out the table that is not needed. Write CROSS JOIN if every pair is meant."),
          entry(
              ProblemCode.INFLATED_AGGREGATE,
              "Aggregate each table in a subquery before joining, or filter with EXISTS in place of the join. COUNT(DISTINCT key) is safe; SUM(DISTINCT) is not."),
          entry(ProblemCode.UNMATCHED_ROWS_COUNTED, "Count a column of the outer-joined table."),
          entry(
              ProblemCode.UNGROUPED_COLUMN,
              "Add the column to GROUP BY, aggregate it, or pick its row in a subquery."),
          entry(
              ProblemCode.SINGLE_ROW_GROUPS,
              "Count the rows of the table that holds the things to be counted, joining it if need be."),
          entry(
              ProblemCode.MEANINGLESS_AGGREGATE,
              "Aggregate the rows and the numeric column that the question is about."),
          entry(
              ProblemCode.INTEGER_DIVISION,
              "Cast the dividend to a floating-point type before dividing."),
          entry(
              ProblemCode.NOT_IN_WITH_NULLS, "Use NOT EXISTS, or keep NULL out with IS NOT NULL."),
          entry(
              ProblemCode.NUMBERS_AS_TEXT,
              "Cast the column to a number, leaving out values that are not numbers."),
          entry(
              ProblemCode.NULLS_FIRST, "Leave those rows out with IS NOT NULL, or sort them last."),
          entry(
              ProblemCode.IMPOSSIBLE_CONDITION,
              "If different rows are to meet the conditions, use INTERSECT or one EXISTS for each; if either will do, use OR."),
          entry(
              ProblemCode.INEFFECTIVE_CONDITION,
              "Put each table's alias before its column, and take the column from a table that has it."),
          entry(
              ProblemCode.AMBIGUOUS_OR,
              "Put parentheses around the alternatives, or around the AND if that is meant."),
          entry(
              ProblemCode.SUBQUERY_MANY_ROWS,
              "Use IN or a join, or reduce the subquery to one value with an aggregate."),
          entry(
              ProblemCode.PARTIAL_DAY,
              "Write the period as >= its first day and < the day after its last."),
          entry(
              ProblemCode.TABLE_RULE_BROKEN,
              "Add it wherever the table is read, unless the question asks for just what the rule leaves out."));

  private RepairAdvice() {}

  static String of(ProblemCode code) {
    String advice = FOR_FINDINGS.get(code);
    return advice == null
        ? BY_CODE.getOrDefault(code, "")
        : advice + " If the query is right as it stands, repeat it.";
  }
}
