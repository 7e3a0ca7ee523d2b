package dev.nl2sql.cli.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The protocol up to 2025-11-25, in which a client begins with {@code initialize}. */
final class HandshakeServer {
  private final McpStatelessServerHandler handler;

  HandshakeServer(
      Toolbox tools, String version, McpJsonMapper json, JsonSchemaValidator validator) {
    Socket socket = new Socket();
    McpServer.async(socket)
        .serverInfo(Protocol.NAME, version)
        .instructions(tools.instructions())
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .jsonMapper(json)
        .jsonSchemaValidator(validator)
        .tools(tools.all().stream().map(tool -> offer(tool, tools, json)).toList())
        .build();
    handler = requireNonNull(socket.handler);
  }

  Object respond(McpTransportContext context, String method, Object id, Object params) {
    return requireNonNull(
        handler.handleRequest(context, new McpSchema.JSONRPCRequest(method, id, params)).block());
  }

  private static AsyncToolSpecification offer(Tool tool, Toolbox tools, McpJsonMapper json) {
    return new AsyncToolSpecification(
        json.convertValue(tool.definition(), McpSchema.Tool.class),
        (context, call) ->
            Mono.fromSupplier(
                () ->
                    result(tools.call(tool, call.arguments(), Protocol.cancellationOf(context)))));
  }

  private static McpSchema.CallToolResult result(Outcome outcome) {
    return McpSchema.CallToolResult.builder()
        .addTextContent(outcome.json().toString())
        .structuredContent(outcome.json())
        .isError(outcome.isError())
        .build();
  }

  /** Where the SDK plugs in its handler. */
  private static final class Socket implements McpStatelessServerTransport {
    private @Nullable McpStatelessServerHandler handler;

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public List<String> protocolVersions() {
      return List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
