package dev.nl2sql.cli.chat;

import dev.nl2sql.cli.console.UserFolders;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Messages from a keyboard, with line editing and a history that outlasts the chat. */
final class TypedInput implements ChatInput {
  private final Terminal terminal;
  private final LineReader reader;
  private int number;

  TypedInput(Map<String, String> environment) throws IOException {
    terminal =
        TerminalBuilder.builder()
            .system(true)
            .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
            .dumb(true)
            .graphemeCluster(false)
            .build();
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .terminal(terminal)
            // Exclamation marks and backslashes are the user's text.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
    historyFile(environment).ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
    reader = builder.build();
  }

  @Override
  public Lines.@Nullable Line next() {
    try {
      return new Lines.Line(++number, reader.readLine("nl2sql> "), "");
    } catch (UserInterruptException e) {
      return new Lines.Line(number, "", "");
    } catch (EndOfFileException e) {
      return null;
    }
  }

  @Override
  public void onInterrupt(Runnable action) {
    terminal.handle(Terminal.Signal.INT, signal -> action.run());
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }

  /** A file in a folder that only the user can read, or none if there can be no such folder. */
  private static Optional<Path> historyFile(Map<String, String> environment) {
    Path folder = UserFolders.state(environment);
    try {
      Files.createDirectories(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      return Optional.of(folder.resolve("history"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
