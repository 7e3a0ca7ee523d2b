package dev.nl2sql.feedback;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.json.JsonLines;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What has been read of a feedback file: a header, then a line for each revision. Not thread-safe.
 */
final class Journal {
  /**
   * Starts a line that is erased. Met at the end of a growing file, it says that earlier lines have
   * changed.
   */
  static final char ERASED = '~';

  private static final String FORMAT = "nl2sql-feedback";
  private static final String HEADER =
      "{\"format\":\"" + FORMAT + "\",\"version\":" + EntryJson.VERSION + "}";
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  /** Where a line is, without its line break. */
  record Span(long start, int length) {}

  /** The revision of an entry that holds. */
  private record Held(FeedbackEntry entry, Span span) {}

  private static final class Partition {
    final Map<String, Held> held = new LinkedHashMap<>();
    final List<Span> superseded = new ArrayList<>();
    long lastChange;

    void add(Held next) {
      Held old = held.get(next.entry().id());
      if (old != null && old.entry().revision() > next.entry().revision()) {
        superseded.add(next.span());
        return;
      }
      if (old != null) {
        superseded.add(old.span());
      }
      held.put(next.entry().id(), next);
    }
  }

  private final Path file;
  private final Map<String, Partition> partitions = new HashMap<>();
  private final List<Span> halfErased = new ArrayList<>();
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
    return partition(partition).held.values().stream().map(Held::entry).toList();
  }

  String changeToken(String partition) {
    return String.valueOf(partition(partition).lastChange);
  }

  boolean isNext(FeedbackEntry entry) {
    Held stored = partition(entry.partition()).held.get(entry.id());
    return entry.revision() == (stored == null ? 1 : stored.entry().revision() + 1);
  }

  /** The lines that hold these entries now. */
  List<Span> holding(String partition, Set<String> ids) {
    return partition(partition).held.values().stream()
        .filter(held -> ids.contains(held.entry().id()))
        .map(Held::span)
        .toList();
  }

  /** The lines that count for nothing, but still have their text. */
  List<Span> obsolete(String partition) {
    return Stream.concat(partition(partition).superseded.stream(), halfErased.stream()).toList();
  }

  private Partition partition(String key) {
    return partitions.getOrDefault(key, new Partition());
  }

  void forget() {
    partitions.clear();
    halfErased.clear();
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
    boolean fromStart = end == 0;
    long size = channel.size();
    for (byte[] line = line(in); line.length > 0; line = line(in)) {
      boolean erased = hasHeader && line[0] == ERASED;
      if (erased && !fromStart) {
        forget();
        readOn(channel);
        return;
      }
      Span span = new Span(end, line.length - (isTerminated(line) ? 1 : 0));
      try {
        if (!erased) {
          accept(decode(line), span);
        } else if (!new String(line, 1, line.length - 1, UTF_8).isBlank()) {
          halfErased.add(span);
        }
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
    return JsonLines.next(in, 2 * EntryJson.MAX_LENGTH + 1);
  }

  private static String decode(byte[] line) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line)).toString();
      return (text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text).strip();
    } catch (CharacterCodingException e) {
      throw new FeedbackException(FeedbackException.Kind.UNREADABLE, "It is not UTF-8.", e);
    }
  }

  private void accept(String line, Span span) {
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
    Partition partition = partitions.computeIfAbsent(entry.partition(), unused -> new Partition());
    partition.add(new Held(entry, span));
    partition.lastChange = ++changes;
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
