package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.ToolResult;

/** Replaces exact text in a workspace's file. */
public final class EditTool extends BuiltInTool {
  public EditTool() {
    super(
        "edit",
        "Replace text that occurs once in a workspace file.",
        "{'type':'object','properties':{'path':{'type':'string'},'old':{'type':'string'},"
            + "'new':{'type':'string'}},'required':['path','old','new']}");
  }

  @Override
  protected ToolResult run(ToolContext context) {
    String path = RelativePaths.normalize(context.text("path"));
    String old = context.text("old");
    String replacement = context.text("new");
    if (old.isEmpty()) {
      throw new ToolException("'old' is empty. Give the text to replace.");
    }
    String text = Pages.text(path, context.workspace().readBytes(path));
    int start = text.indexOf(old);
    if (start < 0) {
      throw new ToolException("'old' is not in " + path + ". Read the file and copy it exactly.");
    }
    if (text.indexOf(old, start + 1) >= 0) {
      throw new ToolException("'old' is in " + path + " more than once. Give more text around it.");
    }
    String edited = text.substring(0, start) + replacement + text.substring(start + old.length());
    JsonFiles.check(path, edited);
    context.workspace().write(path, edited);
    return ToolResult.of("Edited " + path + ".");
  }
}
