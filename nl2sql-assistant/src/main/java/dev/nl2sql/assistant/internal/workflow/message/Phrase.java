package dev.nl2sql.assistant.internal.workflow.message;

import dev.nl2sql.assistant.internal.knowledge.Keywords;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words to look for, whatever their case, width, punctuation or English plural. */
record Phrase(List<String> words) {

  static Phrase of(String text) {
    return new Phrase(
        Words.WORD
            .matcher(Texts.folded(text))
            .results()
            .map(word -> Keywords.singular(word.group()))
            .toList());
  }

  /** Reads phrases that stand between bars. */
  static List<Phrase> allOf(String alternatives) {
    return Stream.of(alternatives.split("\\|", -1))
        .map(Phrase::of)
        .sorted(Comparator.comparingInt(phrase -> -phrase.size()))
        .toList();
  }

  int size() {
    return words.size();
  }

  /** Where it starts in a longer text, in words that are not taken. */
  List<Integer> in(Phrase text, BitSet taken) {
    List<Integer> starts = new ArrayList<>();
    for (int i = 0; !words.isEmpty() && i + size() <= text.size(); i++) {
      if (text.words.subList(i, i + size()).equals(words) && taken.get(i, i + size()).isEmpty()) {
        starts.add(i);
      }
    }
    return starts;
  }

  /** Takes the words of any of some phrases, and says whether there was one. */
  static boolean take(List<Phrase> phrases, Phrase text, BitSet taken) {
    int before = taken.cardinality();
    for (Phrase phrase : phrases) {
      phrase.in(text, taken).forEach(start -> taken.set(start, start + phrase.size()));
    }
    return taken.cardinality() > before;
  }
}
