package dev.nl2sql.spring;

import java.io.FileNotFoundException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.springframework.util.ResourceUtils;
import org.springframework.util.StringUtils;

/** Turns a property's location into the path or resource that the library reads. */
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

  /** Finds a {@code classpath:} location. */
  URL resource(String property, String location) {
    String name = location.strip().substring(ResourceUtils.CLASSPATH_URL_PREFIX.length());
    name = StringUtils.trimLeadingCharacter(StringUtils.cleanPath(name), '/');
    URL url = name.isEmpty() ? null : loader.getResource(name);
    if (url == null) {
      throw new SetupException(
          "%s names %s, which is not on the class path.".formatted(property, location), FORMS);
    }
    return url;
  }
}
