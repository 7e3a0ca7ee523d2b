package dev.nl2sql.cli.session;

import dev.nl2sql.cli.console.Format;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that opens a session and prints what it finds. */
public final class SharedOptions extends SessionOptions {
  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), json or csv.")
  private @Nullable Format format;

  public SharedOptions() {}

  public SharedOptions(int defaultMaxRows) {
    super(defaultMaxRows);
  }

  public Format format(Format byDefault) {
    return format == null ? byDefault : format;
  }
}
