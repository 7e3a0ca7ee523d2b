package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolResult;

/** Makes or replaces a workspace's file. */
public final class WriteTool extends BuiltInTool {
  public WriteTool() {
    super(
        "write",
        "Make or replace a workspace file.",
        "{'type':'object','properties':{'path':{'type':'string'},'content':{'type':'string'}},"
            + "'required':['path','content']}");
  }

  @Override
  protected ToolResult run(ToolContext context) {
    String path = RelativePaths.normalize(context.text("path"));
    String content = context.text("content");
    JsonFiles.check(path, content);
    context.workspace().write(path, content);
    return ToolResult.of("Wrote " + path + ".");
  }
}
