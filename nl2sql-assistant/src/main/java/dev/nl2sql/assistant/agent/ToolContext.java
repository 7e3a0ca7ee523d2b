package dev.nl2sql.assistant.agent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Session;
import dev.nl2sql.internal.json.Json;
import java.math.BigDecimal;
import java.util.Locale;

/** What one call of an {@link AgentTool} gets. Immutable; valid until the call returns. */
public final class ToolContext {
  private final Session session;
  private final JsonNode arguments;
  private final Workspace workspace;
  private final Cancellation cancellation;

  private ToolContext(
      Session session, JsonNode arguments, Workspace workspace, Cancellation cancellation) {
    this.session = requireNonNull(session, "session");
    this.arguments = arguments;
    this.workspace = requireNonNull(workspace, "workspace");
    this.cancellation = requireNonNull(cancellation, "cancellation");
  }

  /**
   * Returns a context that is never cancelled. Blank arguments count as none.
   *
   * @throws ToolException if the arguments are not a JSON object
   */
  public static ToolContext of(Session session, String arguments, Workspace workspace) {
    JsonNode parsed;
    try {
      parsed = Json.mapper().readTree(arguments.isBlank() ? "{}" : arguments);
    } catch (JsonProcessingException e) {
      throw new ToolException("The arguments are not valid JSON.", e);
    }
    if (!parsed.isObject()) {
      throw new ToolException("The arguments must be a JSON object.");
    }
    return new ToolContext(session, parsed, workspace, new Cancellation());
  }

  /** Returns this context with another signal. */
  public ToolContext withCancellation(Cancellation cancellation) {
    return new ToolContext(session, arguments, workspace, cancellation);
  }

  /** The asking user's session, on which the request's budget is counted. */
  public Session session() {
    return session;
  }

  /** The files and tables of this request. */
  public Workspace workspace() {
    return workspace;
  }

  /** Signals that the request was cancelled or ran out of time. A slow tool should heed it. */
  public Cancellation cancellation() {
    return cancellation;
  }

  /** All the arguments, as a JSON object. */
  public String arguments() {
    return arguments.toString();
  }

  /** Whether an argument is given and not null. */
  public boolean has(String name) {
    return arguments.hasNonNull(name);
  }

  /**
   * Returns an argument as text. What is not a string is returned as JSON.
   *
   * @throws ToolException if it is missing
   */
  public String text(String name) {
    if (!has(name)) {
      throw new ToolException("The argument '" + name + "' is missing.");
    }
    JsonNode value = arguments.get(name);
    return value.isTextual() ? value.textValue() : value.toString();
  }

  /**
   * Returns an argument as a number, even if the model put it in quotes.
   *
   * @throws ToolException if it is missing or not a number
   */
  public BigDecimal number(String name) {
    try {
      return new BigDecimal(text(name).strip());
    } catch (NumberFormatException e) {
      throw new ToolException("The argument '" + name + "' must be a number.", e);
    }
  }

  /**
   * Returns an argument as a truth value, even if the model put it in quotes; false if missing.
   *
   * @throws ToolException if it is neither true nor false
   */
  public boolean flag(String name) {
    return switch (has(name) ? text(name).strip().toLowerCase(Locale.ROOT) : "false") {
      case "true" -> true;
      case "false" -> false;
      default -> throw new ToolException("The argument '" + name + "' must be true or false.");
    };
  }
}
