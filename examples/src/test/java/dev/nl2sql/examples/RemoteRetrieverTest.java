package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.User;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteRetrieverTest {
  private final ScriptedModel model = ScriptedModel.replying("SELECT count(*) FROM ledger_57");
  @AutoClose private MockService service;
  @AutoClose private Nl2Sql nl2sql;
  private Session ana;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException, SQLException {
    StringBuilder tables = new StringBuilder("BEGIN; CREATE TABLE salaries(amount INTEGER);");
    for (int i = 10; i < 70; i++) {
      tables.append("CREATE TABLE ledger_").append(i).append("(id INTEGER, amount INTEGER);");
    }
    service = new MockService();
    nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(ExampleDatabase.createIn(folder, tables + "COMMIT;"))
            .policy(
                user ->
                    Permissions.builder()
                        .role("clerk", List.of(TableRule.allow("ledger_*")))
                        .build())
            .retriever(new RemoteRetriever(URI.create(service.url())))
            .schemaTokenBudget(200)
            .model(model)
            .effort(Effort.FAST)
            .build();
    ana = nl2sql.forUser(User.named("ana"));
  }

  @Test
  void theServiceChoosesAmongTheTablesThatTheAskerMaySee() throws Exception {
    service.reply(
        200,
        """
        {"hits": [{"table": "salaries", "score": 9}, {"table": "LEDGER_57", "score": 8, "text": "…"},
                  {"table": "dropped", "score": 7}, {"table": "ledger_57", "score": 6},
                  {"table": "ledger_33", "score": 5}]}""");

    Answer answer = ana.ask("How many refunds?");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(service.nextRequest().get("query").asText()).isEqualTo("How many refunds?");
    assertThat(model.requests().get(0).messages().toString())
        .contains("ledger_57", "ledger_33")
        .doesNotContain("salaries");
    assertThat(ana.tables("How many refunds?", 5))
        .extracting(table -> table.name().name())
        .containsExactly("ledger_57", "ledger_33");
  }

  @ParameterizedTest
  @CsvSource({"500, {}", "200, {}", "200, <html>"})
  void aServiceThatFailsCostsAWarning(int status, String body) {
    service.reply(status, body);

    assertThat(ana.ask("How many refunds?").warnings())
        .extracting(Problem::code)
        .contains(ProblemCode.RETRIEVAL_DEGRADED);
  }
}
