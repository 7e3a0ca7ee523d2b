package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.Answer;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.internal.chart.Phrases;
import dev.nl2sql.assistant.internal.chart.Wishes;
import dev.nl2sql.assistant.internal.knowledge.KnowledgeAnswers;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replies to "as a pie chart", which asks for the last result again and needs no new SQL. */
final class Redrawing implements Handler {
  private static final Pattern ONLY_A_CHART =
      Pattern.compile(
          "((please|now|and|ok|can you|could you),? ){0,3}("
              + "((show|draw|plot|display|make|turn|put)( me)? )?((it|that|this|them|the results?) )?((as|in|into) )?(an? )?"
              + "((pie|donut|doughnut|bar|column|line|scatter) (chart|graph|plot)|heat ?map|(?<=as a )(pie|line|table|chart|graph)|(?<=as )bars)"
              + "|(chart|plot|graph|draw|visuali[sz]e) (it|that|this|them|the results?)"
              + ")(,? (instead|please)){0,2}"
              + "|(请|那|帮我){0,2}(把?(它|结果|这个))?(换成|改成|改为|改用|用|画成|做成|[画来]一?[个张]?)"
              + "(饼状?图|环形图|柱[状形]图|条形图|折线图|曲线图|散点图|热力?图|表格|图表?)(展示|显示|看看|来看)?(一下)?[吧呢]?");

  @Override
  public boolean claims(Request request) {
    return lastSql(request).isPresent()
        && ONLY_A_CHART.matcher(Reading.fold(request.text())).matches();
  }

  /** Follow-ups go on from the question that was drawn. */
  @Override
  public boolean isRemembered() {
    return false;
  }

  @Override
  public Reply reply(Request request) {
    // A dialogue holds no rows and grants nothing, so its SQL is run again as whoever asks.
    Answer answer = request.session().run(lastSql(request).orElseThrow());
    if (answer.result().isEmpty()) {
      return request.failed(Route.QUERY, answer.problem().orElseThrow()).answer(answer).build();
    }
    Chart chart = Chart.of(answer.result().get(), request.text()).withLanguage(request.language());
    return Reply.builder(Route.QUERY, Reply.Status.ANSWERED)
        .answer(answer)
        .text(text(chart, request))
        .charts(chart.type() == ChartType.TABLE ? List.of() : List.of(chart))
        .warnings(answer.warnings())
        .build();
  }

  private static String text(Chart chart, Request request) {
    Voice voice = new Voice(request.language());
    List<ChartType> wanted = new Wishes(request.text()).named();
    if (wanted.isEmpty() || wanted.contains(chart.type())) {
      return voice.say("This is the last result again.", "这是上一个结果。");
    }
    List<String> fitting =
        Stream.concat(Stream.of(chart.type()), chart.alternatives().stream())
            .map(type -> Phrases.name(type).in(request.language()))
            .toList();
    return voice.say(
        "That chart does not fit the last result. These do: %s.",
        "这种图表不适合上一个结果。适合的有：%s。", voice.list(fitting));
  }

  /** Absent once the talk has turned from the query to something else. */
  private static Optional<String> lastSql(Request request) {
    return request.history().turns().stream()
        .filter(turn -> !turn.isFruitless() && !KnowledgeAnswers.looksBack(turn))
        .reduce((earlier, later) -> later)
        .flatMap(Turn::sql);
  }
}
