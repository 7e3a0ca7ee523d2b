package dev.nl2sql.assistant.internal.workspace;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.assistant.agent.ToolException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.regex.Pattern;

/** The paths by which a model names the files of a workspace or a skill. */
public final class RelativePaths {
  private static final int MAX_BYTES = 240;
  private static final int MAX_LISTED = 30;
  private static final Pattern ROOTED = Pattern.compile("[/~]|[A-Za-z]:");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private RelativePaths() {}

  /** Returns the one spelling of a path, or refuses one that points outside. */
  public static String normalize(String path) {
    if (path.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      throw new ToolException("The path is longer than " + MAX_BYTES + " bytes.");
    }
    if (UNPRINTABLE.matcher(path).find()) {
      throw new ToolException("The path has a character that cannot be printed.");
    }
    String slashed = path.replace('\\', '/');
    List<String> parts =
        Arrays.stream(slashed.split("/", -1))
            .filter(part -> !part.isEmpty() && !part.equals("."))
            .toList();
    String normal = String.join("/", parts);
    if (slashed.startsWith("/") || ROOTED.matcher(normal).lookingAt() || parts.contains("..")) {
      throw new ToolException(
          "'" + path + "' is outside the workspace. Use a relative path without '..'.");
    }
    if (normal.isBlank()) {
      throw new ToolException("The path is empty. Name a file, such as notes.md.");
    }
    return normal;
  }

  /** Refuses a path that would be both a file and a folder. */
  public static void checkNoClash(String path, NavigableSet<String> files) {
    String inside = files.ceiling(path + "/");
    if (inside != null && inside.startsWith(path + "/")) {
      throw new ToolException("'" + path + "' is a folder.");
    }
    for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      if (files.contains(path.substring(0, end))) {
        throw new ToolException("'" + path.substring(0, end) + "' is a file, not a folder.");
      }
    }
  }

  /** Says that a file is missing, and which ones there are. */
  public static String missing(String path, Collection<String> files) {
    return "There is no file '" + path + "'. Files: " + list(files) + ".";
  }

  /** Returns the first few paths, for a prompt. */
  public static String list(Collection<String> files) {
    if (files.isEmpty()) {
      return "none";
    }
    String first = files.stream().limit(MAX_LISTED).collect(joining(", "));
    return files.size() > MAX_LISTED
        ? first + " and " + (files.size() - MAX_LISTED) + " more"
        : first;
  }
}
