package dev.nl2sql.cli.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines as they arrive, in UTF-8 or UTF-16, with or without a byte order mark and with any
 * line ends. A line that cannot be read is reported, and does not affect the next.
 */
public final class Lines {
  /** The most characters in a line. */
  public static final int MAX_LENGTH = 2_000_000;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  /** Stands for undecodable bytes. Unlike the usual replacement character, no text holds it. */
  private static final char UNDECODABLE = 0xFFFF;

  private final Reader reader;
  private int number;
  private boolean afterCarriageReturn;

  /**
   * A line, or the reason why it could not be read.
   *
   * @param number counted from 1, blank lines included
   * @param fault what follows "Line 3" in a sentence, or empty if the line was read
   */
  public record Line(int number, String text, String fault) {
    /** Whether there is nothing to act on or to report. */
    public boolean isBlank() {
      return fault.isEmpty() && text.codePoints().allMatch(Lines::isSpace);
    }
  }

  /** Waits for the first bytes, which tell the encoding. The caller closes the stream. */
  public Lines(InputStream in) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(in, 2);
    byte[] start = bytes.readNBytes(2);
    bytes.unread(start);
    reader =
        new BufferedReader(
            new InputStreamReader(
                bytes,
                encoding(start)
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(UNDECODABLE))));
  }

  private static Charset encoding(byte[] start) {
    if (start.length < 2) {
      return UTF_8;
    }
    int mark = (start[0] & 0xFF) << 8 | (start[1] & 0xFF);
    if (mark == 0xFFFE || start[1] == 0) {
      return UTF_16LE;
    }
    return mark == BYTE_ORDER_MARK || start[0] == 0 ? UTF_16BE : UTF_8;
  }

  /** Returns the next line, or null at the end. */
  public @Nullable Line next() throws IOException {
    int c = reader.read();
    if (c == '\n' && afterCarriageReturn) {
      c = reader.read();
    }
    if (c < 0) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    for (; c >= 0 && c != '\n' && c != '\r'; c = reader.read()) {
      // Files that were joined have a mark at the start of each part.
      if (text.length() <= MAX_LENGTH && (c != BYTE_ORDER_MARK || !text.isEmpty())) {
        text.append((char) c);
      }
    }
    afterCarriageReturn = c == '\r';
    number++;
    if (text.length() > MAX_LENGTH) {
      return new Line(number, "", "is longer than 2,000,000 characters; shorten it.");
    }
    if (text.indexOf(String.valueOf(UNDECODABLE)) >= 0) {
      return new Line(number, "", "is neither UTF-8 nor UTF-16; save the file as UTF-8.");
    }
    return new Line(number, text.toString(), "");
  }

  private static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
