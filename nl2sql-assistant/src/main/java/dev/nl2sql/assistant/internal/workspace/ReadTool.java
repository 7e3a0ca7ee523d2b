package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolResult;
import java.util.List;
import java.util.Set;

/** Shows a page of a workspace's file, or lists the files. */
public final class ReadTool extends BuiltInTool {
  public ReadTool() {
    super(
        "read",
        "Read a workspace file, or list the files with path \".\".",
        "{'type':'object','properties':{'path':{'type':'string'},'line':{'type':'integer'}},"
            + "'required':['path']}");
  }

  @Override
  protected ToolResult run(ToolContext context) {
    String given = context.text("path");
    List<String> files = context.workspace().files();
    if (Set.of("", ".", "./").contains(given)) {
      return listing(files);
    }
    String path = RelativePaths.normalize(given);
    List<String> inside = files.stream().filter(file -> file.startsWith(path + "/")).toList();
    return inside.isEmpty()
        ? ToolResult.of(Pages.page(path, context.workspace().readBytes(path), context))
        : listing(inside);
  }

  private static ToolResult listing(List<String> files) {
    return ToolResult.of("Files: " + RelativePaths.list(files) + ".");
  }
}
