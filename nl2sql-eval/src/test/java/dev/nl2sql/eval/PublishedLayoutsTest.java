package dev.nl2sql.eval;

import static dev.nl2sql.eval.Outcome.Verdict.FAILED;
import static dev.nl2sql.eval.Outcome.Verdict.RIGHT;
import static dev.nl2sql.eval.Outcome.Verdict.WRONG;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.internal.json.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PublishedLayoutsTest extends InAFolder {
  private static Run scoreItsSubmission(QuestionSet set, Run run, Path path) {
    run.writeSubmission(path);
    return Evaluation.of(set).predictions(path).run();
  }

  @Test
  void spider() throws Exception {
    database("database/shop/shop.sqlite");
    write(
        "dev.json",
        """
        [{"db_id": "shop", "question": "How many?", "query": "SELECT 4", "sql": {"from": {}}},
         {"db_id": "shop", "question": "Who?", "query": "SELECT name FROM customers", "sql": {}}]
        """);
    QuestionSet set = QuestionSet.read(folder);
    Path predictions =
        write(
            "ours.csv",
            "id,sql\n0,\"SELECT count(*) -- it's all\nFROM orders WHERE '--' = '--'\"\n1,DROP TABLE orders");
    Run run = Evaluation.of(set).predictions(predictions).run();

    Run again = scoreItsSubmission(set, run, folder.resolve("predicted.sql"));

    assertThat(run.rule()).isEqualTo(ScoringRule.SPIDER);
    assertThat(run.toString()).startsWith("Existing predictions");
    assertThat(verdicts(run)).containsExactly(RIGHT, FAILED).isEqualTo(verdicts(again));
    assertThat(Files.readAllLines(folder.resolve("predicted.sql")))
        .hasSize(2)
        .endsWith("SELECT no_answer");
    Run part = Evaluation.of(set.sample(1, 1)).predictions(predictions).run();
    assertThatThrownBy(() -> part.writeSubmission(folder.resolve("part.sql")))
        .hasMessageContaining("every question");
    assertThatThrownBy(Evaluation.of(set).predictions(write("short.sql", "SELECT 4\n"))::run)
        .hasMessageContaining("1 lines for 2 questions");
  }

  @Test
  void bird() throws Exception {
    database("dev_databases/shop/shop.sqlite");
    write(
        "dev_databases/shop/database_description/orders.csv",
        "original_column_name,column_name,column_description,data_format,value_description\namount,,gross in cents,integer,\n");
    write(
        "dev.json",
        """
        [{"question_id": 71, "db_id": "shop", "question": "Who ordered?", "evidence": "who refers to ids",
          "SQL": "SELECT DISTINCT customer_id FROM orders", "difficulty": "simple"}]
        """);
    QuestionSet set = QuestionSet.read(folder);
    ScriptedModel model = ScriptedModel.replying("SELECT customer_id FROM orders");
    Run run = asking(set, model).run();

    Run again = scoreItsSubmission(set, run, folder.resolve("predict_dev.json"));

    assertThat(verdicts(run)).containsExactly(RIGHT).isEqualTo(verdicts(again));
    assertThat(run.totalsByCategory()).containsOnlyKeys("simple");
    assertThat(model.requests().get(0).messages().stream().map(Message::text).collect(joining()))
        .contains("who refers to ids", "gross in cents");
    assertThat(
            Json.mapper().readTree(folder.resolve("predict_dev.json").toFile()).path("0").asText())
        .isEqualTo("SELECT customer_id FROM orders\t----- bird -----\tshop");
  }

  @Test
  void spider2() throws Exception {
    database("resource/databases/spider2-localdb/shop.sqlite");
    write("resource/documents/terms.md", "A mean is an average.");
    write(
        "spider2-lite.jsonl",
        """
        {"instance_id": "local1", "db": "shop", "question": "Mean id?", "external_knowledge": "terms.md"}
        {"instance_id": "local2", "db": "shop", "question": "Amounts?", "external_knowledge": null}
        {"instance_id": "local3", "db": "shop", "question": "In order?", "external_knowledge": null}
        {"instance_id": "local4", "db": "shop", "question": "Secrets?", "external_knowledge": "../../spider2-lite.jsonl"}
        """);
    write(
        "evaluation_suite/gold/spider2lite_eval.jsonl",
        """
        {"instance_id": "local1", "condition_cols": [[0], [1]], "ignore_order": true}
        {"instance_id": "local2", "condition_cols": [], "ignore_order": true}
        {"instance_id": "local3", "condition_cols": [], "ignore_order": false}
        """);
    write("evaluation_suite/gold/exec_result/local1_a.csv", "mean\n7\n");
    write("evaluation_suite/gold/exec_result/local1_b.csv", "what,mean\nid,11.495\n");
    write("evaluation_suite/gold/exec_result/local2.csv", "amount\n\"\"\n30.0\n200.0\n100.0\n");
    write("evaluation_suite/gold/exec_result/local3.csv", "id\n3\n2\n1\n");
    QuestionSet set = QuestionSet.read(folder);
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT avg(id) FROM orders",
            "SELECT id, amount FROM orders",
            "SELECT id FROM customers ORDER BY id");
    Run run = asking(set, model).run();

    Run again = scoreItsSubmission(set, run, folder.resolve("submission"));

    assertThat(verdicts(run)).containsExactly(RIGHT, RIGHT, WRONG).isEqualTo(verdicts(again));
    assertThat(set.faults()).singleElement().asString().contains("line 4", "document");
    assertThat(model.requests().get(0).messages())
        .anyMatch(message -> message.text().contains("A mean is an average."));
    assertThat(folder.resolve("submission/local1.sql")).hasContent("SELECT avg(id) FROM orders");
  }

  @Test
  void predictionsOfSeveralSystemsNeedAChoiceAndGapsAreReported() throws Exception {
    Path file =
        write(
            "predictions.jsonl",
            """
            {"id": 1, "system": "a", "sql": "SELECT 0"}
            {"id": 1, "system": "b", "sql": "SELECT 4"}
            {"id": 2, "system": "b", "sql": "SELECT 4"}
            {"id": 9, "system": "b", "sql": "SELECT 4"}
            """);

    Run run = Evaluation.of(threeQuestions()).predictions(file, "b").run();

    assertThat(verdicts(run)).containsExactly(RIGHT, WRONG, FAILED);
    assertThat(run.faults()).singleElement().asString().contains("no question has the id 9");
    assertThatThrownBy(Evaluation.of(threeQuestions()).predictions(file)::run)
        .hasMessageContaining("a, b");
  }
}
