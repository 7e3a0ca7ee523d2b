package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.Clarification;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.text.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The question that the router asks back, and the reading of its answer. */
final class RouteQuestion {
  private static final Wording QUESTION = new Wording("What would you like me to do?", "您希望我怎么做？");

  private record Option(Route route, Wording wording, Pattern words) {
    Option(Route route, String english, String chinese, String words) {
      this(route, new Wording(english, chinese), Pattern.compile(words));
    }

    boolean isWorded(String text) {
      return text.equals(wording.english()) || text.equals(wording.chinese());
    }
  }

  private static final List<Option> OPTIONS =
      List.of(
          new Option(
              Route.QUERY,
              "Look up the figures",
              "查询数据",
              "\\b(look( it| them)? up|figures?|numbers|data|query|rows)\\b|查询?|数据|数字"),
          new Option(
              Route.ANALYSIS,
              "Analyse what is going on",
              "分析情况",
              "\\b(analy[sz](e|is)|going on|why|causes?)\\b|分析|情况|原因"),
          new Option(
              Route.DASHBOARD, "Find a dashboard", "推荐看板", "\\b(find|dashboards?)\\b|推荐|看板|仪表盘"),
          new Option(
              Route.KNOWLEDGE,
              "Explain what it means",
              "解释含义",
              "\\b(explain|explanation|means?|meaning|definition)\\b|解释|含义|意思|定义"));

  private static final List<Pattern> ORDINALS =
      Stream.of("1|first|1st|一", "2|second|2nd|two|二", "3|third|3rd|three|三", "4|fourth|4th|four|四")
          .map(Pattern::compile)
          .toList();

  private static final Pattern FILLER =
      Pattern.compile(
          "\\b(the|an?|one|option|number|no|please|just|only|i|d|want|would|like|meant|it|its|s|that|what|is|me|show|give|do|yes|ok|thanks)\\b"
              + "|[我想要的是就请帮选第个项吧下看只给啊]|[\\s\\p{P}]");

  private RouteQuestion() {}

  /** Offers the routes in their order. */
  static Reply ask(List<Route> routes, Locale language) {
    List<String> options =
        routes.stream()
            .flatMap(route -> OPTIONS.stream().filter(option -> option.route() == route))
            .map(option -> option.wording().in(language))
            .toList();
    return Reply.builder(routes.get(0), Reply.Status.NEEDS_CLARIFICATION)
        .text(QUESTION.in(language))
        .clarification(Clarification.of(QUESTION.in(language), options))
        .build();
  }

  /** The route that a message chooses, if it does nothing else. */
  static Optional<Route> chosen(Clarification asked, String message) {
    String text = numbered(asked, message).orElse(message);
    List<Route> routes =
        OPTIONS.stream()
            .filter(option -> option.isWorded(text) || saysOnly(option.words(), Reading.fold(text)))
            .map(Option::route)
            .toList();
    return routes.size() == 1 ? Optional.of(routes.get(0)) : Optional.empty();
  }

  /** The option that a message gives by its number, as in "2" or "the second one". */
  static Optional<String> numbered(Clarification asked, String message) {
    if (asked.options().contains(message.strip())) {
      return Optional.of(message.strip());
    }
    String rest = FILLER.matcher(Reading.fold(message)).replaceAll("");
    for (int i = 0; i < asked.options().size(); i++) {
      if (rest.equals(String.valueOf(i + 1))
          || (i < ORDINALS.size() && ORDINALS.get(i).matcher(rest).matches())) {
        return Optional.of(asked.options().get(i));
      }
    }
    return Optional.empty();
  }

  private static boolean saysOnly(Pattern words, String text) {
    String rest = words.matcher(text).replaceAll(" ").replace("一下", "");
    return words.matcher(text).find() && FILLER.matcher(rest).replaceAll("").isEmpty();
  }
}
