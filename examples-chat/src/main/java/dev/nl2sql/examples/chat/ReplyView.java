package dev.nl2sql.examples.chat;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.feedback.Feedback;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the browser gets of a reply. {@link Reply#toJson()} would also give it the details that are
 * meant for developers.
 *
 * @param question the question as it stands alone, which a thumb is about
 */
record ReplyView(
    Reply.Status status,
    String text,
    List<String> options,
    List<String> warnings,
    List<Plot> charts,
    @Nullable Table table,
    @Nullable String sql,
    @Nullable String question,
    List<Step> steps,
    List<String> suggestions,
    String dialogue) {

  record Plot(String vegaLite, List<String> notes) {}

  record Step(String summary, @Nullable String sql) {}

  record Table(List<String> columns, List<List<Cell>> rows) {}

  /** A number goes as text, since JavaScript would round a long one. NULL has no text. */
  record Cell(@Nullable String text, boolean number) {}

  static ReplyView of(Reply reply) {
    Optional<Answer> answer = reply.answer().filter(given -> given.result().isPresent());
    return new ReplyView(
        reply.status(),
        reply.clarification().map(Clarification::question).orElse(reply.text()),
        reply.clarification().map(Clarification::options).orElse(List.of()),
        reply.warnings().stream().map(Problem::message).distinct().toList(),
        reply.charts().stream().flatMap(chart -> plot(chart).stream()).toList(),
        answer.flatMap(Answer::result).map(ReplyView::table).orElse(null),
        answer.flatMap(Answer::sql).orElse(null),
        answer.flatMap(asked -> Feedback.on(asked).question()).orElse(null),
        steps(reply.steps()).toList(),
        reply.suggestions(),
        reply.dialogue().toJson());
  }

  private static Optional<Plot> plot(Chart chart) {
    return chart.toVegaLite().map(spec -> new Plot(spec, chart.notes()));
  }

  private static Stream<Step> steps(List<ReplyStep> steps) {
    return steps.stream()
        .flatMap(step -> Stream.concat(Stream.of(step(step)), steps(step.children())));
  }

  private static Step step(ReplyStep step) {
    String summary = step.summary().isBlank() ? step.name() : step.summary();
    return new Step(step.problem().map(Problem::message).orElse(summary), step.sql().orElse(null));
  }

  private static Table table(QueryResult result) {
    return new Table(
        result.columns().stream().map(ResultColumn::name).toList(),
        result.rows().stream().map(row -> row.stream().map(ReplyView::cell).toList()).toList());
  }

  private static Cell cell(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return new Cell(decimal.toPlainString(), true);
    }
    return new Cell(value == null ? null : value.toString(), value instanceof Number);
  }
}
