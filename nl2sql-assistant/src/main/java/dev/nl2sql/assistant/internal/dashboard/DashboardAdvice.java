package dev.nl2sql.assistant.internal.dashboard;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.assistant.Link;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.assistant.internal.knowledge.Keywords;
import dev.nl2sql.assistant.internal.knowledge.KnowledgeAnswers;
import dev.nl2sql.assistant.internal.knowledge.SqlNames;
import dev.nl2sql.assistant.internal.knowledge.Synonyms;
import dev.nl2sql.assistant.internal.knowledge.Synonyms.Topic;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.view.MetricOutline;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Recommends dashboards, with no model. Those that a user may not see change nothing for them. */
public final class DashboardAdvice implements Handler {
  private static final Logger LOG = LoggerFactory.getLogger(DashboardAdvice.class);
  private static final int MAX_RECOMMENDED = 3;
  private static final int MAX_LISTED = 20;

  /** Of the best score, what another dashboard needs to be named too. */
  private static final double NEARLY = 0.6;

  private static final Pattern CUE =
      Pattern.compile("(?i)\\b(?:dash ?boards?|grafana)\\b|看板|仪表[盘板]|大盘|大屏|驾驶舱");
  private static final Pattern SAYS_NOTHING =
      Pattern.compile(
          "(?i)\\b(?:dash ?boards?|grafana|boards?|reports?|panels?|links?|urls?|recommend|suggest|find|open|list|see|view|look(?:ing)?"
              + "|watch|track(?:s|ing)?|monitor(?:s|ing)?|check|follow|shows?|showing|covers?|use|need|want|like|good|best|right|one"
              + "|available|exists?|existing|access|keep|eye|take|go|related|relevant|already|other|else|up)\\b"
              + "|看板|仪表[盘板]|大盘|大屏|驾驶舱|报表|面板|链接|地址|推荐|打开|列出|显示|展示|查看|监控|跟踪|所有|全部|现成|可用|应该|情况|数据|看到"
              + "|有没有|哪些|哪个|哪里|在哪|一个|几个|一些|[有找看想要帮能都个]");
  private static final Pattern POINTS_BACK =
      Pattern.compile("(?i)\\b(?:this|that|these|it|related|relevant)\\b|这|那个|相关|刚才|上面");

  private final List<Listing> listings;
  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  /** Creates the handler. */
  public DashboardAdvice(List<Dashboard> dashboards) {
    this.listings = dashboards.stream().map(Listing::new).toList();
  }

  @Override
  public boolean claims(Request request) {
    return CUE.matcher(request.text()).find();
  }

  @Override
  public boolean covers(Request request) {
    return claims(request) || !visibleTo(request.session().view()).isEmpty();
  }

  @Override
  public Reply reply(Request request) {
    Voice voice = new Voice(request.language());
    UserView view = request.session().view();
    List<Listing> visible = visibleTo(view);
    if (visible.isEmpty()) {
      return request
          .failed(
              Route.DASHBOARD,
              Problem.of(ProblemCode.UNANSWERABLE, "There is no dashboard for this user.")
                  .withMessage(
                      voice.say("I know of no dashboard that you can open.", "没有您可以打开的看板。")))
          .build();
    }
    String subject = subject(request);
    Synonyms synonyms = new Synonyms(view);
    List<Topic> topics = topics(request, visible, synonyms);
    Words asked = Words.of(subject);
    Predicate<String> isNamed =
        value ->
            !Keywords.telling(value).isEmpty()
                && synonyms.of(value).stream().map(Words::of).anyMatch(asked::contains);
    List<Listing> best = best(visible, topics);
    return best.isEmpty()
        ? all(visible, topics.isEmpty(), voice)
        : recommend(best, topics, isNamed, voice);
  }

  /**
   * "What about the west?" keeps the topics before it, if it only sets a filter of what they found.
   */
  private static List<Topic> topics(Request request, List<Listing> visible, Synonyms synonyms) {
    List<Topic> own = synonyms.topics(subject(request), SAYS_NOTHING);
    Optional<Turn> last = request.history().last().filter(turn -> turn.took(Route.DASHBOARD));
    if (last.isEmpty() || own.isEmpty()) {
      return own;
    }
    Request before = request.withText(last.get().message()).after(request.history().withoutLast());
    List<Topic> earlier = topics(before, visible, synonyms);
    return best(visible, earlier).stream().anyMatch(listing -> listing.canFilterBy(own))
        ? earlier
        : own;
  }

  private static Reply recommend(
      List<Listing> best, List<Topic> topics, Predicate<String> isNamed, Voice voice) {
    List<Link> links = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Listing listing : best) {
      Optional<String> panel = listing.panelFor(topics);
      String title = listing.dashboard().title();
      links.add(listing.link(isNamed));
      panel.flatMap(each -> listing.linkTo(each, isNamed)).ifPresent(links::add);
      names.add(
          panel
              .map(each -> voice.say("“%s” (see its panel “%s”)", "“%s”（见其中的“%s”面板）", title, each))
              .orElse("“" + title + "”"));
    }
    String text =
        voice.say("Try %s.", "推荐看板%s。", names.get(0))
            + (names.size() == 1
                ? ""
                : voice.say(
                    " Also related: %s.", "相关的还有%s。", voice.list(names.subList(1, names.size()))));
    return Reply.builder(Route.DASHBOARD, Reply.Status.ANSWERED).text(text).links(links).build();
  }

  /** "Is there a dashboard for this?" is about the message before. */
  private static String subject(Request request) {
    String text = request.text();
    boolean hasOwn =
        !Keywords.telling(SAYS_NOTHING.matcher(text).replaceAll(" ")).stream()
            .allMatch(word -> word.weight() < 0.5);
    return hasOwn || !POINTS_BACK.matcher(text).find()
        ? text
        : request.history().turns().stream()
            .filter(turn -> !turn.took(Route.DASHBOARD) && !KnowledgeAnswers.looksBack(turn))
            .reduce((earlier, later) -> later)
            .map(
                turn ->
                    turn.standalone()
                        + "\n"
                        + turn.sql().map(sql -> metricsIn(sql, request)).orElse(""))
            .orElse(text);
  }

  /** A follow-up such as "by channel instead" names its metric only in its SQL. */
  private static String metricsIn(String sql, Request request) {
    return request.session().view().semantics().outline().stream()
        .flatMap(dataset -> dataset.metrics().stream())
        .map(MetricOutline::name)
        .filter(SqlNames.of(sql)::has)
        .collect(joining("\n"));
  }

  private static List<Listing> best(List<Listing> visible, List<Topic> topics) {
    double[] scores = new double[visible.size()];
    for (Topic topic : topics) {
      double[] bearings =
          visible.stream().mapToDouble(listing -> listing.bearingOn(topic)).toArray();
      double rarity =
          Math.log(
              1
                  + visible.size()
                      / (double)
                          Math.max(1, Arrays.stream(bearings).filter(each -> each > 0).count()));
      for (int i = 0; i < scores.length; i++) {
        scores[i] += topic.weight() * rarity * bearings[i];
      }
    }
    double highest = Arrays.stream(scores).max().orElse(0);
    return IntStream.range(0, scores.length)
        .filter(i -> scores[i] > 0 && scores[i] >= NEARLY * highest)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -scores[i]))
        .limit(MAX_RECOMMENDED)
        .map(visible::get)
        .toList();
  }

  private static Reply all(List<Listing> visible, boolean wanted, Voice voice) {
    String text =
        voice.sentences(
            List.of(
                wanted ? "" : voice.say("I found no dashboard about that.", "没有找到相关的看板。"),
                visible.size() <= MAX_LISTED
                    ? voice.say("These are the dashboards that you can open.", "以下是您可以打开的看板。")
                    : voice.say(
                        "These are %s of the %s dashboards that you can open; name a topic to find others.",
                        "您可以打开 %2$s 个看板，以下是其中的 %1$s 个；说出主题可以找到其余的。", MAX_LISTED, visible.size())));
    return Reply.builder(Route.DASHBOARD, Reply.Status.ANSWERED)
        .text(text)
        .links(visible.stream().limit(MAX_LISTED).map(each -> each.link(value -> false)).toList())
        .build();
  }

  private List<Listing> visibleTo(UserView view) {
    Audience audience = new Audience(view);
    for (Listing listing : listings) {
      for (String name : audience.missingFrom(listing.dashboard())) {
        if (!audience.isHidden(name) && reported.add(name)) {
          LOG.warn(
              "The dashboard '{}' is withheld: there is no metric or table '{}'.",
              listing.dashboard().title(),
              name);
        }
      }
    }
    return listings.stream().filter(listing -> audience.admits(listing.dashboard())).toList();
  }

  /**
   * Checks the declared names at start-up, if the anonymous user sees everything. Under a policy, a
   * mistake is logged when it is first met.
   */
  public void check(Session anonymous) {
    if (listings.isEmpty()) {
      return;
    }
    Audience audience;
    try {
      audience = new Audience(anonymous.view());
    } catch (RuntimeException notAdmitted) {
      return;
    }
    for (Listing listing : listings) {
      for (String name : audience.missingFrom(listing.dashboard())) {
        if (!audience.isHidden(name)) {
          throw new ConfigurationException(
              "The dashboard '%s' names '%s', and there is no such metric or table."
                  .formatted(listing.dashboard().title(), name));
        }
      }
    }
  }
}
