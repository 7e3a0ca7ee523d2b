package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolResult;
import dev.nl2sql.internal.scope.Scope;

/** A tool of the library's own, which changes nothing outside the workspace. */
public abstract class BuiltInTool implements AgentTool {
  private final String name;
  private final String description;
  private final String parameters;

  /** Takes a schema with single quotes, which is easier to read in Java. */
  protected BuiltInTool(String name, String description, String parameters) {
    this.name = name;
    this.description = description;
    this.parameters = parameters.replace('\'', '"');
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final String parameters() {
    return parameters;
  }

  @Override
  public final boolean isReadOnly() {
    return true;
  }

  @Override
  public final ToolResult call(ToolContext context) {
    return run(concealed(context));
  }

  /** A private value that reached a file or a script could come back recoded, and so unmasked. */
  private static ToolContext concealed(ToolContext context) {
    return context.session() instanceof Scope scope
        ? ToolContext.of(scope, scope.concealed(context.arguments()), context.workspace())
            .withCancellation(context.cancellation())
        : context;
  }

  protected abstract ToolResult run(ToolContext context);
}
