package dev.nl2sql.internal.files;

import dev.nl2sql.ConfigurationException;
import java.nio.file.Path;

/** A line of a file, counted from 1, for messages. */
public record Location(String file, int line) {
  /** Where everything that was declared through the Java API stands. */
  public static final Location CODE = new Location("the application's code", 0);

  /** Returns a line of a file. */
  public static Location of(Path file, int line) {
    return new Location(file.toString(), line);
  }

  /** Returns "file, line 3: cause". */
  public String describe(String cause) {
    return (line == 0 ? "In " : "") + this + ": " + cause;
  }

  /** Returns an exception whose message {@link #describe describes} the cause. */
  public ConfigurationException error(String cause) {
    return new ConfigurationException(describe(cause));
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ", line " + line;
  }
}
