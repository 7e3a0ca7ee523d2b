package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two servers write different SQL, so the figure tells which was asked. */
class SwapProvidersTest {
  @AutoClose private MockService openAi;
  @AutoClose private MockService anthropic;
  private String database;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException, SQLException {
    database = ExampleDatabase.createIn(folder);
    openAi = new MockService();
    openAi.reply(200, MockService.completion("SELECT max(amount) FROM orders", "stop"));
    anthropic = new MockService();
    anthropic.reply(
        200,
        """
        {"type": "message", "role": "assistant", "stop_reason": "end_turn",
         "content": [{"type": "text", "text": "SELECT min(amount) FROM orders"}]}""");
  }

  @Test
  void theModelsNameChoosesTheProvider() {
    try (Nl2Sql gpt = bySettings("gpt-4.1");
        Nl2Sql claude = bySettings("claude-sonnet-4-6")) {
      assertThat(ask(gpt)).isEqualTo(200L);
      assertThat(ask(claude)).isEqualTo(30L);
    }
  }

  @Test
  void anotherProviderTakesOverInAnOutage() {
    try (var first = SwapProviders.openAi(openAi.url(), "key", "gpt-4.1");
        var standby = SwapProviders.anthropic(anthropic.url(), "key", "claude-sonnet-4-6");
        Nl2Sql nl2sql = SwapProviders.withStandby(database, first, standby)) {
      assertThat(ask(nl2sql)).isEqualTo(200L);
      openAi.reply(503, "{}");
      assertThat(ask(nl2sql)).isEqualTo(30L);
    }
  }

  private Nl2Sql bySettings(String model) {
    return SwapProviders.bySettings(
        database,
        Map.of(
            "NL2SQL_MODEL", model,
            "OPENAI_BASE_URL", openAi.url(),
            "ANTHROPIC_BASE_URL", anthropic.url()));
  }

  private static Object ask(Nl2Sql nl2sql) {
    Question question = Question.of("The most extreme amount?").withEffort(Effort.FAST);
    return nl2sql.ask(question).result().orElseThrow().scalar();
  }
}
