package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvalCommandTest extends CommandTest {
  private static final String COUNT = "SELECT count(*) FROM orders";
  private static final String TOTAL = "SELECT sum(amount) FROM orders";

  private String file(String name) {
    return home.resolve(name).toString();
  }

  private Cli.Result eval(String... options) throws IOException {
    Files.writeString(
        home.resolve("set.csv"),
        "question,gold_sql\nHow many orders?," + COUNT + "\n=Sales\u001b[2J?," + TOTAL);
    return cli.run(
        Stream.concat(
                Stream.of("eval", file("set.csv"), "--db", shop, "--effort", "fast"),
                Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void theSampleComesWithItsMetrics() throws IOException {
    Files.writeString(
        home.resolve("sample.csv"),
        "question,gold_sql\nTotal turnover,SELECT SUM(total) FROM orders WHERE status <> 'cancelled'");

    assertThat(cli.run("eval", file("sample.csv"), "--generator", "rules").out())
        .contains("Accuracy: 100.0%");
  }

  @Test
  void reportsEachQuestionAndFailsBelowTheThreshold() throws IOException {
    model.reply(COUNT, COUNT);

    Cli.Result result = eval("--min-accuracy", "60", "--out", file("run.jsonl"));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains("Run (mock, fast)", "Accuracy: 50.0%", "Table recall: 100.0%", "824 tokens in")
        .containsPattern("2 +wrong .*The values differ")
        .doesNotContain("\u001b");
    assertThat(result.err()).contains("1 of 2 done", "below the threshold of 60.0%");
    assertThat(cli.run("eval", "--report", file("run.jsonl"), "--min-accuracy", "0.5").status())
        .isZero();
    assertThat(cli.run("eval", "--report", file("run.jsonl"), "--format", "csv").out())
        .startsWith("id,db,category,question,verdict")
        .contains("'=Sales");
  }

  @Test
  void comparesWithABaselineAndWritesASubmission() throws IOException {
    model.reply(COUNT, COUNT, COUNT, TOTAL);
    eval("--out", file("before.jsonl"));

    JsonNode report =
        eval(
                "--baseline",
                file("before.jsonl"),
                "--format",
                "json",
                "--submission",
                file("sql.jsonl"))
            .json();

    assertThat(report.at("/comparison/fixed").toString()).isEqualTo("[\"2\"]");
    assertThat(report.at("/outcomes/1/inputTokens").asInt()).isEqualTo(412);
    assertThat(eval("--predictions", file("sql.jsonl"), "--min-accuracy", "100%").status())
        .isZero();
    assertThat(model.calls()).isEqualTo(4);
  }

  @Test
  void replaysOfflineAndAsksOnlyWhenToldTo() throws IOException {
    model.reply(COUNT, TOTAL, COUNT, TOTAL);
    eval("--record", file("replies.jsonl"));
    assertThat(Files.readString(home.resolve("replies.jsonl"))).doesNotContain(MockModel.KEY);

    assertThat(eval("--replay", file("replies.jsonl")).out()).contains("Replayed run", "2 right");
    assertThat(eval("--replay", file("replies.jsonl"), "--portable-sql").out())
        .contains("2 unscored");
    assertThat(model.calls()).isEqualTo(2);
    assertThat(
            eval("--replay", file("replies.jsonl"), "--portable-sql", "--changed-prompts", "ask")
                .out())
        .contains("2 right");
    assertThat(model.calls()).isEqualTo(4);
  }

  @Test
  void aWrongKeyIsASetUpFaultAndTheRunResumes() throws IOException {
    model.respond(401, "{}");
    model.respond(401, "{}");
    assertThat(eval("--out", file("run.jsonl")).status()).isEqualTo(2);
    model.reply(COUNT, TOTAL);

    assertThat(eval("--out", file("run.jsonl"), "--resume").out()).contains("2 right");
  }

  @ParameterizedTest
  @CsvSource({
    "--min-accuracy 120, like 90%",
    "--resume, name the file",
    "--sample 0, 1 or more",
    "--only nowhere, no question is about",
    "--system x, --predictions",
    "--rule spider --sample 1 --submission x, every question",
    "--baseline absent.jsonl, no such file"
  })
  void aMistakeIsFoundBeforeAnyModelCall(String options, String message) throws IOException {
    Cli.Result result = eval(options.split(" "));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(model.calls()).isZero();
  }
}
