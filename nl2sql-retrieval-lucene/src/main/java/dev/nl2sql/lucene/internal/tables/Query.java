package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.time.QuestionPeriod;
import dev.nl2sql.lucene.internal.text.Lexicon;
import dev.nl2sql.lucene.internal.text.Token;
import dev.nl2sql.lucene.internal.text.Vocabulary.Variant;
import dev.nl2sql.lucene.internal.text.Word;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The distinct words of a question and its hints, each with the terms that it may stand for. */
final class Query {
  private static final int MOST_WORDS = 96;
  private static final float HINT = 0.6f;
  private static final float OPERATOR = 0.3f;
  private static final float PERIOD = 0.25f;
  private static final float NUMBER = 0.25f;

  /** Pairs overlap, so a Chinese word is counted more than once. */
  private static final float CHARACTER_PAIR = 0.7f;

  /** A word that the catalog has as it stands is less likely to mean another. */
  private static final float SECOND_MEANING = 0.8f;

  /** How much more a word counts for being repeated. */
  private static final float REPEATED = 0.4f;

  private static final Pattern SERIAL = Pattern.compile("\\b[\\p{XDigit}-]{16,}+\\b");

  private Query() {}

  /** One word of the question. */
  static final class Clue {
    final Word word;

    /** The word as the user wrote it. */
    final String written;

    /** The strength with which it stands for each term. */
    final Map<Integer, Float> terms = new LinkedHashMap<>();

    /** How likely the word is to name data at all. */
    float weight;

    /** Above 1 for a word that the question dwells on. */
    float stress;

    private int uses;

    /** Its weight and stress times its rarity among tables. */
    float amongTables;

    /** The same by its rarity among subject areas. */
    float amongAreas;

    private Clue(Word word, String text) {
      this.word = word;
      this.written = text.substring(word.start(), word.end());
    }

    /** Whether the word names data, rather than an operation or a period. */
    boolean isSubject() {
      return weight >= HINT;
    }

    private void standsFor(List<Variant> variants, float factor) {
      variants.forEach(
          variant -> terms.merge(variant.term(), factor * variant.strength(), Math::max));
    }
  }

  static List<Clue> read(
      String question,
      List<String> hints,
      QuestionPeriod period,
      TableIndex index,
      Embedder.@Nullable Calls calls) {
    Map<String, Clue> byStem = new LinkedHashMap<>();
    List<Word> words = Word.inProse(withoutSerials(question));
    for (Word word : words) {
      add(byStem, word, question, period.covers(word.start()) ? PERIOD : 1);
    }
    addRunTogether(question, words, byStem, index);
    if (byStem.values().stream().noneMatch(Clue::isSubject)) {
      // With nothing else to go by, a stop word may be a name: "Count a".
      for (Token token : Token.split(question)) {
        if (Lexicon.isStopWord(token.text()) && index.vocabulary.find(token.text()) >= 0) {
          add(
              byStem,
              new Word(token.text(), token.text(), token.kind(), token.start(), token.end()),
              question,
              1);
        }
      }
    }
    hints.forEach(hint -> Word.inProse(hint).forEach(word -> add(byStem, word, hint, HINT)));
    List<Clue> clues = new ArrayList<>(byStem.values());
    if (clues.size() > MOST_WORDS) {
      clues.sort(Comparator.comparing((Clue clue) -> index.vocabulary.find(clue.word.stem()) < 0));
      clues = clues.subList(0, MOST_WORDS);
    }
    for (Clue clue : clues) {
      clue.standsFor(index.vocabulary.variants(clue.word), 1);
      clue.standsFor(index.glossary.variants(clue.word.stem(), byStem.keySet()), 1);
    }
    if (calls != null) {
      addSynonyms(clues, index, calls);
    }
    return clues;
  }

  private static void addSynonyms(List<Clue> clues, TableIndex index, Embedder.Calls calls) {
    List<Clue> asked =
        clues.stream()
            .filter(clue -> clue.isSubject() && Meanings.isWord(clue.word.text()))
            .filter(clue -> !isSettled(clue, clues, index))
            .toList();
    Map<String, float[]> vectors =
        calls.words(asked.stream().map(clue -> clue.word.text()).toList());
    for (Clue clue : asked) {
      float[] vector = vectors.get(clue.word.text());
      if (vector != null) {
        boolean known = index.vocabulary.find(clue.word.stem()) >= 0;
        clue.standsFor(
            index.meanings.similarTerms(clue.word.text(), vector, calls),
            known ? SECOND_MEANING : 1);
      }
    }
  }

  /**
   * Whether the knowledge leaves nothing to guess: the glossary defines the word, or it is a pair
   * of Chinese characters that is, or overlaps, one that the catalog has.
   */
  private static boolean isSettled(Clue clue, List<Clue> clues, TableIndex index) {
    if (!clue.word.isHan()) {
      return !index.glossary.variants(clue.word.stem(), Set.of(clue.word.stem())).isEmpty();
    }
    // A hint's positions are those of another text, so the characters are compared too.
    return clues.stream()
        .map(other -> other.word)
        .filter(other -> other.text().chars().anyMatch(c -> clue.word.text().indexOf(c) >= 0))
        .anyMatch(
            other ->
                other.start() < clue.word.end()
                    && clue.word.start() < other.end()
                    && index.vocabulary.find(other.stem()) >= 0);
  }

  /** Blanks out UUIDs and the like, whose pieces would match names by chance. */
  private static String withoutSerials(String question) {
    return SERIAL.matcher(question).replaceAll(serial -> " ".repeat(serial.group().length()));
  }

  private static boolean isNumberOrLetter(Word word) {
    return word.kind() == Token.Kind.NUMBER || (word.text().length() == 1 && !word.isHan());
  }

  private static void add(Map<String, Clue> byStem, Word word, String text, float factor) {
    float weight =
        isNumberOrLetter(word)
            ? NUMBER
            : Lexicon.isOperator(word.text()) ? OPERATOR : word.isHan() ? CHARACTER_PAIR : 1;
    Clue clue = byStem.computeIfAbsent(word.stem(), stem -> new Clue(word, text));
    clue.weight = Math.max(clue.weight, factor * weight);
    clue.stress = 1 + REPEATED * (float) Math.log(++clue.uses);
  }

  /** Finds "high schooler" in {@code highschooler}, and "gross domestic product" in {@code gdp}. */
  private static void addRunTogether(
      String question, List<Word> words, Map<String, Clue> byStem, TableIndex index) {
    for (int from = 0; from < words.size(); from++) {
      StringBuilder joined = new StringBuilder();
      StringBuilder initials = new StringBuilder();
      for (int to = from; to < Math.min(words.size(), from + 4); to++) {
        Word word = words.get(to);
        if (word.kind() != Token.Kind.WORD
            || (to > from && !adjoins(question, words.get(to - 1), word))) {
          break;
        }
        joined.append(word.text());
        initials.append(word.text().charAt(0));
        int compound = to > from ? index.vocabulary.find(Lexicon.stem(joined.toString())) : -1;
        int acronym =
            to > from + 1 && !Lexicon.isNamePart(initials.toString())
                ? index.vocabulary.find(initials.toString())
                : -1;
        for (Word part :
            compound < 0 && acronym < 0 ? List.<Word>of() : words.subList(from, to + 1)) {
          Variant variant = compound >= 0 ? new Variant(compound, 1) : new Variant(acronym, 0.4f);
          byStem
              .computeIfAbsent(part.stem(), stem -> new Clue(part, question))
              .standsFor(List.of(variant), 1);
        }
      }
    }
  }

  private static boolean adjoins(String question, Word before, Word after) {
    return after.start() - before.end() <= 1
        || question.substring(before.end(), after.start()).equals(" of ");
  }
}
