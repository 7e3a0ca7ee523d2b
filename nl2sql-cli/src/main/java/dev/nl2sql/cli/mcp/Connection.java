package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Cancellation;
import dev.nl2sql.cli.text.Lines;
import dev.nl2sql.internal.json.Json;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * JSON-RPC, a message a line. The SDK's own transports speak one generation of the protocol each,
 * and drop the replies that are still due when the input ends.
 */
final class Connection {
  private static final int MAX_RUNNING = 8;

  /** Past this many unanswered calls, the input is not read until one ends. */
  private static final int MAX_OPEN = 256;

  private final Protocol protocol;
  private final Consumer<String> out;
  private final Map<JsonNode, Cancellation> open = new ConcurrentHashMap<>();
  private final Semaphore room = new Semaphore(MAX_OPEN);
  private final ExecutorService workers = Executors.newFixedThreadPool(MAX_RUNNING);

  Connection(Protocol protocol, Consumer<String> out) {
    this.protocol = protocol;
    this.out = out;
  }

  void serve(Lines lines) throws IOException, InterruptedException {
    try {
      for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank()) {
          receive(line);
        }
      }
      room.acquire(MAX_OPEN);
    } finally {
      open.values().forEach(Cancellation::cancel);
      workers.shutdownNow();
    }
  }

  private void receive(Lines.Line line) throws InterruptedException {
    String where = "Line " + line.number() + " ";
    if (!line.fault().isEmpty()) {
      send(error(NullNode.instance, ErrorCodes.PARSE_ERROR, where + line.fault()));
      return;
    }
    JsonNode message;
    try {
      message = Json.mapper().readTree(line.text());
    } catch (JsonProcessingException e) {
      send(error(NullNode.instance, ErrorCodes.PARSE_ERROR, where + "is not JSON."));
      return;
    }
    JsonNode id = message.path("id");
    boolean identified = id.isTextual() || (id.isIntegralNumber() && id.canConvertToLong());
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      // An error in reply to a reply could start an endless exchange.
      return;
    }
    if (!message.path("method").isTextual() || !(identified || id.isMissingNode())) {
      send(
          error(
              identified ? id : NullNode.instance,
              ErrorCodes.INVALID_REQUEST,
              where + "is not one request, with a method and a text or whole number as its id."));
    } else if (!identified) {
      heed(message);
    } else if (message.hasNonNull("params") && !message.get("params").isObject()) {
      send(error(id, ErrorCodes.INVALID_PARAMS, where + "has params that are not an object."));
    } else if (message.path("method").asText().equals(McpSchema.METHOD_TOOLS_CALL)) {
      start(id, message);
    } else {
      // A ping must not wait behind slow queries.
      send(reply(message, new Cancellation()));
    }
  }

  private void heed(JsonNode notification) {
    if (notification.path("method").asText().equals("notifications/cancelled")) {
      Cancellation call = open.get(notification.path("params").path("requestId"));
      if (call != null) {
        call.cancel();
      }
    }
  }

  private void start(JsonNode id, JsonNode request) throws InterruptedException {
    room.acquire();
    Cancellation cancellation = new Cancellation();
    open.put(id, cancellation);
    workers.execute(
        () -> {
          try {
            String reply = reply(request, cancellation);
            if (!cancellation.isCancelled()) {
              send(reply);
            }
          } finally {
            open.remove(id, cancellation);
            room.release();
          }
        });
  }

  private String reply(JsonNode request, Cancellation cancellation) {
    JsonNode id = request.path("id");
    try {
      return Json.mapper().writeValueAsString(protocol.respond(request, cancellation));
    } catch (McpError e) {
      return error(id, e.getJsonRpcError().code(), e.getJsonRpcError().message());
    } catch (JsonProcessingException | RuntimeException | Error e) {
      // Also after a missing class or a lack of memory, the client must not be left waiting.
      return error(id, ErrorCodes.INTERNAL_ERROR, "Unexpected " + e.getClass().getName());
    }
  }

  private static String error(JsonNode id, int code, String message) {
    ObjectNode reply = Json.mapper().createObjectNode().put("jsonrpc", McpSchema.JSONRPC_VERSION);
    reply.set("id", id);
    reply.putObject("error").put("code", code).put("message", message);
    return reply.toString();
  }

  private synchronized void send(String message) {
    out.accept(message);
  }
}
