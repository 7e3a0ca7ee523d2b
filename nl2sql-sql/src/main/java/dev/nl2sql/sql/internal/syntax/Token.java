package dev.nl2sql.sql.internal.syntax;

import java.util.Set;

/**
 * One word, literal or symbol.
 *
 * @param kind what it is
 * @param text how it is written for the engine, which may differ from the source
 * @param value a word in upper case, a name or string without quotes, else the text
 * @param offset where it starts in the source
 * @param spaced whether a space is written before it even where none is needed
 */
public record Token(Kind kind, String text, String value, int offset, boolean spaced) {
  /** The kinds of token. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    BINARY,
    SYMBOL,
    PARAMETER,
    END
  }

  /** Returns whether this is the keyword, given in upper case, or the symbol. */
  public boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && value.equals(keywordOrSymbol);
  }

  /** Returns whether this is one of the keywords or symbols. */
  public boolean isAny(Set<String> keywordsOrSymbols) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && keywordsOrSymbols.contains(value);
  }
}
