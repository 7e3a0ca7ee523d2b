package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatasetsTest extends CommandTest {
  private static final String TOTAL = "SELECT revenue FROM sales";

  private String knowledge;

  @BeforeEach
  void declare() throws IOException {
    String yaml =
        """
        datasets:
          sales:
            tables: [orders]
            default_filters: ["status = 'paid'"]
            dimensions: {status: status}
            metrics: {revenue: SUM(amount)}
        """;
    knowledge = Files.writeString(home.resolve("sales.yaml"), yaml).toString();
  }

  @Test
  void showsBothFormsOfSemanticSql() {
    Cli.Result result = cli.run("sql", TOTAL, "--db", shop, "--knowledge", knowledge);

    assertThat(result.out()).contains("300");
    assertThat(result.err())
        .containsSubsequence(TOTAL, "SUM(orders.amount)", "Warning: ")
        .containsOnlyOnce("Only rows where");
  }

  @Test
  void limitsAQuestionToADataset() {
    model.reply("SELECT COUNT(*) FROM customers", TOTAL);

    JsonNode json =
        cli.run(
                "ask",
                "How are we doing?",
                "--db",
                shop,
                "--knowledge",
                knowledge,
                "--effort",
                "fast",
                "--dataset",
                "sales",
                "--format",
                "json")
            .json();

    assertThat(json.get("draftSql").asText()).isEqualTo(TOTAL);
    assertThat(json.get("queryType").asText()).isEqualTo("metric");
    assertThat(json.get("rows")).hasToString("[[300]]");
  }
}
