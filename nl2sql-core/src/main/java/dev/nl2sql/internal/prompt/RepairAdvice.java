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

  private RepairAdvice() {}

  static String of(ProblemCode code) {
    return BY_CODE.getOrDefault(code, "");
  }
}
