package dev.nl2sql.assistant.internal.skill;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Loads skills from the file system. */
public final class SkillFolders {
  private static final int MAX_DEPTH = 10;

  private SkillFolders() {}

  /** Loads the skill that a folder is, or else those that its subfolders are. */
  public static List<Skill> load(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new ConfigurationException(
          folder
              + (Files.exists(folder)
                  ? ": this is a file. Give the folder of a skill, or a folder of such folders."
                  : ": there is no such folder of skills."));
    }
    try {
      List<Path> entries = entries(folder);
      if (entries.stream().anyMatch(entry -> SkillFiles.isSkillFile(name(entry)))) {
        return List.of(skill(folder));
      }
      List<Skill> skills = new ArrayList<>();
      for (Path entry : entries) {
        if (Files.isDirectory(entry)) {
          skills.add(skill(entry));
        }
      }
      if (skills.isEmpty()) {
        throw new ConfigurationException(
            folder + ": it holds no skill. A skill is a folder with a SKILL.md.");
      }
      return skills;
    } catch (IOException | UncheckedIOException e) {
      throw new ConfigurationException(folder + ": the skills cannot be read: " + e, e);
    }
  }

  private static Skill skill(Path folder) throws IOException {
    SkillFiles files = new SkillFiles(folder.toString());
    collect(folder.toRealPath(), folder, "", 0, files);
    return files.toSkill(name(folder.toAbsolutePath().normalize()));
  }

  private static void collect(Path root, Path folder, String prefix, int depth, SkillFiles files)
      throws IOException {
    if (depth > MAX_DEPTH) {
      throw new ConfigurationException(
          folder + ": folders are nested more than " + MAX_DEPTH + " deep, or a link loops.");
    }
    for (Path entry : entries(folder)) {
      // Links within the skill are followed: Kubernetes mounts every file as one.
      if (!Files.exists(entry) || !entry.toRealPath().startsWith(root)) {
        throw new ConfigurationException(
            entry + ": this link leads nowhere or out of the skill. Copy the file in instead.");
      }
      if (Files.isDirectory(entry)) {
        collect(root, entry, prefix + name(entry) + "/", depth + 1, files);
      } else if (Files.isRegularFile(entry)) {
        try (InputStream in = Files.newInputStream(entry)) {
          files.add(prefix + name(entry), in);
        }
      } else {
        throw new ConfigurationException(entry + ": a skill holds only plain files and folders.");
      }
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !SkillFiles.isIgnored(name(entry))).sorted().toList();
    }
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
