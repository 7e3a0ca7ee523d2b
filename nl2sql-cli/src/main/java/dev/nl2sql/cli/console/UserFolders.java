package dev.nl2sql.cli.console;

import java.nio.file.Path;
import java.util.Map;

/** Where the command line keeps files between runs, by the XDG conventions. */
public final class UserFolders {
  private UserFolders() {}

  public static Path cache(Map<String, String> environment) {
    return folder(environment, "XDG_CACHE_HOME", ".cache");
  }

  public static Path state(Map<String, String> environment) {
    return folder(environment, "XDG_STATE_HOME", ".local/state");
  }

  private static Path folder(Map<String, String> environment, String variable, String inHome) {
    String named = environment.getOrDefault(variable, "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return (named.isBlank() ? Path.of(home, inHome) : Path.of(named)).resolve("nl2sql");
  }
}
