package dev.nl2sql.assistant.internal.chart;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file entirely or not at all. */
public final class WholeFile {
  private WholeFile() {}

  public static void write(Path file, String text) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !(Files.isRegularFile(file) && Files.isWritable(file))) {
      throw new FileSystemException(file.toString(), null, "not a file that can be replaced");
    }
    // A symbolic link goes on pointing at the page.
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path draft = Files.createFile(target.resolveSibling("." + UUID.randomUUID() + ".tmp"));
    try {
      if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      // Unlike writeString, getBytes accepts the half of a surrogate pair that a cell may hold.
      Files.write(draft, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.SYNC);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
