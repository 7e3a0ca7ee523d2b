package dev.nl2sql.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.eval.internal.questions.FileNames;
import dev.nl2sql.eval.internal.questions.Predictions;
import dev.nl2sql.eval.internal.scoring.SqlText;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Writes a run's SQL as its benchmark's own scorer reads it. */
public final class Submission {
  /** Fails on every engine. A blank would end a dialogue, and a constant could be right. */
  private static final String NO_ANSWER = "SELECT no_answer";

  private Submission() {}

  public static void write(RunData run, Path path) {
    ScoringRule rule = run.heading().rule();
    if (!run.whole() && (rule == ScoringRule.SPIDER || rule == ScoringRule.BIRD)) {
      throw new ConfigurationException(
          "The benchmark pairs predictions with questions by their order, so a submission needs a run of every question.");
    }
    try {
      Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent(), "a file"));
      switch (rule) {
        case STANDARD -> write(path, lines(run, Submission::jsonLine));
        case SPIDER -> write(path, lines(run, outcome -> SqlText.onOneLine(sql(outcome))));
        case BIRD -> write(path, bird(run.outcomes()));
        case SPIDER2 -> folder(run.outcomes(), path);
      }
    } catch (IOException e) {
      throw new ConfigurationException(path + ": the submission cannot be written: " + e, e);
    }
  }

  /** SQL that was refused is left out, because the benchmarks' scorers would run it. */
  private static String sql(Scored outcome) {
    return outcome.answered() && !outcome.sql().isEmpty() ? outcome.sql() : NO_ANSWER;
  }

  private static String lines(RunData run, Function<Scored, String> line) {
    return run.outcomes().stream().map(line).collect(joining("\n", "", "\n"));
  }

  private static String jsonLine(Scored outcome) {
    return Json.mapper()
        .createObjectNode()
        .put("id", outcome.id())
        .put("sql", sql(outcome))
        .toString();
  }

  private static String bird(List<Scored> outcomes) {
    ObjectNode json = Json.mapper().createObjectNode();
    for (Scored outcome : outcomes) {
      json.put(
          String.valueOf(json.size()),
          sql(outcome) + Predictions.BIRD_SEPARATOR + outcome.database());
    }
    return json.toPrettyString() + "\n";
  }

  private static void folder(List<Scored> outcomes, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Scored outcome : outcomes) {
      if (!FileNames.isPlain(outcome.id())) {
        throw new ConfigurationException("The id " + outcome.id() + " cannot name a file.");
      }
      write(folder.resolve(outcome.id() + ".sql"), sql(outcome) + "\n");
    }
  }

  private static void write(Path file, String text) throws IOException {
    // Unlike writeString, this does not fail on half a character from a model.
    Files.write(file, text.getBytes(UTF_8));
  }
}
