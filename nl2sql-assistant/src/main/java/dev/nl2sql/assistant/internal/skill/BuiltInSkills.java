package dev.nl2sql.assistant.internal.skill;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The skills that the library ships. Their files are named here, since not every loader can list.
 */
public final class BuiltInSkills {
  private BuiltInSkills() {}

  public static List<Skill> load() {
    return List.of(
        skill("writing-sql", "references/semantic.md", "references/recipes.md"),
        skill("comparing-groups", "references/sql.md", "scripts/compare.py"));
  }

  private static Skill skill(String name, String... others) {
    SkillFiles files = new SkillFiles("built-in/" + name);
    for (String path : Stream.concat(Stream.of(Skill.FILE), Stream.of(others)).toList()) {
      try (InputStream in = BuiltInSkills.class.getResourceAsStream(name + "/" + path)) {
        files.add(path, requireNonNull(in, path));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files.toSkill(name);
  }
}
