package dev.nl2sql.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.json.JsonLines;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A file of JSON Lines that is only added to, so that a killed process loses at most the line that
 * it was writing. The first line names the format and its version.
 */
public final class Journal implements AutoCloseable {
  private static final int VERSION = 1;
  private static final int MAX_LINE_BYTES = 64 << 20;

  private final Path file;
  private final String format;
  private final FileChannel channel;
  private final List<JsonNode> earlier = new ArrayList<>();

  private Journal(Path file, String format, FileChannel channel) {
    this.file = file;
    this.format = format;
    this.channel = channel;
  }

  /** Returns a journal's whole lines, of which there is at least the header. */
  static List<JsonNode> read(Path file, String format) {
    List<JsonNode> lines = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file)) {
      scan(file, format, in, lines);
    } catch (IOException e) {
      throw failure(file, "read", e);
    }
    if (lines.isEmpty()) {
      throw foreign(file, format);
    }
    return lines;
  }

  /** Opens a journal for this process alone. One that has lines must be meant to go on. */
  static Journal open(Path file, String format, boolean resume) {
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent(), "a file"));
      Journal journal =
          new Journal(
              file,
              format,
              FileChannel.open(
                  file,
                  StandardOpenOption.CREATE,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE));
      try {
        journal.take(resume);
        return journal;
      } catch (IOException | RuntimeException e) {
        journal.close();
        throw e;
      }
    } catch (IOException e) {
      throw failure(file, "written", e);
    }
  }

  /** The lines that it had when it was opened. */
  List<JsonNode> earlier() {
    return earlier;
  }

  /** Writes the header if the journal is new. */
  void begin(ObjectNode header) {
    if (earlier.isEmpty()) {
      ObjectNode line =
          Json.mapper().createObjectNode().put("format", format).put("version", VERSION);
      append(line.setAll(header));
    }
  }

  synchronized void append(JsonNode line) {
    try {
      for (ByteBuffer bytes = UTF_8.encode(line + "\n"); bytes.hasRemaining(); ) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      throw failure(file, "written", e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(file, "written", e);
    }
  }

  /** Explains a field that is missing or malformed. */
  static <T> T interpret(Path file, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new ConfigurationException(file + ": the file is damaged: " + e.getMessage(), e);
    }
  }

  private void take(boolean resume) throws IOException {
    if (!lock()) {
      throw new ConfigurationException(file + ": another run is writing to it.");
    }
    if (channel.size() > 0 && !resume) {
      throw new ConfigurationException(
          file + ": the file exists. Resume it, delete it, or name another.");
    }
    long whole = scan(file, format, Channels.newInputStream(channel), earlier);
    if (earlier.isEmpty() && channel.size() > 0) {
      throw foreign(file, format);
    }
    channel.truncate(whole).position(whole);
    if (whole > 0 && !endsWithLineEnd(whole)) {
      channel.write(UTF_8.encode("\n"));
    }
  }

  private boolean endsWithLineEnd(long size) throws IOException {
    ByteBuffer last = ByteBuffer.allocate(1);
    return channel.read(last, size - 1) == 1 && last.get(0) == '\n';
  }

  private boolean lock() throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /** Adds the whole lines to {@code lines}, and returns how many bytes they take. */
  private static long scan(Path file, String format, InputStream source, List<JsonNode> lines)
      throws IOException {
    InputStream in = new BufferedInputStream(source);
    long whole = 0;
    int number = 0;
    for (byte[] bytes = JsonLines.next(in, MAX_LINE_BYTES);
        bytes.length > 0;
        bytes = JsonLines.next(in, MAX_LINE_BYTES)) {
      number++;
      try {
        JsonNode line = Json.mapper().readTree(bytes);
        if (lines.isEmpty()) {
          checkHeader(file, format, line);
        }
        if (!line.isMissingNode()) {
          lines.add(line);
        }
        whole += bytes.length;
      } catch (JsonProcessingException e) {
        if (lines.isEmpty()) {
          throw foreign(file, format);
        }
        boolean torn = bytes[bytes.length - 1] != '\n' && bytes.length < MAX_LINE_BYTES;
        if (!torn) {
          throw Location.of(file, number).error("the line is damaged. Delete it to go on.");
        }
      }
    }
    return whole;
  }

  private static void checkHeader(Path file, String format, JsonNode header) {
    if (!header.path("format").asText().equals(format)) {
      throw foreign(file, format);
    }
    if (header.path("version").asInt() != VERSION) {
      throw new ConfigurationException(
          file
              + ": its version is "
              + header.path("version")
              + ", and this release reads "
              + VERSION
              + (header.path("version").asInt() > VERSION ? "; upgrade nl2sql." : "."));
    }
  }

  private static ConfigurationException foreign(Path file, String format) {
    return new ConfigurationException(file + ": this is not an " + format + ".");
  }

  private static ConfigurationException failure(Path file, String how, IOException e) {
    String cause =
        e instanceof NoSuchFileException
            ? "there is no such file."
            : e instanceof AccessDeniedException ? "permission is denied." : e.getMessage();
    return new ConfigurationException(file + ": it cannot be " + how + ": " + cause, e);
  }
}
