package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.text.Vocabulary;
import dev.nl2sql.lucene.internal.text.Vocabulary.Variant;
import dev.nl2sql.lucene.internal.text.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Lets a glossary term in a question stand for its synonyms and its definition. Immutable. */
final class Glossary {
  private static final float SYNONYM = 0.9f;
  private static final float DEFINITION = 0.5f;

  /** "Revenue before refunds" is not about refunds. */
  private static final Pattern EXCLUSION =
      Pattern.compile(
          "(?i)(?:\\b(?:before|without|excluding|except|not|ignoring)\\b|不含|不包括|不计)[^.,;。，；]*");

  private final Map<String, List<Entry>> byStem = new HashMap<>();

  private record Entry(List<String> stems, List<Variant> variants) {}

  Glossary(List<Corpus.Synonyms> terms, Vocabulary vocabulary) {
    for (Corpus.Synonyms term : terms) {
      List<Variant> variants = new ArrayList<>();
      term.names().forEach(name -> add(name, SYNONYM, vocabulary, variants));
      add(EXCLUSION.matcher(term.definition()).replaceAll(""), DEFINITION, vocabulary, variants);
      for (String name : term.names()) {
        Entry entry = new Entry(Word.stems(name), variants);
        entry.stems.forEach(
            stem -> byStem.computeIfAbsent(stem, k -> new ArrayList<>()).add(entry));
      }
    }
  }

  /** What {@code stem} stands for in a question whose stems are {@code said}. */
  List<Variant> variants(String stem, Set<String> said) {
    return byStem.getOrDefault(stem, List.of()).stream()
        .filter(entry -> said.containsAll(entry.stems))
        .flatMap(entry -> entry.variants.stream())
        .toList();
  }

  private static void add(String text, float strength, Vocabulary vocabulary, List<Variant> to) {
    for (String stem : Word.stems(text)) {
      int term = vocabulary.find(stem);
      if (term >= 0) {
        to.add(new Variant(term, strength));
      }
    }
  }
}
