package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Answer;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.privacy.Privacy;
import java.util.function.BiFunction;

/** The tools that read data. */
final class QueryTools {
  private static final String OUTPUT =
      """
      {"required": ["status"], "properties": {
        "status": {"type": "string",
          "description": "answered, needs_clarification, refused or failed."},
        "sql": {"type": "string", "description": "The query, unless it is the one that you gave."},
        "caveats": {"type": "string", "description": "What to tell the user along with the rows."},
        "columns": {"type": "array", "items": {"type": "object"}},
        "rows": {"type": "array", "items": {"type": "array"}},
        "truncated": {"type": "boolean", "description": "Whether the query has more rows."},
        "warnings": {"type": "array", "items": {"type": "object"}},
        "clarification": {"type": "object"},
        "problem": {"type": "object"}}}
      """;

  private final Privacy privacy;

  QueryTools(Privacy privacy) {
    this.privacy = privacy;
  }

  Tool ask(boolean hasModel) {
    return Tool.of(
        "ask",
        "Ask a question",
        "Answers a question about the data, and gives the rows with their SQL. "
            + (hasModel
                ? "A language model writes the SQL, which is checked and repaired. "
                : "This server has no language model: rules answer simple questions, such as a"
                    + " metric by a field over a period. For the rest, use run_sql. ")
            + "Earlier calls are not remembered: after a clarification, ask the whole question"
            + " again with the choice in it."
            + Disclosure.advice(privacy),
        """
        {"required": ["question"], "properties": {"question": {"type": "string",
          "description": "One question that stands alone, in English or Chinese."}}}
        """,
        OUTPUT,
        (scope, arguments) -> reply(scope, arguments.path("question"), Scope::ask));
  }

  Tool runSql(String engine, boolean hasMetrics) {
    return Tool.of(
        "run_sql",
        "Run a SELECT",
        """
        Runs one SELECT in the SQL of %s%s. Anything that writes is
        refused. Rows and time are limited, so aggregate in SQL, and never add up a truncated result.
        An error says what to change. Read the warnings: they point out SQL that runs but is
        probably wrong.%s
        """
            .formatted(
                engine,
                hasMetrics ? ", or over a dataset of list_metrics" : "",
                Disclosure.advice(privacy)),
        """
        {"required": ["sql"], "properties": {"sql": {"type": "string",
          "description": "One SELECT, which may begin with WITH."}}}
        """,
        OUTPUT,
        (scope, arguments) -> reply(scope, arguments.path("sql"), Scope::run));
  }

  private Outcome reply(Scope scope, JsonNode argument, BiFunction<Scope, String, Answer> call) {
    String given = argument.asText();
    return new AnswerOutcome(new Disclosure(privacy, scope, given), given)
        .of(call.apply(scope, given));
  }
}
