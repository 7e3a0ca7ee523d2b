package dev.nl2sql.assistant.internal.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Cleans up temporary files. */
public final class Folders {
  private Folders() {}

  /**
   * Deletes a file or a tree without following links. A failure is logged, as no caller can help.
   */
  public static void delete(Path root) {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException | UncheckedIOException e) {
      LoggerFactory.getLogger(Folders.class).warn("{} could not be deleted", root, e);
    }
  }
}
