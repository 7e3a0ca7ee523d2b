package dev.nl2sql.assistant.agent;

import static dev.nl2sql.assistant.agent.AgentShop.ANA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.dashboard.Dashboard;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open the samples of the releases before it, so they are never edited. */
class StoredFormatsTest {
  private static final Path V1 = Path.of("src/test/resources/formats/v1");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String NEWER = "newer";

  @TempDir Path folder;
  private final ScriptedAgent model = new ScriptedAgent();
  private AgentShop shop;

  @BeforeEach
  void open() throws IOException {
    shop = new AgentShop(folder);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void dialogue() throws IOException {
    String json = Files.readString(V1.resolve("dialogue.json"));

    Dialogue dialogue = Dialogue.fromJson(json);

    assertThat(JSON.readTree(dialogue.toJson())).isEqualTo(JSON.readTree(json));
    assertThat(dialogue.pendingClarification().orElseThrow().options()).hasSize(2);
    assertThatThrownBy(() -> Dialogue.fromJson(next(json))).hasMessageContaining(NEWER);
  }

  @Test
  void pausedAgent() throws IOException {
    String state = Files.readString(V1.resolve("paused-agent.json"));
    List<String> refunds = new ArrayList<>();
    Assistant assistant =
        shop.withPolicy(model.says("It is refunded, out of 12,345.67."))
            .tool(
                AgentShop.tool(
                    "refund",
                    true,
                    context -> {
                      refunds.add(context.arguments());
                      return ToolResult.of("Done.");
                    }))
            .sharedApprovals("a key for the sample, and no secret".getBytes(UTF_8), id -> true)
            .build()
            .forUser(ANA);

    Reply newer = assistant.reply("Approve", paused(next(state)));
    Reply reply = assistant.reply("Approve", paused(state));

    assertThat(newer.problem().orElseThrow().code()).isEqualTo(ProblemCode.CANNOT_RESUME);
    assertThat(newer.problem().orElseThrow().detail()).contains(NEWER);
    assertThat(refunds).containsExactly("{\"order\":3}");
    assertThat(AgentShop.names(reply.steps())).containsExactly("query", "query", "refund");
    assertThat(reply.text()).isEqualTo("It is refunded, out of 12,345.67.");
    assertThat(model.everythingSent())
        .contains("Refund the disputed order", "2. refund: the order", "The third")
        .doesNotContain("COUNT(*)");
  }

  @Test
  void dashboards() throws IOException {
    List<Dashboard> all = Dashboard.load(V1.resolve("dashboards.yaml"));

    Dashboard takings = all.get(0);
    assertThat(all).extracting(Dashboard::title).containsExactly("Takings", "Shipping");
    assertThat(takings.description()).isEqualTo("The day's business.");
    assertThat(List.of(takings.keywords(), takings.metrics(), takings.tables(), takings.roles()))
        .containsExactly(
            List.of("turnover", "业绩"), List.of("revenue"), List.of("orders"), List.of("sales"));
    assertThat(takings.panels())
        .isEqualTo(
            Map.of(
                "Daily revenue",
                URI.create("https://bi.example.com/takings"),
                "By region",
                URI.create("https://bi.example.com/takings/2")));
    assertThat(takings.filters()).isEqualTo(Map.of("var-region", List.of("east", "west")));
    assertThat(all.get(1).url()).hasToString("https://grafana.example.com/d/ship");
    assertThat(all.get(1).roles()).containsExactly("ops");
    Path newer = nextFile("dashboards.yaml");
    assertRefused(() -> Dashboard.load(newer));
  }

  @Test
  void routingExamples() throws IOException {
    Assistant assistant =
        shop.assistant(model).routingExamples(V1.resolve("routing-examples.yaml")).build();

    assertThat(
            List.of(
                "Why do customers return things?",
                "How many will we lose?",
                "Open the morning numbers",
                "List our 口头禅"))
        .map(message -> assistant.route(message, Dialogue.empty()).orElseThrow())
        .containsExactly(Route.QUERY, Route.ANALYSIS, Route.DASHBOARD, Route.KNOWLEDGE);
    Path newer = nextFile("routing-examples.yaml");
    assertRefused(() -> shop.assistant(model).routingExamples(newer));
  }

  @Test
  void workflows() throws IOException {
    shop.execute("ALTER TABLE days ADD COLUMN weekday TEXT");
    shop.execute("UPDATE days SET weekday = strftime('%w', day)");
    Path metrics =
        Files.writeString(
            folder.resolve("metrics.yaml"),
            """
            version: 1
            datasets:
              traffic:
                tables: [days]
                time_dimensions: {day: days.day}
                dimensions: {weekday: days.weekday}
                metrics: {visits: SUM(days.visits), sales: SUM(days.sales)}
            """);
    Assistant assistant =
        shop.assistant(shop.base().knowledge(metrics))
            .workflows(V1.resolve("workflows.yaml"))
            .build();

    Reply reply = assistant.reply("The busiest day");

    assertThat(reply.text()).contains("It sold 4,321.", "24 Feb", "3,606");
    assertThat(reply.charts()).extracting(Chart::title).containsExactly("Visits");
    assertThat(assistant.runWorkflow("busiest_day", Map.of("floor", "5000")).text())
        .contains("No day stood out.");
    Path newer = nextFile("workflows.yaml");
    assertRefused(() -> shop.assistant(model).workflows(newer).build());
  }

  private static Dialogue paused(String state) throws IOException {
    ObjectNode dialogue =
        (ObjectNode)
            JSON.readTree(
                """
        {"version": 1, "messages": [{"message": "Refund it", "route": "analysis",
          "clarification": {"question": "May I?", "options": ["Approve", "Decline"]}}]}""");
    return Dialogue.fromJson(dialogue.put("paused", state).toString());
  }

  private static String next(String sample) {
    return sample.replaceFirst("(version\"?: )1", "$1" + 2);
  }

  private Path nextFile(String sample) throws IOException {
    return Files.writeString(folder.resolve(sample), next(Files.readString(V1.resolve(sample))));
  }

  private static void assertRefused(Runnable load) {
    assertThatThrownBy(load::run)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("Upgrade nl2sql");
  }
}
