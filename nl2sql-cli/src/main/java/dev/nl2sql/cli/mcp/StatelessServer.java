package dev.nl2sql.cli.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol since 2026-07-28, in which each request names its version. */
final class StatelessServer {
  private final McpServer server;

  StatelessServer(
      Toolbox tools, String version, McpJsonMapper json, JsonSchemaValidator validator) {
    Offer offer = new Offer(tools.all().stream().map(tool -> offer(tool, tools, json)).toList());
    server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder(Protocol.NAME, version).build())
            .instructions(tools.instructions())
            .jsonMapper(json)
            .feature(ToolsFeature.ofSync(offer, json, validator, 0, McpSchema.CacheScope.PRIVATE))
            .build();
  }

  Object respond(McpTransportContext context, String method, Object id, Object params) {
    McpTransportResponse response =
        requireNonNull(
            server.handleBlocking(context, new JsonRpc.JSONRPCRequest(method, id, params)).block());
    // Nothing that is offered streams.
    return response instanceof McpTransportResponse.Result result
        ? result.response()
        : ((McpTransportResponse.Error) response).response();
  }

  private static McpSyncTool offer(Tool tool, Toolbox tools, McpJsonMapper json) {
    return McpSyncTool.of(
        json.convertValue(tool.definition(), McpSchema.Tool.class),
        (request, call) ->
            McpSyncResponse.result(
                result(
                    tools.call(
                        tool,
                        call.arguments(),
                        Protocol.cancellationOf(request.transportContext())))));
  }

  private static McpSchema.CallToolResult result(Outcome outcome) {
    return McpSchema.CallToolResult.builder()
        .addContent(McpSchema.TextContent.builder(outcome.json().toString()).build())
        .structuredContent(outcome.json())
        .isError(outcome.isError())
        .build();
  }

  private record Offer(List<McpSyncTool> tools) implements McpSyncToolRepository {
    @Override
    public ToolsPage list(McpRequestContext request, @Nullable String cursor) {
      return ToolsPage.of(tools.stream().map(McpSyncTool::definition).toList());
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext request, String name) {
      return tools.stream()
          .filter(tool -> tool.definition().name().equals(name))
          .findFirst()
          .orElse(null);
    }
  }
}
