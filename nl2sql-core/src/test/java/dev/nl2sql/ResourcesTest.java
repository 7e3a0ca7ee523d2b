package dev.nl2sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResourcesTest {
  @TempDir Path folder;

  private static void fill(Path root) throws IOException {
    Path sub = Files.createDirectories(root.resolve("my knowledge/sales"));
    Files.writeString(sub.resolve("terms.yaml"), "version: 1\nglossary: {GMV: Paid orders.}");
    Files.writeString(root.resolve("policy.yaml"), "version: 1\nroles: {sales: {tables: {t: {}}}}");
    Files.writeString(root.resolve("broken.yaml"), "version: 1\nrole: {}");
  }

  private Path create(String name) throws IOException {
    Path entry = folder.resolve(name);
    if (name.endsWith(".jar")) {
      try (FileSystem jar = FileSystems.newFileSystem(entry, Map.of("create", true))) {
        fill(jar.getPath("/"));
      }
    } else {
      fill(entry);
    }
    return entry;
  }

  @ParameterizedTest
  @ValueSource(strings = {"my classes", "my app.jar"})
  void knowledgeAndPolicyAreReadFromTheClassPath(String name) throws IOException {
    Path entry = create(name);
    try (URLClassLoader app = new URLClassLoader(new URL[] {entry.toUri().toURL()}, null)) {
      assertThat(Knowledge.load(app.getResource("my knowledge")).terms())
          .extracting(Term::name)
          .containsExactly("GMV");
      AccessPolicy policy = AccessPolicy.load(app.getResource("policy.yaml"));
      assertThat(policy.permissionsFor(User.named("ana").withRole("sales")).roles())
          .containsOnlyKeys("sales");
      assertThatThrownBy(() -> AccessPolicy.load(app.getResource("broken.yaml")))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("broken.yaml, line 2");
      assertThatThrownBy(() -> AccessPolicy.load(app.getResource("missing.yaml")))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("policy resource was not found");
    }
  }

  /** Launchers that build their class path with {@code File.toURL()} leave spaces as they are. */
  @ParameterizedTest
  @ValueSource(strings = {"my classes", "my app.jar"})
  void aClassPathWhoseSpacesAreNotEscapedIsRead(String name) throws IOException {
    String entry = create(name).toUri().toString().replace("%20", " ");
    try (URLClassLoader app = new URLClassLoader(new URL[] {new URL(entry)}, null)) {
      assertThat(Knowledge.load(app.getResource("my knowledge")).terms())
          .extracting(Term::name)
          .containsExactly("GMV");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://ana:secret@%s/policy.yaml",
        "jar:http://ana:secret@%s/app.jar!/policy.yaml"
      })
  void nothingIsFetchedFromANetwork(String form) throws IOException {
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      URL url = URI.create(form.formatted("localhost:" + own.getLocalPort())).toURL();
      assertThatThrownBy(() -> AccessPolicy.load(url))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("http: URL")
          .hasMessageNotContaining("secret");
    }
  }
}
