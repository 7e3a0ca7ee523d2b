package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the steps found, put into lines without a model. */
final class Findings {
  private static final int MAX_STEPS = 6;
  private static final int MAX_ROWS = 3;
  private static final int MAX_COLUMNS = 6;

  /** These hand back the model's own words, instructions or background. */
  private static final Set<String> NO_FINDING =
      Set.of("plan", "search_knowledge", "read", "write", "edit", "skill", "bash", "chart");

  private Findings() {}

  /** The last few findings, or an empty text. */
  static String of(List<ReplyStep> steps) {
    List<String> found =
        steps.stream()
            .flatMap(
                step ->
                    step.name().equals(Delegation.NAME)
                        ? step.children().stream()
                        : Stream.of(step))
            .filter(step -> step.problem().isEmpty() && !NO_FINDING.contains(step.name()))
            .map(
                step ->
                    "- "
                        + Texts.clip(Texts.oneLine(step.summary()), 600)
                        + step.table().map(Findings::rows).orElse(""))
            .toList();
    return String.join("\n", found.subList(Math.max(0, found.size() - MAX_STEPS), found.size()));
  }

  private static String rows(QueryResult table) {
    return table.rows().stream()
            .limit(MAX_ROWS)
            .map(
                row ->
                    row.stream()
                        .limit(MAX_COLUMNS)
                        .map(cell -> Texts.clip(Texts.oneLine(Result.text(cell)), 80))
                        .collect(joining(", ", "\n  ", "")))
            .collect(joining())
        + (table.rows().size() > MAX_ROWS ? "\n  …" : "");
  }
}
