package dev.nl2sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.AnswerParts;
import dev.nl2sql.internal.json.Json;
import java.util.Locale;

/** The JSON form of an answer. */
final class AnswerJson {
  private AnswerJson() {}

  static String write(Answer answer) {
    ObjectNode root = Json.mapper().createObjectNode();
    root.put("status", answer.status().name().toLowerCase(Locale.ROOT));
    root.put("sql", answer.sql().orElse(null));
    answer.draftSql().ifPresent(draft -> root.put("draftSql", draft));
    answer
        .queryType()
        .ifPresent(type -> root.put("queryType", type.name().toLowerCase(Locale.ROOT)));
    ArrayNode columns = root.putArray("columns");
    ArrayNode rows = root.putArray("rows");
    answer
        .result()
        .ifPresent(
            result -> {
              result
                  .columns()
                  .forEach(c -> columns.addObject().put("name", c.name()).put("type", c.type()));
              result.rows().forEach(row -> rows.add(Json.cell(row)));
            });
    root.put("truncated", answer.result().map(QueryResult::isTruncated).orElse(false));
    ArrayNode warnings = root.putArray("warnings");
    answer.warnings().forEach(warning -> warnings.add(AnswerParts.problem(warning)));
    root.set("problem", answer.problem().map(AnswerParts::problem).orElse(null));
    root.set("clarification", answer.clarification().map(AnswerParts::clarification).orElse(null));
    root.putObject("usage")
        .put("modelCalls", answer.usage().modelCalls())
        .put("inputTokens", answer.usage().inputTokens())
        .put("outputTokens", answer.usage().outputTokens());
    if (answer.isFromCache()) {
      root.put("fromCache", true);
    }
    root.set("reasons", reasons(answer.reasons()));
    answer.vote().ifPresent(vote -> root.set("vote", vote(vote)));
    ArrayNode attempts = root.putArray("attempts");
    for (Attempt attempt : answer.attempts()) {
      ArrayNode problems =
          attempts.addObject().put("sql", attempt.sql().orElse(null)).putArray("problems");
      attempt
          .problems()
          .forEach(
              p -> problems.addObject().put("code", p.code().name()).put("detail", p.detail()));
    }
    root.put("id", answer.id());
    root.put("millis", answer.duration().toMillis());
    return root.toString();
  }

  private static JsonNode vote(Vote vote) {
    ArrayNode ballots = Json.mapper().createArrayNode();
    for (Vote.Ballot ballot : vote.ballots()) {
      ballots
          .addObject()
          .put("voter", ballot.voter())
          .put("stance", ballot.stance().name().toLowerCase(Locale.ROOT))
          .put("sql", ballot.sql());
    }
    return ballots;
  }

  private static JsonNode reasons(Reasons reasons) {
    ObjectNode node = Json.mapper().createObjectNode();
    node.put("generator", reasons.generator()).put("explanation", reasons.explanation());
    node.put("description", reasons.description()).put("verdict", reasons.verdict());
    reasons.caveats().forEach(node.putArray("caveats")::add);
    ArrayNode tables = node.putArray("tables");
    reasons
        .tables()
        .forEach(
            (table, why) ->
                tables
                    .addObject()
                    .put("schema", table.schema())
                    .put("name", table.name())
                    .put("reason", why));
    reasons.knowledge().forEach(node.putArray("knowledge")::add);
    reasons.checks().forEach(node.putArray("checks")::add);
    return node;
  }
}
