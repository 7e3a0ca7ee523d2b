package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Splits text into tokens by one dialect's rules, dropping comments. */
final class Lexer {
  // Longest first, so that the first match is the one that engines take.
  private static final List<String> SYMBOLS =
      List.of(
          "<=>", "->>", "<=", ">=", "<>", "!=", "==", "||", "&&", "<<", ">>", "->", "::", ":=",
          "=>");
  private static final List<String> EXTENDED_SYMBOLS =
      List.of(
          "!~~*", "!~~", "!~*", "~~*", "#>>", "<->", "-|-", "#-", "?|", "?&", "@?", "!~", "~*",
          "~~", "#>", "@>", "<@", "@@", "^@", "//", "**");
  private static final String SINGLE_SYMBOLS = "()[]{},.:+-*/%<>=!~^&|#@?";

  private final String source;
  private final Dialect dialect;
  private final boolean parameters;
  private final QuotedText quoted;
  private final List<Token> tokens = new ArrayList<>();
  private int position;
  private boolean spaced;

  private Lexer(String source, Dialect dialect, boolean parameters) {
    this.source = source;
    this.dialect = dialect;
    this.parameters = parameters;
    this.quoted = new QuotedText(source);
  }

  /** Returns the tokens and a final END. With {@code parameters}, {@code :name} is a token. */
  static List<Token> read(String source, Dialect dialect, boolean parameters) {
    Lexer lexer = new Lexer(source, dialect, parameters);
    lexer.requireWellFormedText();
    boolean ended = false;
    while (lexer.position < source.length()) {
      if (lexer.skipBlank()) {
        lexer.spaced = true;
      } else if (lexer.at(lexer.position) == ';') {
        ended = true;
        lexer.position++;
      } else if (ended) {
        throw new Refusal(
            Violation.Kind.MULTIPLE_STATEMENTS,
            "Only one statement may run; write a single SELECT with nothing after it.",
            lexer.position);
      } else {
        lexer.token();
      }
    }
    lexer.add(Token.Kind.END, "", "", source.length());
    return lexer.tokens;
  }

  /** Engines stop reading at a NUL, and drivers encode half a surrogate pair as a question mark. */
  private void requireWellFormedText() {
    for (int i = 0; i < source.length(); ) {
      int c = source.codePointAt(i);
      if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
        throw new Refusal(
            Violation.Kind.SYNTAX_ERROR, String.format("Remove the character U+%04X.", c), i);
      }
      i += Character.charCount(c);
    }
  }

  private boolean skipBlank() {
    char c = at(position);
    if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
      position++;
    } else if (startsLineComment(c)) {
      while (position < source.length() && at(position) != '\n' && at(position) != '\r') {
        position++;
      }
    } else if (c == '/' && at(position + 1) == '*') {
      skipBlockComment();
    } else {
      return false;
    }
    return true;
  }

  private boolean startsLineComment(char c) {
    return switch (c) {
      case '-' ->
          at(position + 1) == '-'
              && (!dialect.has(SqlFeature.HASH_COMMENTS) || at(position + 2) <= ' ');
      case '#' -> dialect.has(SqlFeature.HASH_COMMENTS);
      case '/' -> at(position + 1) == '/' && dialect.has(SqlFeature.SLASH_COMMENTS);
      default -> false;
    };
  }

  private void skipBlockComment() {
    if (source.startsWith("/*!", position) || source.startsWith("/*M!", position)) {
      throw new Refusal(
          Violation.Kind.UNSUPPORTED_SQL,
          "Comments that an engine may execute are not allowed.",
          position);
    }
    int end = position + 2;
    for (int depth = 1; depth > 0; ) {
      if (end >= source.length()) {
        throw error("This comment is never closed.");
      } else if (source.startsWith("*/", end)) {
        depth--;
        end += 2;
      } else if (source.startsWith("/*", end) && dialect.has(SqlFeature.NESTED_COMMENTS)) {
        depth++;
        end += 2;
      } else {
        end++;
      }
    }
    position = end;
  }

  private void token() {
    char c = at(position);
    char next = at(position + 1);
    if (c == '\'' || (c == '"' && dialect.has(SqlFeature.DOUBLE_QUOTED_STRINGS))) {
      string("", plainString(position));
    } else if (c == '"' || (c == '`' && dialect.has(SqlFeature.BACKTICK_NAMES))) {
      QuotedText.Content name = quoted.doubled(position);
      name(source.substring(position, name.end()), name);
    } else if (c == '[' && dialect.has(SqlFeature.BRACKET_NAMES)) {
      QuotedText.Content name = quoted.until(position, 1, "]");
      name("`" + name.text().replace("`", "``") + "`", name);
    } else if (c == '$' && dialect.has(SqlFeature.DOLLAR_QUOTED_STRINGS)) {
      string("", quoted.dollars(position));
    } else if (isDigit(c) || (c == '.' && isDigit(next))) {
      number();
    } else if (next == '\'' && (c == 'e' || c == 'E') && dialect.has(SqlFeature.ESCAPE_STRINGS)) {
      string("", quoted.withCEscapes(position + 1));
    } else if (next == '\'' && (c == 'n' || c == 'N')) {
      string(dialect.has(SqlFeature.NATIONAL_STRINGS) ? "N" : "", plainString(position + 1));
    } else if (next == '\'' && "xXbB".indexOf(c) >= 0) {
      binary();
    } else if (startsWord(source.codePointAt(position))) {
      int end = endOfWord(position);
      String word = source.substring(position, end);
      add(Token.Kind.WORD, word, Names.upper(word), end);
    } else if (c == ':' && parameters && startsWord(next)) {
      int end = endOfWord(position + 1);
      add(
          Token.Kind.PARAMETER,
          source.substring(position, end),
          source.substring(position + 1, end),
          end);
    } else {
      String symbol = symbol(c);
      add(Token.Kind.SYMBOL, symbol, symbol, position + symbol.length());
    }
  }

  private QuotedText.Content plainString(int start) {
    return dialect.has(SqlFeature.BACKSLASH_ESCAPES)
        ? quoted.withMySqlEscapes(start)
        : quoted.doubled(start);
  }

  private void string(String prefix, QuotedText.Content content) {
    try {
      add(
          Token.Kind.STRING,
          prefix + dialect.literal(content.text()),
          content.text(),
          content.end());
    } catch (IllegalArgumentException e) {
      throw new Refusal(Violation.Kind.UNSUPPORTED_SQL, e.getMessage() + ".", position);
    }
  }

  private void name(String text, QuotedText.Content name) {
    if (name.text().isEmpty() && !dialect.has(SqlFeature.DOUBLE_QUOTED_FALLBACK)) {
      throw error("A name cannot be empty; write empty text as ''.");
    }
    if (name.text().indexOf('\\') >= 0
        && !dialect.has(SqlFeature.PLAIN_BACKSLASH)
        && !dialect.has(SqlFeature.CONFIGURABLE_BACKSLASH)) {
      throw new Refusal(
          Violation.Kind.UNSUPPORTED_SQL, "A name with a backslash is not supported.", position);
    }
    add(Token.Kind.QUOTED_NAME, text, name.text(), name.end());
  }

  private void binary() {
    QuotedText.Content digits = quoted.doubled(position + 1);
    if (!digits.text().chars().allMatch(HexFormat::isHexDigit)) {
      throw error("A binary literal may hold only digits.");
    }
    String text = source.substring(position, digits.end());
    add(Token.Kind.BINARY, text, text, digits.end());
  }

  private void number() {
    int end = endOfDigits(position);
    boolean hex = source.startsWith("0x", position) && HexFormat.isHexDigit(at(position + 2));
    if (hex) {
      end = position + 2;
      while (HexFormat.isHexDigit(at(end))) {
        end++;
      }
    } else {
      end = at(end) == '.' ? endOfDigits(end + 1) : end;
      int exponent = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      end =
          (at(end) == 'e' || at(end) == 'E') && isDigit(at(exponent)) ? endOfDigits(exponent) : end;
    }
    if (startsWord(at(end))) {
      throw error(
          "A name that starts with a digit must be quoted: "
              + dialect.quote(source.substring(position, endOfWord(end)))
              + ".");
    }
    String text = source.substring(position, end);
    add(hex ? Token.Kind.BINARY : Token.Kind.NUMBER, text, text, end);
  }

  private String symbol(char c) {
    if (SINGLE_SYMBOLS.indexOf(c) < 0) {
      int unexpected = source.codePointAt(position);
      throw error(
          c == '`'
              ? dialect.displayName() + " quotes names with double quotes, not backticks."
              : String.format(
                  "Unexpected character %s (U+%04X). Use ASCII punctuation, and quote names that hold other signs.",
                  Character.isISOControl(c) ? "" : Character.toString(unexpected), unexpected));
    }
    if (SINGLE_SYMBOLS.indexOf(at(position + 1)) >= 0) {
      for (List<String> symbols :
          dialect.has(SqlFeature.EXTENDED_OPERATORS)
              ? List.of(EXTENDED_SYMBOLS, SYMBOLS)
              : List.of(SYMBOLS)) {
        for (String symbol : symbols) {
          if (source.startsWith(symbol, position)) {
            return symbol;
          }
        }
      }
    }
    return String.valueOf(c);
  }

  private int endOfWord(int start) {
    int end = start;
    while (end < source.length()) {
      int c = source.codePointAt(end);
      if (!startsWord(c) && c != '$' && !Character.isDigit(c) && !isMark(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  private int endOfDigits(int start) {
    int end = start;
    while (isDigit(at(end))) {
      end++;
    }
    return end;
  }

  private static boolean startsWord(int c) {
    return c == '_' || Character.isLetter(c);
  }

  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private char at(int index) {
    return index < source.length() ? source.charAt(index) : '\0';
  }

  private void add(Token.Kind kind, String text, String value, int end) {
    tokens.add(new Token(kind, text, value, position, spaced));
    position = end;
    spaced = false;
  }

  private Refusal error(String message) {
    return new Refusal(Violation.Kind.SYNTAX_ERROR, message, position);
  }
}
