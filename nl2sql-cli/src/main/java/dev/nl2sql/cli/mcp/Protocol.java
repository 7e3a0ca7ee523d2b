package dev.nl2sql.cli.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Cancellation;
import dev.nl2sql.internal.json.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpHeaders;
import java.util.Map;

/** Gives each request to the SDK's server for its generation of the protocol. */
final class Protocol {
  static final String NAME = "nl2sql";
  private static final String CANCELLATION = Cancellation.class.getName();

  private final HandshakeServer withHandshake;
  private final StatelessServer stateless;

  Protocol(Toolbox tools, String version) {
    McpJsonMapper json = new JacksonMcpJsonMapper(Json.mapper());
    JsonSchemaValidator validator = new DefaultJsonSchemaValidator();
    withHandshake = new HandshakeServer(tools, version, json, validator);
    stateless = new StatelessServer(tools, version, json, validator);
  }

  /** Returns the SDK's response, once there is one. */
  Object respond(JsonNode request, Cancellation cancellation) {
    McpTransportContext context =
        McpTransportContext.create(
            Map.of(
                CANCELLATION,
                cancellation,
                McpHeaders.TRANSPORT_CONTEXT_KEY,
                McpHeaders.NOT_MIRRORED));
    String method = request.path("method").asText();
    Object id = Json.mapper().convertValue(request.get("id"), Object.class);
    Object params =
        request.hasNonNull("params")
            ? Json.mapper().convertValue(request.get("params"), Object.class)
            : Map.of();
    return request.path("params").path("_meta").has(MetaKeys.PROTOCOL_VERSION)
        ? stateless.respond(context, method, id, params)
        : withHandshake.respond(context, method, id, params);
  }

  static Cancellation cancellationOf(McpTransportContext context) {
    return (Cancellation) requireNonNull(context.get(CANCELLATION));
  }
}
