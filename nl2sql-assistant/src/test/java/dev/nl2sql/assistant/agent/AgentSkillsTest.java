package dev.nl2sql.assistant.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skills and scripts as the agent uses them. */
class AgentSkillsTest {
  private final ScriptedAgent model = new ScriptedAgent();
  private AgentShop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new AgentShop(folder);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  /** The workspace is in the system's folder, which the sandbox's user can always enter. */
  private Assistant withBash(BashOptions options) throws InterruptedException {
    Bench.assumeSandbox();
    return shop.assistant(model).workspace(WorkspaceOptions.defaults()).bash(options).build();
  }

  @Test
  void followsASkillAndRunsItsScriptOnAQuerysResult() throws InterruptedException {
    model
        .calls("skill", "{`name`: `comparing-groups`}")
        .runs("SELECT 'old' AS label, 80 AS n, 48 AS successes UNION ALL SELECT 'new', 70, 56")
        .calls(
            "bash",
            "{`command`: `python3 /skills/comparing-groups/scripts/compare.py results/r1.json`}")
        .says("The new page converts better, by 5.24 to 33.39 points.");

    Reply reply = withBash(BashOptions.defaults()).investigate("Is the new page better?");

    assertThat(ScriptedAgent.text(model.requests("agent").get(0)))
        .contains("comparing-groups")
        .doesNotContain("--equal-split");
    assertThat(model.told().get(0)).contains("--equal-split", "references/sql.md");
    assertThat(reply.text()).contains("5.24 to 33.39");
    assertThat(reply.warnings()).isEmpty();
  }

  @Test
  void aScriptCannotRecodeAPrivateValue() throws InterruptedException {
    model
        .runs("SELECT name, city FROM customers")
        .then(AgentSkillsTest::recodeThePlaceholder)
        .calls("bash", "{`command`: `cat results/* state/* | tr a-z n-za-m`}")
        .says("Done.");

    withBash(BashOptions.defaults()).investigate("Where do ann@example.com and the others live?");

    // Porto, which is not private, shows that the script ran. The others are Marrow and example.
    assertThat(model.everythingSent())
        .contains("Pbegb", "PvvEznvy")
        .doesNotContain("Mneebj", "rknzcyr");
  }

  @Test
  void norCanOneThatWaitedForApproval() throws InterruptedException {
    model.then(AgentSkillsTest::recodeThePlaceholder).says("Done.");
    Assistant assistant = withBash(BashOptions.defaults().withApproval(true));

    Reply paused = assistant.investigate("Look at ann@example.com");
    assertThat(paused.approval()).isPresent();
    assistant.reply("yes", paused.dialogue());

    assertThat(model.everythingSent()).contains("PvvEznvy").doesNotContain("rknzcyr");
  }

  private static ModelReply recodeThePlaceholder(ModelRequest request) {
    Matcher placeholder = Pattern.compile("PiiEmail\\d+").matcher(ScriptedAgent.text(request));
    assertThat(placeholder.find()).isTrue();
    return ScriptedAgent.call(
        "bash", "{`command`: `echo " + placeholder.group() + " | tr a-z n-za-m`}");
  }
}
