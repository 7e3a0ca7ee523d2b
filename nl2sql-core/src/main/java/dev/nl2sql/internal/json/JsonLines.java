package dev.nl2sql.internal.json;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads files that grow by a line at a time, and whose last line a crash may have torn. */
public final class JsonLines {
  private JsonLines() {}

  /** Returns a line with its line feed, or else all there is, up to {@code maxBytes}. */
  public static byte[] next(InputStream in, int maxBytes) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      line.write(next);
      if (next == '\n' || line.size() == maxBytes) {
        break;
      }
    }
    return line.toByteArray();
  }
}
