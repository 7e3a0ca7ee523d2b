package dev.nl2sql.assistant.internal.agent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.agent.AgentTool;
import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import dev.nl2sql.assistant.internal.sandbox.BashTool;
import dev.nl2sql.assistant.internal.skill.BuiltInSkills;
import dev.nl2sql.assistant.internal.skill.Skill;
import dev.nl2sql.assistant.internal.skill.SkillFolders;
import dev.nl2sql.assistant.internal.skill.SkillTool;
import dev.nl2sql.assistant.internal.workspace.EditTool;
import dev.nl2sql.assistant.internal.workspace.ReadTool;
import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import dev.nl2sql.assistant.internal.workspace.WriteTool;
import dev.nl2sql.internal.files.Resources;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The workspaces, skills and tools over them that an assistant gives its agent. Thread-safe. */
public final class Workbench {
  private final WorkspaceOptions options;
  private final List<Skill> skills;
  private final List<AgentTool> tools;

  private Workbench(WorkspaceOptions options, List<Skill> skills, @Nullable BashOptions bash) {
    this.options = options;
    this.skills = List.copyOf(skills);
    List<AgentTool> all = new ArrayList<>(List.of(new ReadTool(), new WriteTool(), new EditTool()));
    if (!skills.isEmpty()) {
      all.add(new SkillTool(skills, bash != null));
    }
    if (bash != null) {
      all.add(new BashTool(bash, options, skills));
    }
    this.tools = List.copyOf(all);
  }

  /** Returns an empty workspace, which the caller closes. */
  public StoredWorkspace newWorkspace() {
    return new StoredWorkspace(options.parent(), options.maxBytes(), options.maxFiles());
  }

  /** The tools read, write and edit; skill if there are skills; and bash if it is turned on. */
  public List<AgentTool> tools() {
    return tools;
  }

  /** Each skill's name and description, for the system prompt; empty if there are none. */
  public String skillsPrompt() {
    return skills.isEmpty()
        ? ""
        : skills.stream()
            .map(skill -> "- " + skill.name() + ": " + skill.description())
            .collect(joining("\n", "Skills. If one fits, load it with the skill tool:\n", ""));
  }

  /** What the assistant's builder was told. */
  public static final class Settings {
    private final List<Supplier<List<Skill>>> sources = new ArrayList<>();
    private WorkspaceOptions workspace = WorkspaceOptions.defaults();
    private @Nullable BashOptions bash;
    private boolean builtInSkills = true;

    public void workspace(WorkspaceOptions options) {
      workspace = requireNonNull(options, "options");
    }

    public void bash(BashOptions options) {
      bash = requireNonNull(options, "options");
    }

    public void builtInSkills(boolean offered) {
      builtInSkills = offered;
    }

    public void skills(Path folder) {
      requireNonNull(folder, "folder");
      sources.add(() -> SkillFolders.load(folder));
    }

    public void skills(@Nullable URL folder) {
      sources.add(() -> Resources.read(folder, "skills", SkillFolders::load));
    }

    /** Loads and checks the skills. One of the application's replaces a built-in of its name. */
    public Workbench build() {
      if (!Files.isDirectory(workspace.parent())) {
        throw new ConfigurationException(
            workspace.parent() + ": there is no such folder to make workspaces in.");
      }
      Map<String, Skill> skills = new TreeMap<>();
      for (Skill skill : sources.stream().flatMap(source -> source.get().stream()).toList()) {
        Skill earlier = skills.put(skill.name(), skill);
        if (earlier != null) {
          throw new ConfigurationException(
              "Two skills are named '%s': %s and %s."
                  .formatted(skill.name(), earlier.origin(), skill.origin()));
        }
      }
      if (builtInSkills) {
        BuiltInSkills.load().forEach(skill -> skills.putIfAbsent(skill.name(), skill));
      }
      if (bash != null) {
        BashTool.checkSandbox(bash, workspace);
      }
      return new Workbench(workspace, List.copyOf(skills.values()), bash);
    }
  }
}
