package dev.nl2sql.http.internal;

import java.io.IOException;
import okio.BufferedSource;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Splits a response into server-sent events, without waiting for a byte past the end of one. */
final class EventReader {
  private static final ByteString LINE_ENDS = ByteString.encodeUtf8("\r\n");
  private static final ByteString BYTE_ORDER_MARK = ByteString.encodeUtf8("\uFEFF");

  private final BufferedSource source;
  private long bytesLeft;
  private boolean afterCarriageReturn;

  EventReader(BufferedSource source, long maxBytes) {
    this.source = source;
    this.bytesLeft = maxBytes;
  }

  /**
   * Skips what comes before the content, and tells whether that is events. Some servers ignore the
   * wish for a stream and some mislabel one, so the content type is not asked.
   */
  boolean findsEvents() throws IOException {
    if (source.rangeEquals(0, BYTE_ORDER_MARK)) {
      source.skip(BYTE_ORDER_MARK.size());
    }
    while (source.request(1)) {
      byte first = source.getBuffer().getByte(0);
      if (!Character.isWhitespace((char) first)) {
        return first != '{' && first != '[' && first != '<';
      }
      source.skip(1);
    }
    return true;
  }

  /** Returns null at the end, or once the stream {@linkplain #isTooLong is too long}. */
  @Nullable ServerEvent next() throws IOException {
    String name = "";
    var data = new StringBuilder();
    for (String line = line(); line != null; line = line()) {
      if (line.isEmpty()) {
        if (!data.isEmpty()) {
          break;
        }
        name = "";
      } else if (line.startsWith("data:")) {
        data.append(value(line)).append('\n');
      } else if (line.startsWith("event:")) {
        name = value(line);
      } else if (line.startsWith("error:")) {
        // Not in the standard, but how older builds of llama.cpp report a failure.
        return new ServerEvent("error", value(line));
      } else if (line.startsWith("{")) {
        // A gateway's error, written into a stream that it had already begun.
        return new ServerEvent("", line);
      }
    }
    return data.isEmpty() || isTooLong() ? null : new ServerEvent(name, data.toString().strip());
  }

  boolean isTooLong() {
    return bytesLeft < 0;
  }

  private static String value(String line) {
    return line.substring(line.indexOf(':') + 1).strip();
  }

  private @Nullable String line() throws IOException {
    if (afterCarriageReturn && source.request(1) && source.getBuffer().getByte(0) == '\n') {
      source.skip(1);
    }
    long searched = 0;
    while (searched <= bytesLeft && source.request(searched + 1)) {
      long end = source.getBuffer().indexOfElement(LINE_ENDS, searched);
      if (end >= 0) {
        bytesLeft -= end + 1;
        String line = source.readUtf8(end);
        afterCarriageReturn = source.readByte() == '\r';
        return line;
      }
      searched = source.getBuffer().size();
    }
    bytesLeft -= searched;
    return searched == 0 || isTooLong() ? null : source.readUtf8(searched);
  }
}
