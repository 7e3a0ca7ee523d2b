package dev.nl2sql.cli.sample;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sample shop, generated once a day. Safe for several processes that share the folder. */
public final class SampleDatabase {
  /** Part of the file's name: raise it whenever the generated rows change. */
  private static final int VERSION = 2;

  private static final long SEED = 1;
  private static final Pattern NAME = Pattern.compile("shop-v\\d+-(\\d{4}-\\d\\d-\\d\\d)\\..+");

  private final Path folder;

  /** Keeps the sample in a folder, which is created when it is needed. */
  public SampleDatabase(Path folder) {
    this.folder = folder;
  }

  /**
   * Returns the SQLite file whose sales end on {@code end}.
   *
   * @param beforeGenerating runs if the file has to be made, which takes a second or two
   * @throws ConfigurationException if the folder cannot be written
   */
  public Path endingOn(LocalDate end, Runnable beforeGenerating) {
    String name = "shop-v" + VERSION + "-" + end + ".";
    Path file = folder.resolve(name + "sqlite");
    if (Files.isRegularFile(file)) {
      return file;
    }
    try {
      Files.createDirectories(folder);
      Path unfinished = Files.createTempFile(folder, name, ".tmp");
      try {
        beforeGenerating.run();
        write(unfinished, SEED, end, Incident.plantedBefore(end));
        Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(unfinished);
      }
      // Yesterday's stays, for a chat that began before midnight.
      removeThoseBefore(end.minusDays(1));
      return file;
    } catch (IOException | SQLException e) {
      throw new ConfigurationException(
          "The sample database cannot be written to "
              + folder
              + "; set XDG_CACHE_HOME to a folder that you can write, or name a database with --db.",
          e);
    }
  }

  /** Fills a new file with another such shop, as for a benchmark. */
  public static void write(Path file, long seed, LocalDate end, List<Incident> incidents)
      throws IOException, SQLException {
    ShopGenerator.write(file, seed, end, new Demand(), incidents);
  }

  private void removeThoseBefore(LocalDate day) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        if (name.matches() && name.group(1).compareTo(day.toString()) < 0) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
