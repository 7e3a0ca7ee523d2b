package dev.nl2sql.assistant.internal.routing;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.json.ValueText;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers a message with one query, and charts its result. */
final class QueryHandler implements Handler {
  private static final Wording NO_ROWS = new Wording("No rows match.", "没有符合条件的数据。");
  private static final Wording ONE_ROW = new Wording("1 row.", "共 1 行。");
  private static final Wording ROWS = new Wording("%s rows.", "共 %s 行。");
  private static final Wording FIRST_ROWS = new Wording("The first %s rows.", "仅显示前 %s 行。");
  private static final int MAX_VALUE = 200;
  private static final int MAX_FIGURES = 4;

  @Override
  public Reply reply(Request request) {
    Answer answer = request.session().ask(request.question());
    Reply.Builder reply =
        Reply.builder(Route.QUERY, status(answer))
            .answer(answer)
            .text(text(answer, request.language()))
            .warnings(answer.warnings());
    answer.problem().ifPresent(reply::problem);
    answer.clarification().ifPresent(reply::clarification);
    List<Conversation.Turn> turns = answer.conversation().turns();
    String standalone = turns.isEmpty() ? request.text() : turns.get(turns.size() - 1).standalone();
    request.understoodAs(standalone);
    answer
        .result()
        .map(result -> Chart.of(result, standalone).withLanguage(request.language()))
        .filter(chart -> chart.type() != ChartType.TABLE)
        .ifPresent(chart -> reply.charts(List.of(chart)));
    return reply.build();
  }

  private static Reply.Status status(Answer answer) {
    return switch (answer.status()) {
      case ANSWERED, GENERATED -> Reply.Status.ANSWERED;
      case NEEDS_CLARIFICATION -> Reply.Status.NEEDS_CLARIFICATION;
      case REFUSED -> Reply.Status.REFUSED;
      case FAILED -> Reply.Status.FAILED;
    };
  }

  private static String text(Answer answer, Locale language) {
    Reasons reasons = answer.reasons();
    String about = reasons.explanation().isBlank() ? reasons.description() : reasons.explanation();
    return answer
        .problem()
        .map(Problem::message)
        .or(() -> answer.clarification().map(Clarification::question))
        .or(() -> answer.result().map(result -> (outcome(result, language) + "\n" + about).strip()))
        .orElse(about);
  }

  private static String outcome(QueryResult result, Locale language) {
    int rows = result.rows().size();
    if (rows == 1 && !result.isTruncated() && result.columns().size() <= MAX_FIGURES) {
      return IntStream.range(0, result.columns().size())
          .mapToObj(i -> result.columns().get(i).name() + ": " + cell(result.rows().get(0).get(i)))
          .collect(joining(", "));
    }
    Wording count =
        result.isTruncated() ? FIRST_ROWS : rows == 0 ? NO_ROWS : rows == 1 ? ONE_ROW : ROWS;
    return count.with(rows).in(language);
  }

  private static String cell(@Nullable Object value) {
    return value == null ? "NULL" : Texts.clip(Texts.oneLine(ValueText.of(value)), MAX_VALUE);
  }
}
