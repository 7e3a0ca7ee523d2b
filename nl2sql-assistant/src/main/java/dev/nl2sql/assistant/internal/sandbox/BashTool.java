package dev.nl2sql.assistant.internal.sandbox;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.ToolResult;
import dev.nl2sql.assistant.agent.Workspace;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import dev.nl2sql.assistant.internal.skill.Skill;
import dev.nl2sql.assistant.internal.workspace.BuiltInTool;
import dev.nl2sql.assistant.internal.workspace.RelativePaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** Runs a script over a copy of the workspace, in a sandbox or not at all. */
public final class BashTool extends BuiltInTool {
  private final BashOptions options;
  private final Sandbox sandbox;

  public BashTool(BashOptions options, WorkspaceOptions workspace, List<Skill> skills) {
    super(
        "bash",
        "Run a bash command, such as python3, on the workspace's files. No network.",
        "{'type':'object','properties':{'command':{'type':'string'}},'required':['command']}");
    this.options = options;
    this.sandbox = new Sandbox(options, workspace, skills);
  }

  /** Runs an empty script, to learn whether the sandbox works. */
  public static void checkSandbox(BashOptions options, WorkspaceOptions workspace) {
    new Sandbox(options, workspace, List.of()).check();
  }

  @Override
  public boolean needsApproval() {
    return options.needsApproval();
  }

  @Override
  protected ToolResult run(ToolContext context) {
    String command = context.text("command");
    if (command.isBlank()) {
      throw new ToolException("The command is empty.");
    }
    Workspace workspace = context.workspace();
    Map<String, byte[]> before = new TreeMap<>();
    workspace.files().forEach(path -> before.put(path, workspace.readBytes(path)));

    Sandbox.Run run;
    try {
      run = sandbox.run(command, before, context.cancellation());
    } catch (ConfigurationException e) {
      // The reason names the host's paths, so it goes to the log and not to the model.
      LoggerFactory.getLogger(BashTool.class).warn("The bash tool refused to run", e);
      throw new ToolException(
          "Scripts cannot run here: there is no working sandbox. Use other tools.", e);
    }

    List<String> lines = new ArrayList<>();
    if (!run.output().isBlank()) {
      lines.add(run.output().stripTrailing());
    }
    boolean failed = run.status() != 0;
    try {
      Returned returned = run.files();
      List<String> changed = save(workspace, before, returned.files());
      if (failed) {
        lines.add("[Exit status " + run.status() + ".]");
      }
      if (!changed.isEmpty()) {
        lines.add("[Wrote " + RelativePaths.list(changed) + ".]");
      }
      if (returned.dropped()) {
        lines.add("[Links, special files and files with unusable names were not kept.]");
      }
    } catch (ToolException e) {
      failed = true;
      lines.add("[" + e.getMessage() + " No file was changed.]");
    }
    String text = lines.isEmpty() ? "(no output)" : String.join("\n", lines);
    if (failed) {
      throw new ToolException(text);
    }
    return ToolResult.of(text);
  }

  /** Makes all the changes or none, and returns the paths that were written. */
  private static List<String> save(
      Workspace workspace, Map<String, byte[]> before, Map<String, byte[]> after) {
    List<String> stale = differing(before, after);
    List<String> fresh = differing(after, before);
    stale.forEach(workspace::delete);
    try {
      fresh.forEach(path -> workspace.writeBytes(path, requireNonNull(after.get(path))));
      return fresh;
    } catch (ToolException e) {
      fresh.forEach(workspace::delete);
      stale.forEach(path -> workspace.writeBytes(path, requireNonNull(before.get(path))));
      throw e;
    }
  }

  private static List<String> differing(Map<String, byte[]> files, Map<String, byte[]> others) {
    return files.keySet().stream()
        .filter(path -> !Arrays.equals(files.get(path), others.get(path)))
        .toList();
  }
}
