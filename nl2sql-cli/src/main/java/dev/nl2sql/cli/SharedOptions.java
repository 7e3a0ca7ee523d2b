package dev.nl2sql.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that opens a session and prints what it finds. */
final class SharedOptions extends SessionOptions {
  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), json or csv.")
  private @Nullable Format format;

  SharedOptions() {}

  SharedOptions(int defaultMaxRows) {
    super(defaultMaxRows);
  }

  Format format(Format byDefault) {
    return format == null ? byDefault : format;
  }
}
