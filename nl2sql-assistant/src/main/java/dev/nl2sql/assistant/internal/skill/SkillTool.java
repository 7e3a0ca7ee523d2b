package dev.nl2sql.assistant.internal.skill;

import dev.nl2sql.assistant.agent.ToolContext;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.ToolResult;
import dev.nl2sql.assistant.internal.workspace.BuiltInTool;
import dev.nl2sql.assistant.internal.workspace.Pages;
import dev.nl2sql.assistant.internal.workspace.RelativePaths;
import dev.nl2sql.internal.files.TextFiles;
import dev.nl2sql.internal.text.Texts;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Discloses a skill's instructions when it is chosen, and its other files on demand. */
public final class SkillTool extends BuiltInTool {
  private final List<Skill> skills;
  private final boolean scriptsRun;

  public SkillTool(List<Skill> skills, boolean scriptsRun) {
    super(
        "skill",
        "Load a skill's instructions, or one of its files.",
        "{'type':'object','properties':{'name':{'type':'string'},'file':{'type':'string'},"
            + "'line':{'type':'integer'}},'required':['name']}");
    this.skills = List.copyOf(skills);
    this.scriptsRun = scriptsRun;
  }

  @Override
  protected ToolResult run(ToolContext context) {
    Skill skill = find(context.text("name").strip());
    String file = context.has("file") ? context.text("file").strip() : "";
    if (file.isEmpty() || SkillFiles.isSkillFile(file)) {
      return ToolResult.of(instructions(skill));
    }
    String path = file.replace('\\', '/').replaceFirst("^(\\./|/skills/" + skill.name() + "/)", "");
    byte[] content = skill.files().get(path);
    if (content == null) {
      throw new ToolException(RelativePaths.missing(Texts.clip(path, 100), others(skill)));
    }
    // A skill's files are saved by people, in any encoding.
    byte[] text = TextFiles.decode(content).getBytes(StandardCharsets.UTF_8);
    return ToolResult.of(Pages.page(path, text, context));
  }

  private Skill find(String name) {
    for (Skill skill : skills) {
      if (skill.name().equalsIgnoreCase(name)) {
        return skill;
      }
    }
    throw new ToolException(
        "There is no such skill. Skills: "
            + RelativePaths.list(skills.stream().map(Skill::name).toList())
            + ".");
  }

  private String instructions(Skill skill) {
    List<String> others = others(skill);
    if (others.isEmpty()) {
      return skill.body();
    }
    String text =
        skill.body() + "\n\nFiles for the skill tool: " + RelativePaths.list(others) + ".";
    if (scriptsRun) {
      return text + " In bash they are under /skills/" + skill.name() + "/.";
    }
    return others.stream().anyMatch(path -> path.startsWith("scripts/"))
        ? text + " Scripts cannot be run here."
        : text;
  }

  private static List<String> others(Skill skill) {
    return skill.files().keySet().stream().filter(path -> !path.equals(Skill.FILE)).toList();
  }
}
