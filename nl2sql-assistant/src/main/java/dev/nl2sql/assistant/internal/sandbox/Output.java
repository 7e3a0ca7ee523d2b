package dev.nl2sql.assistant.internal.sandbox;

import dev.nl2sql.internal.text.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;

/** Keeps the start and the end of what a script prints: errors come last. */
final class Output {
  /** A script that prints this much more than is kept is ended. */
  private static final int FLOOD = 8 << 20;

  private final int limit;
  private volatile boolean flooded;

  Output(int limit) {
    this.limit = limit;
  }

  boolean isFlooded() {
    return flooded;
  }

  String read(InputStream stream) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (InputStream in = stream) {
      byte[] buffer = new byte[8_192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.write(buffer, 0, count);
        if (bytes.size() - FLOOD > limit) {
          flooded = true;
          break;
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Output.class).debug("The sandbox ended early", e);
    }
    byte[] all = bytes.toByteArray();
    if (all.length <= limit) {
      return printable(all, 0, all.length);
    }
    // Whole lines or words only, since masking would not recognise half of a sensitive value.
    String head = printable(all, 0, limit / 2);
    String tail = printable(all, all.length - limit / 2, limit / 2);
    int firstBreak = tail.indexOf('\n');
    return Texts.clipWhole(head, Math.max(1, head.length() - 1))
        + "\n[Output was cut. Print less, or write it to a file.]\n"
        + (firstBreak < 0 || flooded ? "" : tail.substring(firstBreak + 1));
  }

  private static String printable(byte[] bytes, int start, int length) {
    return new String(bytes, start, length, StandardCharsets.UTF_8)
        .replaceAll("[\\p{Cc}&&[^\n\t]]", "");
  }
}
