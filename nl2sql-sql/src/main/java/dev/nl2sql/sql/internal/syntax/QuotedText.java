package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Violation;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decodes the forms of quoted text. Each method takes the offset of the opening quote. */
final class QuotedText {
  /** Decoded text, and the offset after its closing quote. */
  record Content(String text, int end) {}

  /** Appends what follows a backslash and returns the offset after the escape. */
  private interface Escapes {
    int decode(int offset, StringBuilder text);
  }

  private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_][A-Za-z_0-9]*)?\\$");
  private static final Pattern NUMERIC_ESCAPE =
      Pattern.compile("([0-7]{1,3})|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5})");

  private final String source;

  QuotedText(String source) {
    this.source = source;
  }

  /** Reads text in which only a doubled quote is special. */
  Content doubled(int start) {
    return read(start, null);
  }

  Content withMySqlEscapes(int start) {
    return read(
        start,
        (offset, text) -> {
          char c = source.charAt(offset);
          int known = "0bnrtZ".indexOf(c);
          // These two keep their backslash, for LIKE.
          text.append(c == '%' || c == '_' ? "\\" : "")
              .append(known < 0 ? c : "\0\b\n\r\t\032".charAt(known));
          return offset + 1;
        });
  }

  Content withCEscapes(int start) {
    return read(
        start,
        (offset, text) -> {
          Matcher number = NUMERIC_ESCAPE.matcher(source).region(offset, source.length());
          if (!number.lookingAt()) {
            int known = "bfnrt".indexOf(source.charAt(offset));
            text.append(known < 0 ? source.charAt(offset) : "\b\f\n\r\t".charAt(known));
            return offset + 1;
          }
          boolean octal = number.group(1) != null;
          int code = Integer.parseInt(number.group().substring(octal ? 0 : 1), octal ? 8 : 16);
          if (code > 0x7F && (octal || number.group(2) != null)) {
            throw new Refusal(
                Violation.Kind.UNSUPPORTED_SQL,
                "Write the character itself, not its bytes.",
                offset);
          }
          text.appendCodePoint(code);
          return number.end();
        });
  }

  Content dollars(int start) {
    Matcher tag = DOLLAR_TAG.matcher(source).region(start, source.length());
    if (!tag.lookingAt()) {
      throw new Refusal(
          Violation.Kind.UNSUPPORTED_SQL,
          "Parameters are not supported; write the value itself.",
          start);
    }
    return until(start, tag.group().length(), tag.group());
  }

  Content until(int start, int openingLength, String closing) {
    int end = source.indexOf(closing, start + openingLength);
    if (end < 0) {
      throw unclosed(start);
    }
    return new Content(source.substring(start + openingLength, end), end + closing.length());
  }

  private Content read(int start, @Nullable Escapes escapes) {
    char quote = source.charAt(start);
    StringBuilder text = new StringBuilder();
    int offset = start + 1;
    while (offset < source.length()) {
      char c = source.charAt(offset++);
      boolean more = offset < source.length();
      if (c == '\\' && escapes != null && more) {
        offset = escapes.decode(offset, text);
      } else if (c != quote) {
        text.append(c);
      } else if (more && source.charAt(offset) == quote) {
        text.append(source.charAt(offset++));
      } else {
        return new Content(text.toString(), offset);
      }
    }
    throw unclosed(start);
  }

  private static Refusal unclosed(int start) {
    return new Refusal(Violation.Kind.SYNTAX_ERROR, "This quote is never closed.", start);
  }
}
