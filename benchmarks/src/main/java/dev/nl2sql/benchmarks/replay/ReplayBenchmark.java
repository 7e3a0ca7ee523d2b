package dev.nl2sql.benchmarks.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.eval.ScoringRule;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Serves a system's recorded Spider predictions as the model's replies to the real command line,
 * and counts the right answers that are lost on the way. It measures plumbing, never accuracy.
 *
 * <p>Arguments: the data folder, then optionally the system, DAILSQL by default.
 */
public final class ReplayBenchmark {
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Case(String id, Path database, String question, String gold, String predicted) {}

  private ReplayBenchmark() {}

  /** Prints each loss with its cause, then the totals. */
  public static void main(String[] args) throws IOException, InterruptedException, SQLException {
    String system = args.length > 1 ? args[1] : "DAILSQL";
    List<Case> cases = read(QuestionSet.in(args, "spider-dev"), system);
    Path launcher = Path.of(System.getProperty("benchmarks.home", "benchmarks"), "..", "nl2sql");
    long start = System.nanoTime();
    List<JsonNode> answers = ask(cases, launcher.toString());
    System.out.printf(
        "%s: %d questions in %.1f s%n", system, cases.size(), (System.nanoTime() - start) / 1e9);
    score(cases, answers);
  }

  private static List<Case> read(QuestionSet set, String system) throws IOException {
    Map<String, String> predictions = new HashMap<>();
    for (QuestionSet.Prediction prediction : set.predictions()) {
      if (prediction.system().equals(system)) {
        predictions.put(prediction.id(), prediction.sql());
      }
    }
    List<Case> cases = new ArrayList<>();
    for (QuestionSet.Entry entry : set.questions()) {
      String predicted =
          requireNonNull(
              predictions.get(entry.id()), system + " has no prediction for " + entry.id());
      set.file(entry.db())
          .map(Path::toAbsolutePath)
          .ifPresent(
              file ->
                  cases.add(
                      new Case(entry.id(), file, entry.question(), entry.goldSql(), predicted)));
    }
    return cases;
  }

  /** Feeds the batch a line at a time, so the server knows whose reply is due, in a repair too. */
  private static List<JsonNode> ask(List<Case> cases, String launcher)
      throws IOException, InterruptedException {
    try (ReplayServer server = new ReplayServer()) {
      ProcessBuilder command =
          new ProcessBuilder(
                  launcher, "ask", "--effort", "fast", "--max-rows", "5000", "--batch", "-")
              .redirectError(ProcessBuilder.Redirect.INHERIT);
      Map<String, String> environment = command.environment();
      environment.keySet().removeIf(name -> name.matches("(NL2SQL|OPENAI|ANTHROPIC|AZURE)_.*"));
      environment.put("NL2SQL_MODEL", "replay");
      environment.put("OPENAI_BASE_URL", server.baseUrl());
      environment.put("OPENAI_API_KEY", "unused");
      Process process = command.start();
      List<JsonNode> answers = new ArrayList<>();
      try (BufferedReader replies = process.inputReader(UTF_8);
          Writer batch = process.outputWriter(UTF_8)) {
        for (Case next : cases) {
          server.replyWith(next.predicted());
          JsonNode line =
              JSON.createObjectNode()
                  .put("question", next.question())
                  .put("db", next.database().toString());
          batch.append(line.toString()).append('\n').flush();
          answers.add(JSON.readTree(requireNonNull(replies.readLine(), "The batch ended early")));
        }
      }
      if (process.waitFor() != 0) {
        throw new IOException("The batch exited with status " + process.exitValue());
      }
      return answers;
    }
  }

  private static void score(List<Case> cases, List<JsonNode> answers) throws SQLException {
    int rightDirectly = 0;
    int lost = 0;
    int modelCalls = 0;
    for (int i = 0; i < cases.size(); i++) {
      Case next = cases.get(i);
      JsonNode answer = answers.get(i);
      modelCalls += answer.at("/usage/modelCalls").asInt();
      var gold = DirectSql.rows(next.database(), next.gold()).orElseThrow();
      if (DirectSql.rows(next.database(), next.predicted())
          .filter(rows -> ScoringRule.SPIDER.matches(next.gold(), gold, rows))
          .isEmpty()) {
        continue;
      }
      rightDirectly++;
      boolean answered = answer.path("status").asText().equals("answered");
      if (!answered || !ScoringRule.SPIDER.matches(next.gold(), gold, rows(answer))) {
        lost++;
        String cause =
            answered
                ? "other rows: " + answer.at("/rows/0") + " for " + gold.stream().limit(1).toList()
                : answer.path("status").asText() + " " + answer.path("problem");
        System.out.printf(
            "Lost %s on %s: %s%n  %s%n",
            next.id(), next.database().getFileName(), next.predicted(), cause);
      }
    }
    System.out.printf(
        "Right when run directly: %d. Lost through the command line: %d. Model calls: %d.%n",
        rightDirectly, lost, modelCalls);
  }

  private static List<List<Object>> rows(JsonNode answer) {
    return JSON.convertValue(answer.path("rows"), new TypeReference<>() {});
  }
}
