package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.view.UserView;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tools that fetch, compute and draw data. */
final class DataTools {
  /** The parameter of a saved query whose SQL was generated, and must not be translated again. */
  private static final String ENGINE_SQL = "engine_sql";

  private DataTools() {}

  static Action query() {
    return Action.of(
        Action.Kind.DATA,
        "query",
        "Gets data. Give a self-contained question, or sql (one SELECT).",
        Action.texts("question", "sql"),
        List.of(),
        DataTools::query);
  }

  static Action calculate() {
    return Action.of(
        // Its arguments are figures, which have no place in a paused state.
        Action.Kind.LOOKUP,
        "calculate",
        "Does arithmetic on figures from results, as in (120 - 80) / 80 or sum(r1.total).",
        Action.texts("expression"),
        List.of("expression"),
        DataTools::calculate);
  }

  static Action chart() {
    return Action.of(
        Action.Kind.DATA,
        "chart",
        "Shows the user a chart of a result.",
        Action.texts("data", "title")
            + ",'type':{'type':'string','enum':['line','bar','pie','heat_map','scatter']}",
        List.of("data"),
        DataTools::chart);
  }

  /** The columns of an answer that the instance's privacy keeps from models. */
  static Set<Integer> hidden(Answer answer, Scope session) {
    List<List<@Nullable Object>> rows = answer.result().orElseThrow().rows();
    List<List<@Nullable Object>> sent = session.rowsForModel(answer).rows();
    Set<Integer> hidden = new HashSet<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < rows.get(row).size(); column++) {
        if (!Objects.equals(rows.get(row).get(column), sent.get(row).get(column))) {
          hidden.add(column);
        }
      }
    }
    return hidden;
  }

  private static Finding query(Arguments arguments, Desk desk) {
    Scope session = desk.session();
    Optional<String> sql =
        arguments
            .optional("sql")
            .map(text -> forEngine(text, desk))
            .or(() -> arguments.optional(ENGINE_SQL));
    Answer answer = sql.map(session::run).orElseGet(() -> session.ask(question(arguments)));
    if (answer.clarification().isPresent()) {
      throw new Mistake(
          "The question is unclear"
              + (session.showsValues() ? ": " + answer.clarification().get().question() : ".")
              + " Be more exact, or call ask_user.");
    }
    if (answer.status() != Answer.Status.ANSWERED) {
      throw new Mistake(forModel(answer, session));
    }
    QueryResult rows = answer.result().orElseThrow();
    String cautions =
        answer.warnings().stream()
            .filter(warning -> !warning.code().equals(ProblemCode.TRUNCATED))
            .map(
                warning ->
                    "Warning: "
                        + (session.showsValues()
                            ? Texts.clipWhole(warning.detail(), 300)
                            : warning.message()))
            .collect(joining("\n"));
    Finding finding =
        new Finding("")
            .withSummary(arguments.optional("question").filter(asked -> sql.isEmpty()).orElse(""))
            .withTable(rows, hidden(answer, session));
    finding.cautions = cautions;
    finding.sql = answer.sql().orElse("");
    finding.warnings = answer.warnings();
    if (sql.isEmpty() && !finding.sql.isEmpty()) {
      finding.recipe = Json.cell(Map.of(ENGINE_SQL, finding.sql)).toString();
    }
    return finding;
  }

  /** What is not portable SQL may be semantic SQL, or the engine's own. */
  private static String forEngine(String sql, Desk desk) {
    UserView view = desk.session().view();
    String quoted = Results.withReferencesQuoted(sql);
    return desk.results().fillSql(view.translate(quoted).sql().orElse(quoted), view.dialect());
  }

  private static Question question(Arguments arguments) {
    String question =
        arguments.optional("question").orElseThrow(() -> new Mistake("Give question or sql."));
    if (Results.REFERENCE.matcher(question).find()) {
      throw new Mistake("A value in braces can only be used in sql.");
    }
    return Question.of(question);
  }

  /** The error of a query that failed on a row may quote that row. That of its dry run cannot. */
  private static Problem forModel(Answer answer, Scope session) {
    Problem problem = answer.problem().orElseThrow();
    String detail = Texts.clipWhole(problem.detail(), 500);
    if (problem.code().equals(ProblemCode.INVALID_QUERY)) {
      detail =
          answer
              .sql()
              .flatMap(sql -> session.dryRun(sql).problem())
              .map(planned -> Texts.clipWhole(planned.detail(), 500))
              .orElse("The query failed on a row. Check its casts, divisions and functions.");
    } else if (!session.showsValues() && answer.usage().modelCalls() > 0) {
      detail = problem.message();
    }
    return Problem.of(problem.code(), detail);
  }

  private static Finding calculate(Arguments arguments, Desk desk) {
    Arithmetic arithmetic =
        new Arithmetic(arguments.text("expression"), desk.results(), desk.figures());
    QueryResult value =
        QueryResult.of(List.of(ResultColumn.of("value", "")), List.of(List.of(arithmetic.value())));
    return new Finding("").withTable(value, arithmetic.isHidden() ? Set.of(0) : Set.of());
  }

  private static Finding chart(Arguments arguments, Desk desk) {
    Result result = desk.results().get(arguments.text("data"));
    Chart chart = Chart.of(result.data()).withLanguage(desk.request().language());
    Optional<ChartType> wanted =
        arguments.optional("type").map(type -> ChartType.valueOf(type.toUpperCase(Locale.ROOT)));
    if (wanted.isPresent() && chart.alternatives().contains(wanted.get())) {
      chart = chart.as(wanted.get());
    }
    // A title states things too.
    String title = Texts.clip(Texts.oneLine(arguments.optional("title").orElse("")), 120);
    if (desk.figures().unfound(title).isEmpty()) {
      chart = chart.withTitle(desk.results().fill(title));
    }
    return new Finding("The user will see it as: " + Input.words(chart.type()) + ".")
        .withSummary(desk.say(Says.CHART.with(String.join(", ", result.columnNames()))))
        .withChart(chart);
  }
}
