package dev.nl2sql.cli.answer;

import static java.util.Objects.requireNonNullElse;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.chart.HtmlPage;
import dev.nl2sql.cli.console.Console;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that saves a reply as a web page. */
public final class HtmlOption {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a self-contained web page with a chart.")
  private @Nullable Path file;

  public boolean isGiven() {
    return file != null;
  }

  /** Refuses, before any work is done, a path that cannot or should not take the page. */
  public void check() {
    if (file != null) {
      check(file, "--html");
    }
  }

  /** Checks a path that was given to the option or command {@code taker}. */
  public static void check(Path file, String taker) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new ConfigurationException(
          file + " is a folder; give " + taker + " the name of a file.");
    }
    if (!Files.isDirectory(folder)) {
      throw new ConfigurationException(
          "There is no folder " + folder + " for " + taker + "; create it first.");
    }
    // A slip such as --html shop.db must not cost the database.
    if (Files.exists(file) && !file.toString().matches("(?is).*\\.html?")) {
      throw new ConfigurationException(
          file + " exists and is not a web page; give " + taker + " a name that ends in .html.");
    }
  }

  /** Saves the page if the option is given. */
  public void write(HtmlPage page, Console console) {
    if (file != null) {
      write(page, file);
      console.tell("Wrote " + file);
    }
  }

  public static void write(HtmlPage page, Path file) {
    try {
      page.writeTo(file);
    } catch (IOException e) {
      String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
      throw new ConfigurationException(
          file
              + " cannot be written ("
              + requireNonNullElse(reason, "check its folder's permissions")
              + ").",
          e);
    }
  }
}
