package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.request.Turn;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Answers from what is declared, the catalog and the dialogue. A model is asked only about what no
 * name settles. Nothing here looks beyond the user's view, so what is hidden does not exist.
 */
public final class KnowledgeAnswers implements Handler {
  /** How much of a question a passage must account for, to be quoted with no model's help. */
  private static final double MOST = 0.65;

  private static final double ALL = 0.99;
  private static final int MAX_QUOTED = 2;
  private static final int MAX_QUOTE = 700;

  private final Function<Request, List<String>> starters;

  /** Creates the handler, which suggests {@code starters} to someone who needs a way in. */
  public KnowledgeAnswers(Function<Request, List<String>> starters) {
    this.starters = starters;
  }

  @Override
  public boolean claims(Request request) {
    Ask ask = Ask.of(request.text());
    Voice voice = new Voice(request.language());
    return switch (ask.kind()) {
      case OTHER -> false;
      case TABLES, WHERE -> !new Inventory(facts(request), voice).tablesAreData();
      case NAME, SCOPE ->
          ask.subjects().stream().allMatch(name -> isKnown(name, request))
              || isDescribed(ask, request);
      case RULE ->
          !request.session().view().knowledge().passages().isEmpty()
              && quotable(facts(request).search(request.text()), ALL).stream()
                  .anyMatch(match -> match.fact().kind().equals("document"));
      case HELP,
          METRICS,
          DATASETS,
          DIMENSIONS,
          TERMS,
          CONVERSATION,
          RESULT,
          LAST_SQL,
          SQL,
          TABLE,
          MEANING ->
          true;
    };
  }

  /** Also a lone word that nobody declared, and a question that a document speaks to. */
  @Override
  public boolean covers(Request request) {
    Ask ask = Ask.of(request.text());
    return claims(request)
        || (ask.kind() == Ask.Kind.NAME
            && ask.subject().matches("(?i)(?:an? )?[a-z_.]+|\\p{IsHan}{2,4}"))
        || quotable(facts(request).search(request.text()), MOST).stream()
            .anyMatch(match -> match.fact().names().isEmpty());
  }

  /** "What is a churned customer?" has no name in it, but a term or document may speak of one. */
  private static boolean isDescribed(Ask ask, Request request) {
    return (ask.subject().matches("(?i)an? .*") || request.text().contains("什么是"))
        && quotable(facts(request).search(ask.subject()), ALL).stream()
            .anyMatch(match -> Set.of("term", "concept", "document").contains(match.fact().kind()));
  }

  /** Whether a turn was about the turns before it, and had no subject of its own. */
  public static boolean looksBack(Turn turn) {
    return turn.took(Route.KNOWLEDGE)
        && Set.of(Ask.Kind.CONVERSATION, Ask.Kind.RESULT, Ask.Kind.LAST_SQL)
            .contains(Ask.of(turn.message()).kind());
  }

  private static boolean isKnown(String name, Request request) {
    return !facts(request).named(name).isEmpty()
        || !SqlMeaning.construct(name, new Voice(request.language())).isEmpty();
  }

  @Override
  public Reply reply(Request request) {
    Ask ask = Ask.of(request.text());
    Voice voice = new Voice(languageOf(ask, request));
    Facts facts = new Facts(request.session(), voice);
    Inventory inventory = new Inventory(facts, voice);
    return switch (ask.kind()) {
      case HELP -> help(request, facts, voice);
      case TABLES -> inventory.tables().reply().build();
      case METRICS -> inventory.metrics().reply().build();
      case DATASETS -> inventory.datasets().reply().build();
      case DIMENSIONS -> inventory.dimensions().reply().build();
      case TERMS -> inventory.terms().reply().build();
      case CONVERSATION -> new Summaries(request, voice).conversation();
      case RESULT -> new Summaries(request, voice).result();
      case SQL -> explain(ask.subject(), "", request, facts, voice);
      case LAST_SQL ->
          request
              .lastSql()
              .map(sql -> explain(sql, "\n\n" + sql, request, facts, voice))
              .orElseGet(
                  () ->
                      refusal(request, voice.say("There is no query to explain yet.", "还没有可解释的查询。"))
                          .build());
      case TABLE ->
          tell(
                  facts.schema().tablesNamed(ask.subject()).stream()
                      .map(facts.schema()::table)
                      .toList(),
                  voice)
              .orElseGet(() -> unknown(request).build());
      case WHERE ->
          tell(facts.schema().columnsNamed(ask.subject()), voice)
              .or(() -> tell(facts.named(ask.subject()), voice))
              .orElseGet(() -> search(request, facts, ask.subject(), ALL));
      case MEANING, NAME ->
          tell(meanings(ask, facts, voice), voice)
              .orElseGet(() -> search(request, facts, String.join(" ", ask.subjects()), ALL));
      case SCOPE ->
          request.session().model().isPresent()
              ? search(request, facts, request.text(), MOST)
              : tell(facts.named(ask.subject()), voice)
                  .orElseGet(() -> search(request, facts, request.text(), MOST));
      case RULE, OTHER ->
          tell(facts.named(request.text()), voice)
              .orElseGet(() -> search(request, facts, request.text(), MOST));
    };
  }

  /** The words of pasted SQL outnumber those of a Chinese question about it. */
  private static Locale languageOf(Ask ask, Request request) {
    boolean chinese =
        ask.kind() == Ask.Kind.SQL
            && new Voice(Languages.of(Question.of(request.text().replace(ask.subject(), ""))))
                .isChinese();
    return chinese ? Locale.CHINESE : request.language();
  }

  /** Empty unless every subject is known: half a comparison would pass for a whole one. */
  private static List<Fact> meanings(Ask ask, Facts facts, Voice voice) {
    List<Fact> found = new ArrayList<>();
    for (String name : ask.subjects()) {
      List<Fact> about = facts.about(name);
      List<Fact> meant = about.isEmpty() ? SqlMeaning.construct(name, voice) : about;
      if (meant.isEmpty()) {
        return List.of();
      }
      found.addAll(meant);
    }
    return found;
  }

  private static Optional<Reply> tell(List<Fact> facts, Voice voice) {
    return Telling.of(facts, voice).map(telling -> telling.reply().build());
  }

  private static Reply explain(
      String sql, String ending, Request request, Facts facts, Voice voice) {
    return new SqlMeaning(facts, voice)
        .explain(sql)
        .map(telling -> telling.reply().text(telling.text() + ending))
        .orElseGet(
            () ->
                refusal(
                    request,
                    voice.say(
                        "I don't know: I can explain one SELECT or one expression, and this does not read as either.",
                        "我不知道：我只能解释一条 SELECT 语句或一个表达式，这段内容无法按其中任何一种读懂。")))
        .build();
  }

  private Reply search(Request request, Facts facts, String words, double needed) {
    List<Match> matches = facts.search(words);
    Optional<Telling> quoted = quote(quotable(matches, needed), new Voice(request.language()));
    Optional<LanguageModel> model = request.session().model();
    if (matches.isEmpty() || model.isEmpty()) {
      return quoted.map(Telling::reply).orElseGet(() -> unknown(request)).build();
    }
    Problem warning;
    try {
      Grounding.Outcome outcome = new Grounding(request.text(), matches).ask(model.get());
      if (outcome.fault().isEmpty()) {
        return outcome.telling().map(Telling::reply).orElseGet(() -> unknown(request)).build();
      }
      warning =
          Problem.of(ProblemCode.NOT_VERIFIED, outcome.fault())
              .withMessage(
                  new Voice(request.language())
                      .say(
                          "The model's answer was left out, since its sources do not bear it out.",
                          "模型的回答缺少资料支持，未予采用。"));
    } catch (ModelException e) {
      if (quoted.isEmpty() || request.session().stopped().isPresent()) {
        throw e;
      }
      warning = request.session().problemOf(e);
    }
    return quoted
        .map(Telling::reply)
        .orElseGet(() -> unknown(request))
        .warnings(List.of(warning))
        .build();
  }

  private static List<Match> quotable(List<Match> matches, double needed) {
    return matches.stream()
        .filter(match -> match.share() >= Math.max(needed, matches.get(0).share()))
        .limit(MAX_QUOTED)
        .toList();
  }

  private static Optional<Telling> quote(List<Match> matches, Voice voice) {
    String quotes =
        voice.bullets(
            matches,
            MAX_QUOTED,
            match -> voice.labelled(match.fact().title(), Texts.clip(match.excerpt(), MAX_QUOTE)));
    return matches.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Telling(
                voice.say("This is the nearest that I found:", "我找到的最相关的内容：") + quotes,
                matches.stream().map(match -> match.fact().source(match.excerpt())).toList()));
  }

  private Reply help(Request request, Facts facts, Voice voice) {
    List<Fact> overviews = facts.declared().overviews();
    String offer =
        voice.say(
            "Ask for figures from your data, for an analysis or a dashboard, what a term means, or what a table holds.",
            "您可以查询数据、请我分析或推荐看板，也可以问某个术语的含义或某张表的内容。");
    return new Telling(
            Stream.concat(
                    overviews.stream().map(fact -> Texts.clip(fact.text(), MAX_QUOTE)),
                    Stream.of(offer))
                .collect(joining("\n")),
            overviews.stream().map(Fact::source).toList())
        .reply()
        .suggestions(starters.apply(request))
        .build();
  }

  private Reply.Builder unknown(Request request) {
    return refusal(
            request,
            new Voice(request.language())
                .say(
                    "I don't know. I found nothing on that in the glossary, the documents or the tables.",
                    "我不知道。在术语表、文档和数据表中都没有找到相关内容。"))
        .suggestions(starters.apply(request));
  }

  static Reply.Builder refusal(Request request, String text) {
    return request.failed(
        Route.KNOWLEDGE, Problem.of(ProblemCode.UNANSWERABLE, text).withMessage(text));
  }

  private static Facts facts(Request request) {
    return new Facts(request.session(), new Voice(request.language()));
  }
}
