package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.Answer;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.internal.explain.Explainer;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Optional;

/** Looks back on a dialogue. It holds no rows and grants nothing, so its SQL is run again. */
final class Summaries {
  private static final int MAX_MESSAGE = 160;

  private final Request request;
  private final Voice voice;

  Summaries(Request request, Voice voice) {
    this.request = request;
    this.voice = voice;
  }

  /** Sums up the latest result; or the conversation, if it has none or went on to an analysis. */
  Reply result() {
    Optional<Turn> query = request.history().lastQuery();
    if (query.isEmpty()
        || request
            .history()
            .last()
            .filter(turn -> turn.took(Route.ANALYSIS) && turn.sql().isEmpty())
            .isPresent()) {
      return conversation();
    }
    String sql = query.get().sql().orElseThrow();
    Answer answer = request.session().run(sql);
    if (answer.result().isEmpty()) {
      return request.failed(Route.KNOWLEDGE, answer.problem().orElseThrow()).build();
    }
    String summary = new ResultSummary(answer, sql, request.session().view(), voice).text();
    ReplyStep step =
        ReplyStep.builder("query")
            .summary(voice.say("Ran the last query again.", "重新运行了上一条查询。"))
            .sql(answer.sql().orElse(sql))
            .table(answer.result().get())
            .duration(answer.duration())
            .build();
    request.report(step);
    String asked = brief(query.get());
    return new Telling(
            voice.say("“%s”, as the data is now. %s", "“%s”（按当前数据）：%s", asked, summary),
            List.of(Source.of("query", asked).withExcerpt(sql)))
        .reply()
        .steps(List.of(step))
        .build();
  }

  Reply conversation() {
    List<Turn> turns =
        request.history().turns().stream()
            .filter(turn -> !KnowledgeAnswers.looksBack(turn))
            .toList();
    if (turns.isEmpty()) {
      return KnowledgeAnswers.refusal(
              request,
              voice.say("There is nothing to sum up yet. Ask a question first.", "还没有可总结的内容，请先提问。"))
          .build();
    }
    StringBuilder text = new StringBuilder(voice.say("So far you asked:", "到目前为止，您问了："));
    for (int i = 0; i < turns.size(); i++) {
      text.append('\n').append(i + 1).append(". “").append(brief(turns.get(i))).append("” — ");
      text.append(outcome(turns.get(i)));
    }
    return new Telling(
            text.toString(),
            List.of(Source.of("conversation", voice.say("This conversation", "本次对话"))))
        .reply()
        .build();
  }

  private String outcome(Turn turn) {
    if (turn.asked().isPresent()) {
      return voice.say("I asked back: %s", "我追问了：%s", Texts.oneLine(request.quote(turn)));
    }
    if (!turn.took(Route.QUERY)) {
      return Texts.clip(Texts.oneLine(request.quote(turn)), 2 * MAX_MESSAGE);
    }
    Explainer explainer = new Explainer(request.session().view(), voice.language());
    return turn.sql()
        .map(
            sql ->
                explainer
                    .inWords(sql)
                    .map(words -> Texts.clip(words, 2 * MAX_MESSAGE))
                    .orElse(voice.say("Answered with a query.", "已通过查询回答。")))
        .orElseGet(() -> voice.say("No query was run.", "没有运行查询。"));
  }

  private static String brief(Turn turn) {
    return Texts.clip(Texts.oneLine(turn.standalone()), MAX_MESSAGE);
  }
}
