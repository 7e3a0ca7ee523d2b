package dev.nl2sql.cli.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Cancellation;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;

/** Gives each request to the SDK's server for its generation of the protocol. */
final class Protocol {
  static final String NAME = "nl2sql";
  private static final String CANCELLATION = Cancellation.class.getName();

  private static final int MAX_QUOTED_LENGTH = 100;

  private final List<String> toolNames;
  private final HandshakeServer withHandshake;
  private final StatelessServer stateless;

  Protocol(Toolbox tools, String version) {
    McpJsonMapper json = new JacksonMcpJsonMapper(Json.mapper());
    JsonSchemaValidator validator = new DefaultJsonSchemaValidator();
    toolNames = tools.all().stream().map(Tool::name).toList();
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
    if (method.equals(McpSchema.METHOD_TOOLS_CALL)) {
      prepareCall(request.path("params"));
    }
    Object id = Json.mapper().convertValue(request.get("id"), Object.class);
    Object params =
        request.hasNonNull("params")
            ? Json.mapper().convertValue(request.get("params"), Object.class)
            : Map.of();
    return request.path("params").path("_meta").has(MetaKeys.PROTOCOL_VERSION)
        ? stateless.respond(context, method, id, params)
        : withHandshake.respond(context, method, id, params);
  }

  /** The SDK's errors for these mistakes name neither the mistake nor its cure. */
  private void prepareCall(JsonNode params) {
    String name = params.path("name").asText();
    if (!toolNames.contains(name)) {
      throw invalid(
          "There is no tool '%s'. The tools are %s."
              .formatted(Texts.clip(name, MAX_QUOTED_LENGTH), String.join(", ", toolNames)));
    }
    if (params.path("arguments") instanceof ObjectNode arguments) {
      // Models often write null for an argument that they leave out.
      arguments.properties().removeIf(argument -> argument.getValue().isNull());
    } else if (params.hasNonNull("arguments")) {
      throw invalid("The arguments of " + name + " must be an object.");
    }
  }

  private static McpError invalid(String message) {
    return McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS).message(message).build();
  }

  static Cancellation cancellationOf(McpTransportContext context) {
    return (Cancellation) requireNonNull(context.get(CANCELLATION));
  }
}
