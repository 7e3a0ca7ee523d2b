package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Question;
import dev.nl2sql.assistant.internal.knowledge.Fact;
import dev.nl2sql.assistant.internal.knowledge.Facts;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.MetricOutline;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a model is told about the data and the knowledge. It holds no stored value. */
final class Briefing {
  private static final int MAX_TABLES = 6;
  private static final int MAX_OVERVIEW = 600;
  private static final int MAX_NAMES = 25;
  private static final int MAX_FACT = 300;

  private Briefing() {}

  static Action searchKnowledge() {
    return Action.of(
        Action.Kind.LOOKUP,
        "search_knowledge",
        "Looks up what a term, metric, table or column means.",
        Action.texts("words"),
        List.of("words"),
        (arguments, desk) -> search(desk.request(), arguments.text("words"), 5));
  }

  /** Today's date, and the names that a query about {@code topic} is likeliest to need. */
  static String data(Request request, String topic) {
    UserView view = request.session().view();
    List<TableName> ranked =
        view.catalog().tables().size() <= MAX_TABLES
            ? view.catalog().tables().stream().map(Table::name).toList()
            : request.session().tables(words(topic), MAX_TABLES).stream()
                .map(RankedTable::name)
                .toList();
    StringBuilder text = new StringBuilder("Tables (" + view.dialect().displayName() + "):");
    for (TableName name : ranked) {
      view.catalog()
          .table(name)
          .ifPresent(
              table ->
                  text.append('\n')
                      .append(Texts.oneLine(view.dialect().tableName(name, view.catalog())))
                      .append('(')
                      .append(names(table.columns().stream().map(Column::name)))
                      .append(')'));
    }
    String metrics =
        names(
            view.semantics().outline().stream()
                .filter(dataset -> !Collections.disjoint(dataset.tables(), ranked))
                .flatMap(dataset -> dataset.metrics().stream().map(MetricOutline::name)));
    text.append(metrics.isEmpty() ? "" : "\nMetrics, to query by question: " + metrics);
    String overview =
        Texts.oneLine(
            view.knowledge().businessOverview() + " " + view.knowledge().warehouseOverview());
    text.append(overview.isEmpty() ? "" : "\n" + Texts.clipWhole(overview, MAX_OVERVIEW));
    LocalDate today = request.now().toLocalDate();
    return text
        + "\nToday is "
        + today.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH)
        + " "
        + today
        + ".";
  }

  static Finding search(Request request, String words, int count) {
    List<Fact> facts = Facts.search(request.session(), words(words), request.language(), count);
    Finding finding =
        new Finding(
            facts.isEmpty()
                ? "Nothing was found."
                : facts.stream()
                    .map(
                        fact ->
                            "- "
                                + Texts.clipWhole(
                                    Texts.oneLine(fact.title() + ": " + fact.text()), MAX_FACT))
                    .collect(joining("\n")));
    finding.sources = facts.stream().map(Fact::source).toList();
    return finding;
  }

  /** Adds a titled part to a prompt, unless it has no lines. */
  static String section(String title, List<String> lines) {
    String body = String.join("\n", lines).strip();
    return body.isEmpty() ? "" : "\n\n" + title + ":\n" + body;
  }

  private static String words(String text) {
    return Texts.clipWhole(text, Question.MAX_LENGTH);
  }

  private static String names(Stream<String> names) {
    List<String> all = names.map(Texts::oneLine).toList();
    return all.stream().limit(MAX_NAMES).collect(joining(", "))
        + (all.size() > MAX_NAMES ? ", …" : "");
  }
}
