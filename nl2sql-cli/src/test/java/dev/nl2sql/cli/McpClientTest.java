package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SDK's clients, one for each generation of the protocol, against a process. */
class McpClientTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Map<String, Object> TOTAL = Map.of("sql", "SELECT SUM(amount) FROM orders");
  private static final Map<String, Object> HIDDEN = Map.of("sql", "SELECT name FROM customers");

  @TempDir Path home;
  private List<String> arguments;

  @BeforeEach
  void prepare() throws Exception {
    Path policy =
        Files.writeString(
            home.resolve("policy.yaml"),
            "version: 1\nroles: {sales: {tables: {orders: {filter: \"region = :region\"}}}}");
    arguments =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "mcp",
            "--db=" + new Cli(home).smallShop(),
            "--policy=" + policy,
            "--role=sales",
            "--attr=region=east");
  }

  @Test
  void servesAClientThatShakesHands() {
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(JAVA).args(arguments).build(), McpJsonDefaults.getMapper());
    try (McpSyncClient client =
        McpClient.sync(transport)
            .initializationTimeout(PATIENCE)
            .requestTimeout(PATIENCE)
            .build()) {
      assertThat(client.initialize().instructions()).contains("SQLite");
      assertThat(client.listTools().tools())
          .allMatch(tool -> tool.annotations().readOnlyHint() && tool.outputSchema() != null)
          .map(Tool::name)
          .containsExactly(
              "ask", "run_sql", "find_tables", "describe_tables", "list_metrics", "find_knowledge");

      CallToolResult tables = call(client, "find_tables", Map.of());
      CallToolResult total = call(client, "run_sql", TOTAL);
      CallToolResult hidden = call(client, "run_sql", HIDDEN);

      assertThat(json(tables.structuredContent()).findValuesAsText("name"))
          .containsExactly("orders");
      assertThat(json(total.structuredContent()).path("rows")).hasToString("[[130]]");
      assertThat(hidden.isError()).isTrue();
      assertThat(json(hidden.structuredContent()).at("/problem/code").asText())
          .isEqualTo("unknown_table");
    }
  }

  @Test
  void servesAStatelessClientAndEndsWithItsInput() throws Exception {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(arguments);
    Process server =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (StdioMcpClientTransport transport =
        StdioMcpClientTransport.builder(server.getInputStream(), server.getOutputStream())
            .start()) {
      var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport).build();

      assertThat(client.listTools().roundTimeout(PATIENCE).list().tools()).hasSize(6);
      assertThat(client.discover().instructions()).contains("SQLite");
      assertThat(
              json(client.tool("run_sql").arguments(TOTAL).call().structuredContent()).path("rows"))
          .hasToString("[[130]]");
      assertThat(client.tool("run_sql").arguments(HIDDEN).call().isError()).isTrue();
      assertThat(client.tool("run_sql").arguments(Map.of("role", "admin")).call().isError())
          .isTrue();

      server.getOutputStream().close();
      assertThat(server.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
      assertThat(server.exitValue()).isZero();
    } finally {
      server.destroyForcibly();
    }
  }

  private static CallToolResult call(
      McpSyncClient client, String tool, Map<String, Object> arguments) {
    return client.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
  }

  private static JsonNode json(Object content) {
    return Json.mapper().valueToTree(content);
  }
}
