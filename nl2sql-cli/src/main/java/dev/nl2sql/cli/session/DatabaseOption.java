package dev.nl2sql.cli.session;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.UserFolders;
import dev.nl2sql.cli.sample.SampleDatabase;
import dev.nl2sql.cli.sample.SampleKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --db} option, for every command that reads a database. */
public final class DatabaseOption {
  private static final Pattern OTHER_URL = Pattern.compile("[A-Za-z][\\w+.-]+://");

  @Option(
      names = "--db",
      paramLabel = "URL",
      description = "A JDBC URL or a SQLite file. Default: the sample shop database.")
  private @Nullable String db;

  private @Nullable String sampleUrl;

  boolean isGiven() {
    return db != null;
  }

  /** The JDBC URL of the named database, or of the sample, which is generated if it is missing. */
  public String url(Console console) {
    if (db != null) {
      return toUrl(db);
    }
    Path sample =
        new SampleDatabase(UserFolders.cache(console.environment()))
            .endingOn(
                LocalDate.now(console.clock()),
                () -> console.tell("Generating today's sample database..."));
    sampleUrl = toUrl(sample.toString());
    return sampleUrl;
  }

  /** The knowledge that comes with a database, as it does with the sample. */
  Optional<Knowledge> knowledgeOf(String url, Console console) {
    return url.equals(sampleUrl)
        ? Optional.of(SampleKnowledge.in(UserFolders.cache(console.environment())))
        : Optional.empty();
  }

  /** Accepts a JDBC URL or the path of an existing SQLite file. */
  public static String toUrl(String db) {
    if (db.regionMatches(true, 0, "jdbc:", 0, 5)) {
      return db;
    }
    if (db.isBlank()) {
      throw new ConfigurationException("The database is blank; give a JDBC URL or a SQLite file.");
    }
    if (OTHER_URL.matcher(db).lookingAt()) {
      // The URL is not repeated, because it may hold a password.
      throw new ConfigurationException(
          "The database URL is not a JDBC URL; write it as"
              + " jdbc:postgresql://HOST:5432/NAME?user=USER&password=PASSWORD.");
    }
    Path file;
    try {
      file = Path.of(db).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new ConfigurationException("The database is neither a JDBC URL nor a valid path.", e);
    }
    if (!Files.isRegularFile(file)) {
      throw new ConfigurationException(
          (Files.isDirectory(file) ? file + " is a folder" : "The file " + file + " does not exist")
              + "; give the path of a SQLite file, or a JDBC URL.");
    }
    // The driver would take what follows a question mark for settings.
    return "jdbc:sqlite:" + (file.toString().contains("?") ? file.toUri() : file);
  }
}
