package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Rebuilds text from tokens, with edits. Comments are gone, literals have one spelling, and tokens
 * touch only where no engine could read them as one. Not thread-safe.
 */
public final class SqlText {
  private static final Set<String> PUNCTUATION = Cursor.words("( ) , . [ ]");
  private static final Set<String> PLAIN_OPERATORS =
      Cursor.words("+ - * / % = == < > <= >= <> != || :: -> ->>");

  private record Replacement(int end, String text) {}

  private final List<Token> tokens;
  private final NavigableMap<Integer, Replacement> replacements = new TreeMap<>();
  private final NavigableMap<Integer, String> suffixes = new TreeMap<>();

  /** Starts with no edits. */
  public SqlText(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** Returns a copy to which further edits can be made. */
  public SqlText copy() {
    SqlText copy = new SqlText(tokens);
    copy.replacements.putAll(replacements);
    copy.suffixes.putAll(suffixes);
    return copy;
  }

  /** Writes text in place of some tokens and of any edits within them. */
  public void replace(Span span, String text) {
    replacements.put(span.start(), new Replacement(span.end(), text));
  }

  /** Writes text after some tokens. */
  public void append(Span span, String text) {
    suffixes.merge(span.end(), text, String::concat);
  }

  /** Returns whether any of these tokens was replaced. */
  public boolean isEdited(Span span) {
    return !replacements.subMap(span.start(), span.end()).isEmpty();
  }

  /** Returns the text of these tokens. */
  public String print(Span span) {
    StringBuilder text = new StringBuilder();
    boolean afterEdit = false;
    for (int i = span.start(); i < span.end(); ) {
      Token token = tokens.get(i);
      Replacement replacement = replacements.get(i);
      if (i > span.start()
          && (token.spaced()
              || !mayTouch(tokens.get(i - 1), token, afterEdit || replacement != null))) {
        text.append(' ');
      }
      text.append(replacement == null ? token.text() : replacement.text());
      i = replacement == null ? i + 1 : replacement.end();
      String suffix = suffixes.getOrDefault(i, "");
      text.append(suffix);
      afterEdit = replacement != null || !suffix.isEmpty();
    }
    return text.toString();
  }

  private static boolean mayTouch(Token left, Token right, boolean edited) {
    if (edited) {
      return left.is("(") || left.is(".") || right.is(")") || right.is(",") || right.is(".");
    } else if (left.isAny(PUNCTUATION) || right.isAny(PUNCTUATION)) {
      return true;
    }
    return left.kind() == Token.Kind.SYMBOL
        ? right.kind() != Token.Kind.SYMBOL && left.isAny(PLAIN_OPERATORS)
        : right.isAny(PLAIN_OPERATORS);
  }
}
