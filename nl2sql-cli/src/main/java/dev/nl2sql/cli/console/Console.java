package dev.nl2sql.cli.console;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nl2sql.cli.text.Printable;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** All that a command takes from its process, so that tests can run commands in theirs. */
public record Console(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Set<Stream> terminals,
    Map<String, String> environment,
    Clock clock) {

  public enum Stream {
    IN,
    OUT,
    ERR
  }

  public static Console system() {
    // Java cannot tell for each stream whether it is a terminal; the launcher can.
    String named = System.getProperty("nl2sql.terminals", "");
    Set<Stream> terminals = EnumSet.allOf(Stream.class);
    terminals.removeIf(stream -> !named.contains(stream.name()));
    return new Console(
        System.in,
        writer(FileDescriptor.out, terminals.contains(Stream.OUT)),
        writer(FileDescriptor.err, terminals.contains(Stream.ERR)),
        terminals,
        System.getenv(),
        Clock.system(ZoneId.systemDefault()));
  }

  /** Files and pipes get UTF-8; a terminal gets its own encoding, unless that is only ASCII. */
  private static PrintWriter writer(FileDescriptor descriptor, boolean terminal) {
    String name = System.getProperty("native.encoding", UTF_8.name());
    Charset local = terminal && Charset.isSupported(name) ? Charset.forName(name) : UTF_8;
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(
                new FileOutputStream(descriptor), local.equals(US_ASCII) ? UTF_8 : local)));
  }

  public boolean isTerminal(Stream stream) {
    return terminals.contains(stream);
  }

  /** Writes one line of JSON to standard output, at once. */
  public void printJson(String json) {
    out.print(Printable.json(json));
    out.print('\n');
    out.flush();
  }

  /** Tells the user something on standard error. The text may come from data or from a model. */
  public void tell(String text) {
    out.flush();
    err.println(Printable.lines(text));
    err.flush();
  }
}
