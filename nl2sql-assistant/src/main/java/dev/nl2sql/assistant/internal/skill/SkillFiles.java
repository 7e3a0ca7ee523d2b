package dev.nl2sql.assistant.internal.skill;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.internal.workspace.RelativePaths;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the files of one skill, within limits. */
final class SkillFiles {
  private static final int MAX_FILES = 500;
  private static final int MAX_MEGABYTES = 16;

  private final String origin;
  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private int room = MAX_MEGABYTES << 20;

  SkillFiles(String origin) {
    this.origin = origin;
  }

  /**
   * Whether a file or folder is one that tools leave behind, such as {@code .git} or {@code .env}.
   */
  static boolean isIgnored(String name) {
    return name.startsWith(".")
        || Set.of("__pycache__", "__MACOSX", "node_modules", "Thumbs.db").contains(name);
  }

  static boolean isSkillFile(String name) {
    return name.equalsIgnoreCase(Skill.FILE);
  }

  void add(String path, InputStream in) throws IOException {
    byte[] content = in.readNBytes(room + 1);
    room -= content.length;
    if (room < 0 || files.size() == MAX_FILES) {
      throw new ConfigurationException(
          "%s: a skill holds at most %s files and %s MB."
              .formatted(origin, MAX_FILES, MAX_MEGABYTES));
    }
    try {
      files.put(isSkillFile(path) ? Skill.FILE : RelativePaths.normalize(path), content);
    } catch (ToolException e) {
      throw new ConfigurationException(origin + ": rename " + path + ". " + e.getMessage(), e);
    }
  }

  Skill toSkill(String folderName) {
    return SkillFile.parse(folderName, origin, Collections.unmodifiableSortedMap(files));
  }
}
