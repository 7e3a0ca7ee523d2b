package dev.nl2sql.sql.internal.bundled;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the text files in the library's jars. Only a file's own module may open it. */
public final class Bundled {
  private Bundled() {}

  /** Reads and closes a resource. */
  public static String text(@Nullable InputStream resource) {
    try (InputStream in = requireNonNull(resource, "A file of nl2sql's jars is missing")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the lines that are neither blank nor comments, which start with {@code #}. */
  public static Stream<String> lines(@Nullable InputStream resource) {
    return text(resource).lines().filter(line -> !line.isBlank() && !line.startsWith("#"));
  }
}
