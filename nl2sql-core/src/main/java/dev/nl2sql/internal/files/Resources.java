package dev.nl2sql.internal.files;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets a reader of files and folders read the application's resources, in a jar or not. */
public final class Resources {
  private Resources() {}

  /**
   * Applies a reader, which must be done with the path when it returns. Only file systems are
   * opened, so a URL of the network is refused.
   *
   * @param resource is null where {@code getResource} found nothing
   * @param what names the content in messages, as in "policy"
   */
  public static <T> T read(@Nullable URL resource, String what, Function<Path, T> reader) {
    if (resource == null) {
      throw new ConfigurationException(
          "The %s resource was not found. Class.getResource needs a leading slash for a name at the root, and a jar needs an entry for a folder."
              .formatted(what));
    }
    try {
      // Opening does not connect. In Spring Boot's executable jar, the jar is a nested: path.
      if (resource.getProtocol().equals("jar")
          && resource.openConnection() instanceof JarURLConnection entry) {
        try (FileSystem jar = FileSystems.newFileSystem(path(entry.getJarFileURL(), what))) {
          String name = entry.getEntryName();
          return reader.apply(jar.getPath(name == null ? "/" : name));
        }
      }
      return reader.apply(path(resource, what));
    } catch (IOException | ProviderNotFoundException e) {
      throw new ConfigurationException(
          "The jar with the %s cannot be read: %s".formatted(what, e), e);
    }
  }

  private static Path path(URL url, String what) {
    try {
      // A class path that was made with File.toURL() has its spaces as they are.
      return Path.of(new URI(url.toString().replace(" ", "%20")));
    } catch (URISyntaxException | IllegalArgumentException | FileSystemNotFoundException e) {
      // The URL is not repeated, nor the cause kept, because it may hold a password.
      throw new ConfigurationException(
          "The %s cannot be read from this %s: URL. Give a file, or what getResource returns."
              .formatted(what, url.getProtocol()));
    }
  }
}
