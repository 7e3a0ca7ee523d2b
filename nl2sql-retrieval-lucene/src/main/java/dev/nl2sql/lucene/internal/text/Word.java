package dev.nl2sql.lucene.internal.text;

import java.util.ArrayList;
import java.util.List;

/**
 * A unit of search: an English word, a number, or one or two Chinese characters.
 *
 * @param text as written, folded
 * @param stem what is indexed
 * @param start where it begins in its text
 * @param end where it ends
 */
public record Word(String text, String stem, Token.Kind kind, int start, int end) {
  /**
   * Returns the words of a sentence, without stop words. Chinese, which has no spaces, gives every
   * pair of neighbouring characters.
   */
  public static List<Word> inProse(String text) {
    return of(Token.splitHumps(text), true);
  }

  /** Returns the words of a name. It keeps its stop words if it has no others. */
  public static List<Word> inName(String name) {
    List<Token> tokens = Token.splitHumps(name);
    boolean chinese = tokens.stream().anyMatch(token -> token.kind() == Token.Kind.HAN);
    List<Word> words = of(tokens, !chinese);
    return words.isEmpty() ? of(tokens, false) : words;
  }

  /** Returns the stems of {@link #inProse}, each once. */
  public static List<String> stems(String text) {
    return inProse(text).stream().map(Word::stem).distinct().toList();
  }

  /** Whether this is Chinese. */
  public boolean isHan() {
    return kind == Token.Kind.HAN;
  }

  private static List<Word> of(List<Token> tokens, boolean dropStopWords) {
    List<Word> words = new ArrayList<>(tokens.size());
    for (int i = 0; i < tokens.size(); ) {
      Token token = tokens.get(i);
      int next = i + 1;
      if (token.kind() == Token.Kind.HAN) {
        while (next < tokens.size()
            && tokens.get(next).kind() == Token.Kind.HAN
            && tokens.get(next).start() == tokens.get(next - 1).end()) {
          next++;
        }
        addChinese(tokens.subList(i, next), dropStopWords, words);
      } else if (!dropStopWords || !Lexicon.isStopWord(token.text())) {
        String stem = Lexicon.stem(token.text());
        words.add(new Word(token.text(), stem, token.kind(), token.start(), token.end()));
      }
      i = next;
    }
    return words;
  }

  private static void addChinese(List<Token> run, boolean dropStopWords, List<Word> words) {
    int from = 0;
    for (int i = 0; dropStopWords && i < run.size(); ) {
      boolean pair =
          i + 1 < run.size() && Lexicon.isStopWord(run.get(i).text() + run.get(i + 1).text());
      int stop = pair ? 2 : Lexicon.isStopWord(run.get(i).text()) ? 1 : 0;
      if (stop > 0) {
        addPairs(run.subList(from, i), words);
        from = i + stop;
      }
      i += Math.max(stop, 1);
    }
    addPairs(run.subList(from, run.size()), words);
  }

  private static void addPairs(List<Token> run, List<Word> words) {
    int width = Math.min(2, run.size());
    for (int i = 0; width > 0 && i + width <= run.size(); i++) {
      Token first = run.get(i);
      Token last = run.get(i + width - 1);
      String text = width == 1 ? first.text() : first.text() + last.text();
      words.add(new Word(text, text, Token.Kind.HAN, first.start(), last.end()));
    }
  }
}
