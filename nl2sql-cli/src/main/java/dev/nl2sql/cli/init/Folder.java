package dev.nl2sql.cli.init;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.cli.text.Counts;
import dev.nl2sql.knowledge.Knowledge;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The folder being written, in which no file is ever replaced. */
final class Folder {
  private static final int MAX_NAME = 60;
  private static final Pattern PORTABLE =
      Pattern.compile(
          "(?i)(?!(readme|con|prn|aux|nul|com\\d|lpt\\d)(\\.|$))[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*");

  private final Path root;
  private int written;
  private int kept;

  /** Touches nothing yet. */
  Folder(Path root) {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new ConfigurationException(root + " is a file; give a folder to write into.");
    }
    this.root = root;
  }

  /** What the folder's YAML files, and the files beside them, already say. */
  Knowledge knowledge() {
    if (!Files.exists(root)) {
      return Knowledge.empty();
    }
    try (Stream<Path> files = Files.walk(root.toRealPath())) {
      boolean started = files.anyMatch(file -> file.toString().matches("(?is).*\\.ya?ml"));
      return started ? Knowledge.load(root) : Knowledge.empty();
    } catch (IOException | UncheckedIOException e) {
      throw new ConfigurationException(root + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** Writes a file that does not exist yet; only then is its content computed. */
  void create(String relative, Supplier<Optional<String>> content) {
    Path file = root.resolve(relative);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      kept++;
      return;
    }
    try {
      Path parent = requireNonNull(file.toAbsolutePath().getParent());
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Optional<String> text = content.get();
      if (text.isPresent()) {
        Files.write(
            file, text.get().getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE_NEW);
        written++;
      }
    } catch (IOException e) {
      throw new ConfigurationException(file + " cannot be written: " + e, e);
    }
  }

  /**
   * Returns a YAML file's name that is safe everywhere, and the same for this name every time.
   *
   * @param caseMatters whether another name may differ in letter case alone, which some file
   *     systems cannot tell apart
   */
  static String fileName(String name, boolean caseMatters) {
    boolean unique = !caseMatters || name.equals(name.toLowerCase(Locale.ROOT));
    if (unique
        && name.length() <= MAX_NAME
        && PORTABLE.matcher(name).matches()
        && canBeEncoded(name)) {
      return name + ".yaml";
    }
    String safe = name.replaceAll(canBeEncoded(name) ? "[^\\p{L}\\p{N}_]+" : "\\W+", "_");
    int end = safe.offsetByCodePoints(0, Math.min(safe.codePointCount(0, safe.length()), MAX_NAME));
    CRC32 checksum = new CRC32();
    checksum.update(name.getBytes(StandardCharsets.UTF_8));
    return "%s-%08x.yaml".formatted(safe.substring(0, end), checksum.getValue());
  }

  private static boolean canBeEncoded(String name) {
    try {
      return !Path.of(name).toString().isEmpty();
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** What was done, for the user. */
  String summary() {
    String others = kept == 0 ? "" : ", and kept " + kept + " that existed";
    return "Wrote %s in %s%s. Use the folder with --knowledge."
        .formatted(Counts.of(written, "file"), root, others);
  }
}
