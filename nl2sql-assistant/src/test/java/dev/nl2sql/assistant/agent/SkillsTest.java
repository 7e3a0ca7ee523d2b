package dev.nl2sql.assistant.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SkillsTest {
  private static Nl2Sql nl2sql;
  @TempDir Path folder;

  @BeforeAll
  static void open(@TempDir Path data) throws Exception {
    nl2sql = Bench.database(data).build();
  }

  @AfterAll
  static void close() {
    nl2sql.close();
  }

  private static final String CHURN =
      "---\nname: churn\ndescription: >\n  Measure churn,\n  客户流失.\nmetadata: {version: 1.0}\n---\nCount who left.\n\n---\nThen why.\n";

  private Path write(String path, String text) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Test
  void disclosesStepByStep() throws IOException {
    write("churn/SKILL.md", CHURN);
    write("churn/references/terms.md", "Ninety days.");
    write("churn/scripts/run.sh", "true");
    write("churn/.env", "hidden");
    write("README.md", "Our skills");
    try (Bench bench = new Bench(nl2sql, settings -> settings.skills(folder))) {
      assertThat(bench.workbench.skillsPrompt())
          .contains("- churn: Measure churn, 客户流失.\n", "- writing-sql: ", "- comparing-groups: ")
          .doesNotContain("Count who left");
      assertThat(bench.ok("skill", "name", "churn"))
          .startsWith("Count who left.\n\n---\nThen why.")
          .contains("references/terms.md", "Scripts cannot be run")
          .doesNotContain("Ninety", ".env");
      assertThat(bench.ok("skill", "name", "churn", "file", "./references/terms.md"))
          .isEqualTo("Ninety days.");
      assertThat(bench.error("skill", "name", "chum")).contains("churn");
      for (String file : List.of("../README.md", folder.resolve("README.md").toString(), ".env")) {
        assertThat(bench.error("skill", "name", "churn", "file", file)).contains("no file");
      }
    }
  }

  @Test
  void readsAFileThatWindowsSaved() throws IOException {
    Files.writeString(
        write("churn/skill.md", ""), "\n" + CHURN.replace("\n", "\r\n"), StandardCharsets.UTF_16);
    try (Bench bench = new Bench(nl2sql, settings -> settings.skills(folder.resolve("churn")))) {
      assertThat(bench.workbench.skillsPrompt()).contains("客户流失");
      assertThat(bench.ok("skill", "name", "churn")).isEqualTo("Count who left.\n\n---\nThen why.");
    }
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    String head = "---\nname: churn\ndescription: d\n";
    Map<String, String> mistakes =
        Map.of(
            "# Churn\n" + CHURN,
            "line 1: it must start with a line of ---",
            head,
            "never closed",
            head + "---\n",
            "no instructions",
            "---\nname: churn\n---\nx",
            "needs 'description'",
            "\n---\nname: Churn\ndescription: d\n---\nx",
            "line 3: 'name' must be lower-case",
            "---\nname: other\ndescription: d\n---\nx",
            "the folder is 'churn'",
            head + "licence: MIT\n---\nx",
            "line 4: unknown key 'licence'",
            head + "compatibility: " + "x".repeat(501) + "\n---\nx",
            "at most 500",
            "---\nname: churn\ndescription: Use when: asked\n---\nx",
            "put quotes round",
            head + "---\n" + "x".repeat(40_001),
            "Move details");
    for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
      Path file = write("churn/SKILL.md", mistake.getKey());
      assertRefused(folder, file.toString(), mistake.getValue());
    }
  }

  @Test
  void refusesWhatIsNoSkill() throws IOException {
    assertRefused(folder.resolve("none"), "no such folder");
    assertRefused(folder, "holds no skill");
    assertRefused(write("churn/notes.md", ""), "this is a file");
    assertRefused(folder, "SKILL.md: there is no such file");
    write("churn/SKILL.md", CHURN);
    assertThatThrownBy(() -> Assistant.builder(nl2sql).skills(folder).skills(folder).build())
        .hasMessageContaining("Two skills are named 'churn'");
    Files.write(folder.resolve("churn/big"), new byte[16 << 20]);
    assertRefused(folder, "16 MB");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsLinksOnlyWithinTheSkill() throws IOException {
    Path data = write("churn/..data/SKILL.md", CHURN);
    Files.createSymbolicLink(folder.resolve("churn/SKILL.md"), data);
    try (Bench bench = new Bench(nl2sql, settings -> settings.skills(folder))) {
      assertThat(bench.ok("skill", "name", "churn")).startsWith("Count who left.");
    }
    Files.createSymbolicLink(folder.resolve("churn/notes.md"), write("outside.txt", "private"));
    assertRefused(folder, "notes.md", "out of the skill");
  }

  @Test
  void loadsFromJarsAndClassFolders() throws IOException {
    Path jar = folder.resolve("app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("app/skills/"));
      out.putNextEntry(new JarEntry("app/skills/churn/"));
      out.putNextEntry(new JarEntry("app/skills/churn/SKILL.md"));
      out.write(CHURN.getBytes(StandardCharsets.UTF_8));
      out.putNextEntry(new JarEntry("app/skills/churn/references/terms.md"));
      out.write('9');
    }
    write(
        "classes/app/skills/writing-sql/SKILL.md",
        CHURN.replace("name: churn", "name: writing-sql"));
    URL[] path = {jar.toUri().toURL(), folder.resolve("classes").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, null);
        Bench all =
            new Bench(
                nl2sql,
                settings -> {
                  settings.skills(loader.getResource("app/skills"));
                  settings.skills(loader.getResource("app/skills/writing-sql"));
                });
        Bench one =
            new Bench(
                nl2sql, settings -> settings.skills(loader.getResource("app/skills/churn")))) {
      assertThat(all.ok("skill", "name", "churn", "file", "references/terms.md")).isEqualTo("9");
      assertThat(all.ok("skill", "name", "writing-sql")).startsWith("Count who left.");
      assertThat(one.ok("skill", "name", "churn", "file", "references/terms.md")).isEqualTo("9");
      assertThat(one.ok("skill", "name", "writing-sql")).startsWith("Write one SELECT.");
      assertThatThrownBy(() -> Assistant.builder(nl2sql).skills(loader.getResource("none")).build())
          .hasMessageContaining("skills resource was not found");
    }
  }

  @Test
  void withoutSkillsThereIsNoToolAndNoPrompt() {
    try (Bench bench = new Bench(nl2sql, settings -> settings.builtInSkills(false))) {
      assertThat(bench.workbench.skillsPrompt()).isEmpty();
      assertThat(bench.workbench.tools())
          .extracting(AgentTool::name)
          .containsExactly("read", "write", "edit");
    }
  }

  private static void assertRefused(Path skills, String... words) {
    assertThatThrownBy(() -> Assistant.builder(nl2sql).skills(skills).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(words);
  }
}
