package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.privacy.Patterns;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.privacy.Privacy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What of one reply the agent may read. It is a model, so the level of privacy holds for it. Since
 * its words do not come back this way, a value cannot be put back: it is left out for good.
 */
final class Disclosure {
  private static final ProblemCode VALUES_WITHHELD = ProblemCode.of("values_withheld");

  /** The fields of a listing that spell names for SQL. A prompt shows those as they are, too. */
  private static final Set<String> NAMES =
      Set.of("name", "dataset", "primaryKey", "foreignKeys", "shownAs", "onlyBy");

  private final Privacy privacy;
  private final Scope scope;
  private final String given;
  private boolean withheld;

  /** What the agent itself wrote, in {@code given}, is no secret from it. */
  Disclosure(Privacy privacy, Scope scope, String given) {
    this.privacy = privacy;
    this.scope = scope;
    this.given = given;
  }

  /** What the agent should know before it spends calls on values that it will not get. */
  static String advice(Privacy privacy) {
    return privacy == Privacy.SCHEMA_ONLY
        ? " This server withholds every cell, counts and sums too: use it to check a query, and give"
            + " the user the SQL."
        : "";
  }

  /** A list of tables, metrics or knowledge, with {@link #text} applied to all but its names. */
  Outcome listing(Outcome outcome) {
    withholdIn(outcome.json());
    notice().ifPresent(why -> outcome.json().putArray("warnings").add(Outcome.describe(why)));
    return outcome;
  }

  private void withholdIn(JsonNode node) {
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (field.getValue().isTextual() && !NAMES.contains(field.getKey())) {
        field.setValue(TextNode.valueOf(text(field.getValue().asText())));
      }
    }
    node.forEach(this::withholdIn);
  }

  /** The rows without the cells of sensitive columns. Each still has to pass {@link #cells}. */
  List<List<@Nullable Object>> rows(Answer answer) {
    List<List<@Nullable Object>> stored = answer.result().orElseThrow().rows();
    List<List<@Nullable Object>> masked = scope.rowsForModel(answer).rows();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int row = 0; row < stored.size(); row++) {
      List<@Nullable Object> cells = new ArrayList<>(stored.get(row));
      for (int column = 0; column < cells.size(); column++) {
        if (!Objects.equals(cells.get(column), masked.get(row).get(column))) {
          cells.set(column, Scope.WITHHELD);
          withheld = true;
        }
      }
      rows.add(cells);
    }
    return rows;
  }

  /** A value, or a list or map of them, with {@link #text} applied. Numbers are never changed. */
  @Nullable Object cells(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(this::cells).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, entry) -> entries.put(cells(key), cells(entry)));
      return entries;
    }
    return value instanceof String text ? text(text) : value;
  }

  /** A text without what looks like an e-mail address or a phone, card or id number. */
  String text(String text) {
    if (privacy == Privacy.VALUES) {
      return text;
    }
    List<String> found = new ArrayList<>();
    Patterns.find(text, (value, kind) -> found.add(value));
    found.removeIf(given::contains);
    found.sort(Comparator.comparingInt(String::length).reversed());
    String shown = text;
    for (String value : found) {
      shown = shown.replace(value, Scope.WITHHELD);
      withheld = true;
    }
    return shown;
  }

  /** The detail of a warning may offer stored values; its message does not. */
  Problem warning(Problem warning) {
    return Problem.of(
        warning.code(), text(scope.showsValues() ? warning.detail() : warning.message()));
  }

  /** The error of a query that failed on a row may quote that row. That of its dry run cannot. */
  Problem problem(Problem problem, Answer answer) {
    String detail = problem.detail();
    if (problem.code().equals(ProblemCode.INVALID_QUERY) && !mayQuoteRows(answer)) {
      detail =
          answer
              .sql()
              .flatMap(sql -> scope.dryRun(sql).problem())
              .map(Problem::detail)
              .orElse("The query failed on a row. Check its casts, divisions and functions.");
    }
    return Problem.of(problem.code(), text(detail));
  }

  /** Says why values are missing, if any are. */
  Optional<Problem> notice() {
    return Optional.of(
            Problem.of(
                VALUES_WITHHELD,
                Scope.WITHHELD
                    + " stands for a value that may not reach a model. Do not query around it; only"
                    + " whoever starts this server can change that, with --privacy."))
        .filter(unused -> withheld);
  }

  private boolean mayQuoteRows(Answer answer) {
    return switch (privacy) {
      case SCHEMA_ONLY -> false;
      case MASKED_VALUES ->
          answer
              .sql()
              .flatMap(sql -> scope.view().check(sql).query())
              .filter(
                  query ->
                      query.columns().stream()
                          .flatMap(column -> scope.view().knowledge().column(column).stream())
                          .noneMatch(ColumnNotes::isSensitive))
              .isPresent();
      case VALUES -> true;
    };
  }
}
