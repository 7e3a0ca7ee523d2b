package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.internal.time.TimeGrain;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.lucene.internal.text.Lexicon;
import dev.nl2sql.lucene.internal.text.Spelling;
import dev.nl2sql.lucene.internal.text.Token;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One question, and the rules for when its words stand for a stored value. Not thread-safe. */
final class Mentions {
  private static final int LONGEST_MENTION = 24;
  private static final int MOST_TOKENS = 300;
  private static final double LEAST_SCORE = 0.4;
  private static final int LONG_WORD = 6;
  private static final double SAME_STEM = 0.95;

  private final String question;
  private final List<Token> tokens;
  private final List<String> stems;
  private final Supplier<SchemaWords> readSchemaWords;
  private final int[] wholeKeys;
  private final int[] partKeys;
  private final Map<String, Boolean> unitsOfTime = new HashMap<>();
  private @Nullable SchemaWords schemaWords;

  /** Words of the question, and how surely they stand for a value. */
  record Mention(String text, double score) {}

  Mentions(String question, List<Table> tables, BoundKnowledge knowledge) {
    this.question = question;
    this.tokens = Token.split(question).stream().limit(MOST_TOKENS).toList();
    int end = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end();
    this.readSchemaWords = () -> new SchemaWords(question.substring(0, end), tables, knowledge);
    this.stems = tokens.stream().map(token -> Lexicon.stem(token.text())).toList();
    IntStream.Builder spans = IntStream.builder();
    for (int from = 0; from < tokens.size(); from++) {
      for (int to = from + 1; to <= Math.min(tokens.size(), from + LONGEST_MENTION); to++) {
        spans.add(wholeKey(tokens.subList(from, to)));
      }
    }
    this.wholeKeys = spans.build().distinct().toArray();
    this.partKeys = partKeys(tokens).distinct().toArray();
  }

  /** The keys of the values that the question may spell out in full. */
  int[] wholeKeys() {
    return wholeKeys;
  }

  /** The keys of the values that it may mention in part. */
  int[] partKeys() {
    return partKeys;
  }

  /** The keys of the values that have one of {@code words}. */
  static int[] keysOf(List<String> words) {
    return words.stream()
        .map(Token::split)
        .flatMapToInt(word -> IntStream.concat(IntStream.of(wholeKey(word)), partKeys(word)))
        .distinct()
        .toArray();
  }

  /** The key of a whole value, blind to spaces, punctuation and case. */
  static int wholeKey(List<Token> tokens) {
    int key = 17;
    for (int t = 0; t < Math.min(tokens.size(), LONGEST_MENTION); t++) {
      String text = tokens.get(t).text();
      for (int i = 0; i < text.length(); i++) {
        key = 131 * key + text.charAt(i);
      }
    }
    return key;
  }

  /** Each word's two ends, one of which survives a typo, and each pair of Chinese characters. */
  static IntStream partKeys(List<Token> tokens) {
    IntStream.Builder keys = IntStream.builder();
    for (int i = 0; i < tokens.size(); i++) {
      String text = tokens.get(i).text();
      if (tokens.get(i).kind() == Token.Kind.HAN && i + 1 < tokens.size()) {
        keys.add((text + tokens.get(i + 1).text()).hashCode());
      } else if (text.length() >= 3 && isTelling(tokens.get(i))) {
        keys.add(text.substring(0, 3).hashCode());
        keys.add(~text.substring(Math.max(0, text.length() - 4)).hashCode());
        keys.add(text.hashCode());
      }
    }
    return keys.build();
  }

  /**
   * Returns the words that best stand for {@code value}, a value of {@code column}, if any do.
   *
   * @param amongMany whether the column has so many values that most words occur in one of them
   */
  Optional<Mention> of(ColumnName column, String value, boolean amongMany) {
    List<Token> parts = Token.split(value);
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    return whole(value.strip(), parts).or(() -> partial(column, parts, amongMany));
  }

  private Optional<Mention> whole(String value, List<Token> parts) {
    String letters = String.join("", parts.stream().map(Token::text).toList());
    int lead = Token.split(value).get(0).start();
    Mention loose = null;
    for (int from = 0; from < tokens.size(); from++) {
      int to = from;
      int at = 0;
      while (to < tokens.size() && letters.startsWith(tokens.get(to).text(), at)) {
        at += tokens.get(to++).text().length();
      }
      if (at < letters.length() || !isMeant(from, to, value)) {
        continue;
      }
      int start = tokens.get(from).start() - lead;
      if (question.regionMatches(true, start, value, 0, value.length())
          && !continuesWithSign(start + value.length())) {
        return Optional.of(new Mention(question.substring(start, start + value.length()), 1));
      }
      loose = new Mention(span(from, to), 0.95);
    }
    return Optional.ofNullable(loose);
  }

  /** "C" is not what "C++" mentions, nor "A" what "A-" does. */
  private boolean continuesWithSign(int end) {
    return end < question.length()
        && "+#-".indexOf(question.charAt(end)) >= 0
        && (end + 1 == question.length() || !Character.isLetterOrDigit(question.charAt(end + 1)));
  }

  /** A code such as 'IN' or 'A' is also a word of most questions, so its writing must show it. */
  private boolean isMeant(int from, int to, String value) {
    // "Top ten" is not about the album 'Ten'.
    Token first = tokens.get(from);
    boolean count =
        to == from + 1 && Lexicon.isNumber(first.text()) && !span(from, to).equals(value);
    if (!count
        && tokens.subList(from, to).stream().anyMatch(token -> !Lexicon.isStopWord(token.text()))) {
      return true;
    }
    int start = first.start();
    boolean apostrophe =
        from > 0
            && tokens.get(from - 1).end() == start - 1
            && start > 1
            && "'’".indexOf(question.charAt(start - 1)) >= 0
            && tokens.get(from).kind() == Token.Kind.WORD
            && tokens.get(from - 1).kind() == Token.Kind.WORD;
    String written = span(from, to);
    boolean capitalised = from > 0 && !written.equals(written.toLowerCase(Locale.ROOT));
    return (isQuoted(first) && !apostrophe)
        || (capitalised
            && value.toLowerCase(Locale.ROOT).startsWith(tokens.get(from).text())
            && !written.equals("I"));
  }

  /** Finds the run of the question's words that is most like a run of the value's. */
  private Optional<Mention> partial(ColumnName column, List<Token> parts, boolean amongMany) {
    List<String> partStems = new ArrayList<>(parts.size());
    int letters = 0;
    for (Token part : parts) {
      partStems.add(Lexicon.stem(part.text()));
      letters += part.text().length();
    }
    Mention best = null;
    for (int from = 0; from < tokens.size(); from++) {
      for (int first = 0; first < parts.size() && isTelling(tokens.get(from)); first++) {
        double matched = 0;
        double weakest = 1;
        for (int n = 0; from + n < tokens.size() && first + n < parts.size(); n++) {
          Token part = parts.get(first + n);
          double likeness = likeness(from + n, part, partStems.get(first + n));
          if (likeness == 0) {
            break;
          }
          matched += likeness * part.text().length();
          weakest = Math.min(weakest, likeness);
          double score = 0.2 * weakest + 0.7 * matched / letters;
          boolean enough = n > 0 || (part.kind() == Token.Kind.WORD && part.text().length() > 2);
          if (!enough || score < LEAST_SCORE || (best != null && score <= best.score)) {
            continue;
          }
          boolean inflected = n + 1 == parts.size() && weakest >= SAME_STEM;
          List<Token> run = tokens.subList(from, from + n + 1);
          if (run.stream().anyMatch(token -> pointsToValue(token, column, inflected))
              && (!amongMany || isBeyondChance(run, weakest, matched / letters))) {
            best = new Mention(span(from, from + n + 1), score);
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /**
   * A guess needs a word that nothing else explains: no count, no unit of time and, unless the
   * whole value is said in another form ("managers" for 'Manager'), no name of a table or column.
   */
  private boolean pointsToValue(Token token, ColumnName column, boolean inflected) {
    return isTelling(token)
        && token.kind() != Token.Kind.NUMBER
        && !Lexicon.isNumber(token.text())
        && (inflected
            || !(unitsOfTime.computeIfAbsent(token.text(), TimeGrain::isNamedBy)
                || schemaWords().isName(token.start(), column)));
  }

  /** Every name of every table is analysed for these, and few questions come to need them. */
  private SchemaWords schemaWords() {
    if (schemaWords == null) {
      schemaWords = readSchemaWords.get();
    }
    return schemaWords;
  }

  /** Among thousands of titles, "never" is in 'Never Before' and one letter from 'Fever'. */
  private boolean isBeyondChance(List<Token> run, double likeness, double shareOfValue) {
    Token word = run.get(0);
    boolean marked =
        word.start() > tokens.get(0).start()
            && Character.isUpperCase(question.charAt(word.start()));
    return marked
        || isQuoted(word)
        || run.stream().filter(token -> token.kind() == Token.Kind.HAN || isTelling(token)).count()
            > 1
        || (shareOfValue > 0.5 && (likeness >= SAME_STEM || word.text().length() >= LONG_WORD));
  }

  private boolean isQuoted(Token token) {
    return token.start() > 0 && "'\"“‘「=".indexOf(question.charAt(token.start() - 1)) >= 0;
  }

  private double likeness(int index, Token part, String partStem) {
    String word = tokens.get(index).text();
    String stored = part.text();
    if (word.equals(stored)) {
      return 1;
    }
    if (part.kind() != Token.Kind.WORD || Lexicon.isStopWord(word)) {
      return 0;
    }
    if (stems.get(index).equals(partStem)) {
      return SAME_STEM;
    }
    boolean cutShort =
        word.length() >= 4 && stored.startsWith(word) && 2 * word.length() >= stored.length();
    boolean derived =
        stored.length() >= 4 && word.startsWith(stored) && word.length() - stored.length() <= 3;
    boolean abbreviated =
        Lexicon.expansion(word).contains(stored) || Lexicon.expansion(stored).contains(word);
    return cutShort || derived || abbreviated || Spelling.isTypo(word, stored) ? 0.8 : 0;
  }

  private static boolean isTelling(Token token) {
    return !Lexicon.isStopWord(token.text()) && !Lexicon.isOperator(token.text());
  }

  private String span(int from, int to) {
    return question.substring(tokens.get(from).start(), tokens.get(to - 1).end());
  }
}
