package dev.nl2sql.assistant.internal.suggest;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.Source;
import dev.nl2sql.assistant.internal.knowledge.SqlNames;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Suggests questions that one user's data can answer. Immutable. */
public final class Suggestions {
  private static final int STARTING = 6;
  private static final int FOLLOWING = 3;
  private static final int EXAMPLES = 2;
  private static final int MAX_SUBJECTS = 8;
  private static final SqlNames NO_SQL = SqlNames.of("");

  private final Handler workflows;

  /** Creates the suggestions. An analysis is among them only if {@code workflows} claims it. */
  public Suggestions(Handler workflows) {
    this.workflows = workflows;
  }

  /** Returns questions to begin with: verified examples, then metrics, then tables. */
  public List<String> starting(Request request) {
    Voice voice = new Voice(request.language());
    UserView view = request.session().view();
    Shortlist list = new Shortlist(request, request.conversation(), workflows, STARTING);
    List<Idea> examples =
        view.knowledge().examples().stream()
            .filter(
                example ->
                    new Voice(Languages.of(Question.of(example.question()))).isChinese()
                        == voice.isChinese())
            .map(example -> new Idea(Texts.oneLine(example.question()), example.sql()))
            .toList();
    for (int i = 0; i < EXAMPLES; i++) {
      list.offer(examples);
    }
    List<MetricIdeas> leading =
        metrics(view, request)
            .filter(MetricIdeas::leadsItsDataset)
            .limit(MAX_SUBJECTS)
            .filter(
                metric ->
                    list.wantsMore()
                        && metric.tables().stream()
                            .limit(1)
                            .allMatch(table -> list.hasRows(view, table)))
            .toList();
    leading.stream()
        .findFirst()
        .ifPresent(
            metric ->
                Stream.of(
                        metric.breakdowns(), metric.trends(), metric.rankings(), metric.analyses())
                    .forEach(list::offer));
    leading.stream()
        .skip(1)
        .forEach(
            metric ->
                list.offer(
                    Stream.concat(metric.breakdowns().stream(), metric.totals().stream())
                        .toList()));
    offerTables(central(view), NO_SQL, view, voice, list);
    return list.questions();
  }

  /** Returns questions that follow from a reply. */
  public List<String> after(Request request, Reply reply) {
    Voice voice = new Voice(request.language());
    UserView view = request.session().view();
    Optional<Answer> answer = reply.answer().filter(each -> each.sql().isPresent());
    Conversation conversation =
        answer
            .map(Answer::conversation)
            .filter(each -> !each.turns().isEmpty())
            .orElseGet(request::conversation);
    Shortlist list = new Shortlist(request, conversation, workflows, FOLLOWING);
    SqlNames sql = SqlNames.of(answer.flatMap(each -> each.draftSql().or(each::sql)).orElse(""));
    Optional<MetricIdeas> queried =
        metrics(view, request).filter(metric -> metric.isIn(sql)).findFirst();
    if (queried.isPresent() && reply.route() == Route.QUERY) {
      list.offer(queried.get().regroupings(sql));
      list.offer(queried.get().otherMetrics(sql));
      list.offer(queried.get().analyses());
    }
    Words said = Words.of(request.text() + "\n" + names(reply, "metric"));
    queried
        .or(
            () ->
                metrics(view, request)
                    .filter(metric -> metric.namedIn(said) > 0)
                    .max(Comparator.comparingInt(metric -> metric.namedIn(said))))
        .ifPresent(
            metric ->
                Stream.of(metric.trends(), metric.breakdowns(), metric.rankings())
                    .forEach(list::offer));
    offerTables(tablesOf(reply, view), sql, view, voice, list);
    return list.questions();
  }

  private static Stream<MetricIdeas> metrics(UserView view, Request request) {
    Voice voice = new Voice(request.language());
    LocalDate today = request.now().toLocalDate();
    return view.semantics().outline().stream()
        .flatMap(
            dataset ->
                dataset.metrics().stream()
                    .map(metric -> new MetricIdeas(dataset, metric, voice, today)));
  }

  private static String names(Reply reply, String kind) {
    return reply.sources().stream()
        .filter(source -> source.kind().equals(kind))
        .map(Source::name)
        .collect(joining("\n"));
  }

  private static List<Table> tablesOf(Reply reply, UserView view) {
    if (reply.sources().stream().anyMatch(source -> source.kind().equals("catalog"))) {
      return central(view);
    }
    Stream<Table> queried =
        reply.answer().flatMap(Answer::sql).flatMap(sql -> view.check(sql).query()).stream()
            .flatMap(query -> query.tables().stream())
            .flatMap(table -> view.catalog().table(table).stream());
    return Stream.concat(
            queried,
            names(reply, "table").lines().flatMap(name -> view.catalog().find(name).stream()))
        .limit(MAX_SUBJECTS)
        .toList();
  }

  /** The tables that somebody described, and then those that most others refer to. */
  private static List<Table> central(UserView view) {
    Map<TableName, Long> references =
        view.catalog().tables().stream()
            .flatMap(table -> table.foreignKeys().stream())
            .collect(groupingBy(ForeignKey::target, counting()));
    return view.catalog().tables().stream()
        .sorted(
            Comparator.comparing((Table table) -> view.knowledge().table(table.name()).isEmpty())
                .thenComparingLong(table -> -references.getOrDefault(table.name(), 0L)))
        .limit(MAX_SUBJECTS)
        .toList();
  }

  private static void offerTables(
      List<Table> tables, SqlNames sql, UserView view, Voice voice, Shortlist list) {
    for (Table table : tables) {
      if (list.wantsMore() && list.hasRows(view, table.name())) {
        TableIdeas ideas = new TableIdeas(view, table, voice);
        list.offer(sql.has("count") ? List.of() : ideas.counts());
        list.offer(ideas.breakdowns(sql));
        list.offer(ideas.averages(sql));
      }
    }
  }
}
