package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns an answer into a reply of bounded length, with what an agent needs of it. */
final class AnswerOutcome {
  private static final int MAX_SQL_LENGTH = 10_000;
  private static final int MAX_WARNINGS = 8;

  /** Room for the warnings about the rows, which are known only once those are in. */
  private static final int LAST_WORDS = 600;

  private final Disclosure disclosure;
  private final String given;

  /** {@code given} is the question or SQL that the agent sent. */
  AnswerOutcome(Disclosure disclosure, String given) {
    this.disclosure = disclosure;
    this.given = given;
  }

  Outcome of(Answer answer) {
    ObjectNode json = Json.mapper().createObjectNode();
    json.put("status", answer.status().name().toLowerCase(Locale.ROOT));
    answer
        .sql()
        .filter(sql -> !sql.strip().equals(given.strip()))
        .ifPresent(sql -> json.put("sql", Texts.clip(disclosure.text(sql), MAX_SQL_LENGTH)));
    answer.problem().ifPresent(p -> json.set("problem", Outcome.describe(advised(p, answer))));
    answer
        .clarification()
        .ifPresent(
            asked -> {
              ObjectNode node = json.putObject("clarification");
              Page.putText(node, "question", disclosure.text(asked.question()));
              asked.options().stream().map(disclosure::text).forEach(node.putArray("options")::add);
            });
    return answer.result().map(result -> withRows(json, answer, result)).orElse(new Outcome(json));
  }

  private Problem advised(Problem problem, Answer answer) {
    return problem.code().equals(ProblemCode.NO_MODEL)
        ? Problem.of(
            problem.code(),
            "This server has no language model, and its rules could not answer. Write the query"
                + " yourself, with find_tables, describe_tables and run_sql.")
        : disclosure.problem(problem, answer);
  }

  private Outcome withRows(ObjectNode json, Answer answer, QueryResult result) {
    ArrayNode warnings = Json.mapper().createArrayNode();
    answer.warnings().stream()
        .filter(warning -> !warning.code().equals(ProblemCode.TRUNCATED))
        .limit(MAX_WARNINGS)
        .forEachOrdered(warning -> warnings.add(Outcome.describe(disclosure.warning(warning))));
    Page.putText(json, "caveats", disclosure.text(String.join(" ", answer.reasons().caveats())));
    ArrayNode columns = json.putArray("columns");
    result.columns().forEach(c -> columns.addObject().put("name", c.name()).put("type", c.type()));
    ArrayNode rows = json.putArray("rows");
    json.put("truncated", false).set("warnings", warnings);

    int room = Outcome.MAX_LENGTH - LAST_WORDS - json.toString().length();
    for (List<@Nullable Object> row : disclosure.rows(answer)) {
      JsonNode cells = Json.cell(disclosure.cells(row));
      room -= cells.toString().length() + 1;
      if (room < 0) {
        break;
      }
      rows.add(cells);
    }
    if (room < 0 && rows.isEmpty()) {
      return Outcome.failed(
          Problem.of(
              ProblemCode.RESULT_TOO_LARGE,
              "One row is too long for a reply of %d characters. Select fewer columns, or a part of each long text."
                  .formatted(Outcome.MAX_LENGTH)));
    }
    if (result.isTruncated() || room < 0) {
      json.put("truncated", true);
      warnings.add(
          Outcome.describe(
              Problem.of(
                  ProblemCode.TRUNCATED,
                  "Only the first %d rows are shown. Aggregate, filter, or page with ORDER BY and OFFSET."
                      .formatted(rows.size()))));
    }
    disclosure.notice().map(Outcome::describe).ifPresent(warnings::add);
    return new Outcome(json);
  }
}
