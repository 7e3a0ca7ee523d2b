package dev.nl2sql.spring;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;
import org.springframework.util.ResourceUtils;
import org.springframework.util.StringUtils;

/** Turns a property's location into the path that the library reads, also inside a jar. */
final class Locations {
  private static final String FORMS =
      "Give a path, or a file or folder of the class path as in classpath:knowledge.";

  private final ClassLoader loader;

  Locations(ClassLoader loader) {
    this.loader = loader;
  }

  static boolean isOnClassPath(String location) {
    return location.strip().startsWith(ResourceUtils.CLASSPATH_URL_PREFIX);
  }

  /** Returns the path of a location that is a plain path or a {@code file:} URL. */
  static Path file(String property, String location) {
    if (location.isBlank()) {
      throw new SetupException(property + " has an empty location.", FORMS);
    }
    try {
      return ResourceUtils.getFile(location.strip()).toPath();
    } catch (FileNotFoundException | InvalidPathException e) {
      // A URL may hold a password, so neither it nor the cause is shown.
      throw new SetupException(property + " is neither a file nor on the class path.", FORMS);
    }
  }

  /** Applies a reader, which must be done with the path when it returns. */
  <T> T read(String property, String location, Function<Path, T> reader) {
    if (!isOnClassPath(location)) {
      return reader.apply(file(property, location));
    }
    String name = location.strip().substring(ResourceUtils.CLASSPATH_URL_PREFIX.length());
    name = StringUtils.trimLeadingCharacter(StringUtils.cleanPath(name), '/');
    URL url = name.isEmpty() ? null : loader.getResource(name);
    if (url == null) {
      throw new SetupException(
          "%s names %s, which is not on the class path.".formatted(property, location), FORMS);
    }
    try {
      if (!(url.openConnection() instanceof JarURLConnection entry)) {
        return reader.apply(Path.of(ResourceUtils.toURI(url)));
      }
      // In an executable jar this is a nested: path, for which Boot's loader has a file system.
      Path jar = Path.of(ResourceUtils.toURI(entry.getJarFileURL()));
      try (FileSystem contents = FileSystems.newFileSystem(jar)) {
        return reader.apply(contents.getPath(entry.getEntryName()));
      }
    } catch (IOException | URISyntaxException | FileSystemNotFoundException e) {
      throw new SetupException(
          "%s names %s, which cannot be read from %s: %s".formatted(property, location, url, e),
          "Put it in the file system, and give its path.",
          e);
    }
  }
}
