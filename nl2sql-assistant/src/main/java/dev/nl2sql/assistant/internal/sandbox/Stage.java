package dev.nl2sql.assistant.internal.sandbox;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.internal.skill.Skill;
import dev.nl2sql.assistant.internal.workspace.Folders;
import dev.nl2sql.internal.files.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A private folder with copies of all that one script may read, deleted when it has run. */
final class Stage implements AutoCloseable {
  /** The user and group that a script runs as when the JVM is root. */
  static final int NOBODY = 65_534;

  private final Path folder;

  Stage(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "nl2sql-script-").toAbsolutePath();
  }

  Path input() {
    return folder.resolve("input");
  }

  Path skills() {
    return folder.resolve("skills");
  }

  boolean isOwnedByRoot() throws IOException {
    return Files.getAttribute(folder, "unix:uid").equals(0);
  }

  void fill(String command, Map<String, byte[]> files, List<Skill> skills) throws IOException {
    Files.createDirectory(input());
    Files.createDirectory(skills());
    try (InputStream driver = requireNonNull(Stage.class.getResourceAsStream("driver.sh"))) {
      Files.copy(driver, input().resolve("driver.sh"));
    }
    Files.write(input().resolve("command"), command.getBytes(StandardCharsets.UTF_8));
    // Only inside the sandbox do files get the names that a model chose.
    StringBuilder names = new StringBuilder();
    int number = 0;
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(input().resolve(Integer.toString(number++)), file.getValue());
      names.append(file.getKey()).append('\0');
    }
    Files.writeString(input().resolve("names"), names);
    for (Skill skill : skills) {
      for (Map.Entry<String, byte[]> file : skill.files().entrySet()) {
        Path copy = skills().resolve(skill.name()).resolve(file.getKey());
        Files.createDirectories(requireNonNull(copy.getParent()));
        Files.write(copy, runnable(file.getKey(), file.getValue()));
      }
    }
    boolean shared = isOwnedByRoot();
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.toList()) {
        if (shared) {
          Files.setAttribute(path, "unix:gid", NOBODY);
        }
        Files.setPosixFilePermissions(
            path, PosixFilePermissions.fromString(shared ? "rwxr-x---" : "rwx------"));
      }
    }
  }

  /** Bash cannot run a script that was saved on Windows as it is. */
  private static byte[] runnable(String path, byte[] content) {
    return path.endsWith(".sh")
        ? TextFiles.decode(content).getBytes(StandardCharsets.UTF_8)
        : content;
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }
}
