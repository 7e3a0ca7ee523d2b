package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Sql;
import dev.nl2sql.assistant.internal.workflow.steps.Finding;
import dev.nl2sql.assistant.internal.workflow.steps.Focus;
import dev.nl2sql.assistant.internal.workflow.steps.Run;
import dev.nl2sql.view.FieldOutline;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads values, and the segment and period to go on with, from a query step's first row. */
final class QueryFindings {
  private QueryFindings() {}

  /** Returns what the query's answer tells the later steps. */
  static Finding of(Definition.Query query, Answer answer, Run run, Focus focus) {
    QueryResult result =
        answer.result().orElseThrow(() -> new Halt(answer.problem().orElseThrow()));
    if (result.isTruncated()) {
      throw new Halt(
          Problem.of(
              ProblemCode.RESULT_TOO_LARGE,
              query
                  .node()
                  .location()
                  .describe(
                      "the query has more rows than the limits allow. Aggregate it, or give it a LIMIT.")));
    }

    Finding finding = new Finding(focus).table(result).value("rows", (long) result.rows().size());
    if (result.rows().isEmpty()) {
      if (!query.segment().isEmpty() || !query.period().isEmpty()) {
        // The later steps would silently be about everything.
        throw run.halt("A step found no rows to go on with.", "有一个步骤没有查到数据，无法继续。");
      }
      return finding;
    }
    for (int i = 0; i < result.columns().size(); i++) {
      finding.value(
          result.columns().get(i).name().toLowerCase(Locale.ROOT), result.rows().get(0).get(i));
    }
    Focus next = focus;
    for (String column : query.segment()) {
      next =
          next.in(
              next.segment()
                  .and(
                      Segment.of(fieldNamed(column, run), Label.of(cell(finding, column, query)))));
    }
    if (!query.period().isEmpty()) {
      List<LocalDate> days =
          query.period().stream()
              .map(
                  column ->
                      Sql.day(cell(finding, column, query))
                          .orElseThrow(() -> mistake(query, "'" + column + "' is not a date.")))
              .sorted()
              .toList();
      next = next.during(new Span(days.get(0), days.get(days.size() - 1)).widened(query.grain()));
    }
    return finding.pass(next);
  }

  private static String fieldNamed(String column, Run run) {
    return run.subjects().stream()
        .flatMap(subject -> subject.dataset().fields().stream())
        .map(FieldOutline::name)
        .filter(column::equalsIgnoreCase)
        .findFirst()
        .orElse(column);
  }

  private static @Nullable Object cell(Finding finding, String column, Definition.Query query) {
    if (!finding.values().containsKey(column.toLowerCase(Locale.ROOT))) {
      throw mistake(query, "the query has no column '" + column + "'.");
    }
    return finding.values().get(column.toLowerCase(Locale.ROOT));
  }

  private static Halt mistake(Definition.Query query, String cause) {
    return new Halt(
        Problem.of(ProblemCode.UNKNOWN_COLUMN, query.node().location().describe(cause)));
  }
}
