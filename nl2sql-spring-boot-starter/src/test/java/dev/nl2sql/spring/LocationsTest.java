package dev.nl2sql.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.loader.net.protocol.Handlers;
import org.springframework.boot.loader.net.protocol.jar.JarUrl;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class LocationsTest {
  private static final Path SHOP = Path.of("src/test/resources/shop");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "classpath:shop",
        "classpath:/shop",
        "src/test/resources/shop",
        "file:src/test/resources/shop"
      })
  void policyAndKnowledgeAreReadFromFolders(String root) {
    assertTheyApply(Shop.application(), root);
  }

  @Test
  void theyAreReadFromAJar() throws IOException {
    try (URLClassLoader loader = loader(jar("").toUri().toURL())) {
      assertTheyApply(Shop.application().withClassLoader(loader), "classpath:packed");
    }
  }

  @Test
  void theyAreReadFromAnExecutableJar() throws IOException {
    Handlers.register();
    URL classes = JarUrl.create(jar("BOOT-INF/classes/").toFile(), "BOOT-INF/classes/");
    try (URLClassLoader loader = loader(classes)) {
      assertThat(loader.getResource("packed/policy.yaml").toString()).startsWith("jar:nested:");
      assertTheyApply(Shop.application().withClassLoader(loader), "classpath:packed");
    }
  }

  @Test
  void aMistakeInAJarIsReportedWithFileAndLine() throws IOException {
    try (URLClassLoader loader = loader(jar("").toUri().toURL())) {
      Shop.application()
          .withClassLoader(loader)
          .withPropertyValues("nl2sql.policy=classpath:packed/knowledge/terms/takings.yaml")
          .run(
              context ->
                  assertThat(context)
                      .getFailure()
                      .hasMessageContainingAll(
                          "packed/knowledge/terms/takings.yaml, line 2", "datasets"));
    }
  }

  @Test
  void knowledgeInAFileIsReadAgainAtARefresh() throws IOException {
    String takings = Files.readString(SHOP.resolve("knowledge/terms/takings.yaml"));
    Path file = Files.writeString(folder.resolve("knowledge.yaml"), takings);
    Shop.unrestricted()
        .withPropertyValues("nl2sql.knowledge=" + file)
        .run(
            context -> {
              Nl2Sql nl2sql = context.getBean(Nl2Sql.class);
              Files.writeString(file, takings.replace("SUM", "MAX"));
              nl2sql.refresh();
              assertThat(Shop.scalar(nl2sql.ask("takings"))).isEqualTo(200L);
            });
  }

  private static void assertTheyApply(ApplicationContextRunner application, String root) {
    application
        .withPropertyValues(
            "nl2sql.policy=" + root + "/policy.yaml", "nl2sql.knowledge=" + root + "/knowledge/")
        .run(
            context -> {
              Nl2Sql nl2sql = context.getBean(Nl2Sql.class);
              nl2sql.refresh();
              assertThat(Shop.scalar(nl2sql.forUser(Shop.EAST).ask("takings"))).isEqualTo(300L);
              assertThat(nl2sql.ask("takings").status()).isEqualTo(Answer.Status.REFUSED);
            });
  }

  private URLClassLoader loader(URL root) {
    return new URLClassLoader(new URL[] {root}, getClass().getClassLoader());
  }

  /**
   * Packs the shop's files under {@code packed/}, with folder entries as Maven and Gradle write.
   */
  private Path jar(String root) throws IOException {
    Path jar = folder.resolve("my app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      if (!root.isEmpty()) {
        out.putNextEntry(new JarEntry(root));
      }
      for (String name :
          List.of(
              "",
              "policy.yaml",
              "knowledge/",
              "knowledge/terms/",
              "knowledge/terms/takings.yaml")) {
        out.putNextEntry(new JarEntry(root + "packed/" + name));
        if (name.endsWith(".yaml")) {
          Files.copy(SHOP.resolve(name), out);
        }
      }
    }
    return jar;
  }
}
