package dev.nl2sql.feedback;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.json.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What has been read of a feedback file: a header, then a line for each revision. Not thread-safe.
 */
final class Journal {
  private static final String FORMAT = "nl2sql-feedback";
  private static final String HEADER =
      "{\"format\":\"" + FORMAT + "\",\"version\":" + EntryJson.VERSION + "}";
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  private final Path file;
  private final Map<String, Map<String, FeedbackEntry>> partitions = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();
  private long changes;
  private long end;
  private long lineBreaks;
  private boolean hasHeader;

  /** The last line that was read, by which to notice that the file was rewritten. */
  private byte[] last = new byte[0];

  Journal(Path file) {
    this.file = file;
  }

  /** Where the whole records end. */
  long end() {
    return end;
  }

  /** What must be written before the next record. */
  String lead() {
    return (last.length == 0 || isTerminated(last) ? "" : "\n") + (hasHeader ? "" : HEADER + "\n");
  }

  List<FeedbackEntry> entries(String partition) {
    return List.copyOf(partitions.getOrDefault(partition, Map.of()).values());
  }

  String version(String partition) {
    return String.valueOf(versions.getOrDefault(partition, 0L));
  }

  boolean isNext(FeedbackEntry entry) {
    FeedbackEntry stored = partitions.getOrDefault(entry.partition(), Map.of()).get(entry.id());
    return entry.revision() == (stored == null ? 1 : stored.revision() + 1);
  }

  void forget() {
    partitions.clear();
    versions.clear();
    end = 0;
    lineBreaks = 0;
    hasHeader = false;
    last = new byte[0];
  }

  /** Reads what was added since the last call, up to a torn record at the very end. */
  void readOn(FileChannel channel) throws IOException {
    InputStream in = from(channel, end - last.length);
    if (!Arrays.equals(in.readNBytes(last.length), last)) {
      forget();
      in = from(channel, 0);
    }
    long size = channel.size();
    for (byte[] line = line(in); line.length > 0; line = line(in)) {
      try {
        accept(decode(line));
      } catch (FeedbackException e) {
        if (end + line.length == size && isTorn(line)) {
          return;
        }
        throw new FeedbackException(
            e.kind(),
            "Line "
                + (lineBreaks + 1)
                + " of the feedback file "
                + file
                + " cannot be read. "
                + e.getMessage(),
            e);
      }
      end += line.length;
      lineBreaks += isTerminated(line) ? 1 : 0;
      last = line;
    }
  }

  /** The stream is not closed, because the channel holds the lock. */
  private static InputStream from(FileChannel channel, long position) throws IOException {
    return new BufferedInputStream(Channels.newInputStream(channel.position(position)));
  }

  private static byte[] line(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = in.read(); b >= 0; b = in.read()) {
      line.write(b);
      if (b == '\n' || line.size() > 2 * EntryJson.MAX_LENGTH) {
        break;
      }
    }
    return line.toByteArray();
  }

  private static String decode(byte[] line) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line)).toString();
      return (text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text).strip();
    } catch (CharacterCodingException e) {
      throw new FeedbackException(FeedbackException.Kind.UNREADABLE, "It is not UTF-8.", e);
    }
  }

  private void accept(String line) {
    if (line.isEmpty()) {
      return;
    }
    if (!hasHeader) {
      EntryJson.requireKnownVersion(
          json(line)
              .filter(header -> header.path("format").asText().equals(FORMAT))
              .orElseThrow(
                  () ->
                      new FeedbackException(
                          FeedbackException.Kind.UNREADABLE,
                          "This is not a feedback file, which is UTF-8 and begins with "
                              + HEADER
                              + ".")));
      hasHeader = true;
      return;
    }
    FeedbackEntry entry = FeedbackEntry.fromJson(line);
    String partition = entry.partition();
    partitions
        .computeIfAbsent(partition, unused -> new LinkedHashMap<>())
        .merge(entry.id(), entry, (old, next) -> next.revision() >= old.revision() ? next : old);
    versions.put(partition, ++changes);
  }

  /**
   * A killed process leaves the start of a line, and a power cut may leave zeros in one. Anything
   * else, such as another program's file or a newer release's record, must never be cut off.
   */
  private boolean isTorn(byte[] line) {
    String text = new String(line, UTF_8);
    if (!hasHeader) {
      return HEADER.startsWith(text.replaceFirst("\\x00++\\z", ""));
    }
    return (!isTerminated(line) || text.indexOf(0) >= 0)
        && json(text).filter(JsonNode::isObject).isEmpty();
  }

  private static boolean isTerminated(byte[] line) {
    return line[line.length - 1] == '\n';
  }

  private static Optional<JsonNode> json(String text) {
    try {
      return Optional.of(Json.mapper().readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
