package dev.nl2sql.cli.query;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.cli.console.Reply;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.retrieval.RankedTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** A ranking of tables, which is empty if there was a problem. */
record TablesReply(List<RankedTable> tables, Optional<Problem> problem) implements Reply {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          ResultColumn.of("table", "TEXT"),
          ResultColumn.of("score", "DECIMAL"),
          ResultColumn.of("reason", "TEXT"));

  @Override
  public String json() {
    ObjectNode root = Json.mapper().createObjectNode();
    ArrayNode ranking = root.putArray("tables");
    for (RankedTable table : tables) {
      ranking
          .addObject()
          .put("schema", table.name().schema())
          .put("name", table.name().name())
          .putPOJO("score", score(table, 4))
          .put("reason", table.reason());
    }
    problem.ifPresent(
        p ->
            root.put("status", "failed")
                .putObject("problem")
                .put("code", p.code().name())
                .put("message", p.message())
                .put("detail", p.detail()));
    return root.toString();
  }

  @Override
  public boolean succeeded() {
    return problem.isEmpty();
  }

  @Override
  public void explain(Format format, Console console) {
    if (problem.isPresent()) {
      console.tell(problem.get().detail());
      return;
    }
    format.writeRows(
        QueryResult.of(COLUMNS, tables.stream().map(TablesReply::row).toList()), console);
    if (tables.isEmpty()) {
      console.tell("No table matches the question.");
    }
  }

  private static List<Object> row(RankedTable table) {
    String schema = table.name().schema();
    return List.of(
        (schema.isEmpty() ? "" : schema + ".") + table.name().name(),
        score(table, 2),
        table.reason());
  }

  private static BigDecimal score(RankedTable table, int decimals) {
    return BigDecimal.valueOf(table.score()).setScale(decimals, RoundingMode.HALF_UP);
  }
}
