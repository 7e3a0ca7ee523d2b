package dev.nl2sql.internal.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Optional;

/** Tells a text's encoding from its bytes. */
final class Encodings {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  private Encodings() {}

  static String decode(byte[] bytes) {
    return wide(bytes).map(charset -> new String(bytes, charset)).orElseGet(() -> narrow(bytes));
  }

  private static Optional<Charset> wide(byte[] bytes) {
    if (startsWith(bytes, 0xFF, 0xFE, 0, 0)) {
      return Optional.of(Charset.forName("UTF-32LE"));
    }
    if (startsWith(bytes, 0, 0, 0xFE, 0xFF)) {
      return Optional.of(Charset.forName("UTF-32BE"));
    }
    // With no mark, Latin letters and line ends leave zeros on one side only.
    int[] zeros = new int[2];
    int sample = Math.min(bytes.length, 4096);
    for (int i = 0; i < sample; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    if (startsWith(bytes, 0xFF, 0xFE)) {
      return Optional.of(UTF_16LE);
    }
    if (startsWith(bytes, 0xFE, 0xFF) || zeros[0] > zeros[1] * 8 + sample / 20) {
      return Optional.of(UTF_16BE);
    }
    return zeros[1] > zeros[0] * 8 + sample / 20 ? Optional.of(UTF_16LE) : Optional.empty();
  }

  private static String narrow(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    CharsetDecoder decoder = UTF_8.newDecoder();
    int strays = 0;
    while (decoder.decode(in, out, true).isError()) {
      out.put(new String(new byte[] {in.get()}, WINDOWS_1252));
      strays++;
    }
    String utf8 = out.flip().toString();
    long sequences = utf8.chars().filter(c -> c > 0x7F).count() - strays;
    // UTF-8 that an older editor has touched keeps both its own characters and the stray ones.
    if (strays == 0 || sequences > 2L * strays || startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
      return utf8;
    }
    if (looksChinese(bytes) && Charset.isSupported("GB18030")) {
      return new String(bytes, Charset.forName("GB18030"));
    }
    return sequences >= strays ? utf8 : new String(bytes, WINDOWS_1252);
  }

  /**
   * Common Chinese characters are pairs of high bytes that follow each other or stand apart from
   * Latin letters. Accented letters come singly, or as one pair inside a word.
   */
  private static boolean looksChinese(byte[] bytes) {
    int chinese = 0;
    int latin = 0;
    for (int i = 0; i < bytes.length; i += bytes[i] < 0 ? 2 : 1) {
      if (bytes[i] >= 0) {
        continue;
      }
      if (i + 1 == bytes.length || (bytes[i + 1] >= 0 && bytes[i + 1] < '0')) {
        return false;
      }
      boolean inWord = isLetter(bytes, i - 1) || isLetter(bytes, i + 2);
      boolean inRun = (i > 0 && bytes[i - 1] < 0) || (i + 2 < bytes.length && bytes[i + 2] < 0);
      if (bytes[i + 1] < 0 && (inRun || !inWord)) {
        chinese++;
      } else {
        latin++;
      }
    }
    return chinese > latin;
  }

  private static boolean isLetter(byte[] bytes, int i) {
    return i >= 0 && i < bytes.length && bytes[i] > 0 && Character.isLetter(bytes[i]);
  }

  private static boolean startsWith(byte[] bytes, int... mark) {
    for (int i = 0; i < mark.length; i++) {
      if (i >= bytes.length || (bytes[i] & 0xFF) != mark[i]) {
        return false;
      }
    }
    return true;
  }
}
