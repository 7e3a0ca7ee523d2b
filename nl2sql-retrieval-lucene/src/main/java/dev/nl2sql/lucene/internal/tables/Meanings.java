package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.cache.BoundedCache;
import dev.nl2sql.lucene.internal.text.Vocabulary;
import dev.nl2sql.lucene.internal.text.Vocabulary.Variant;
import dev.nl2sql.lucene.internal.vectors.Best;
import dev.nl2sql.lucene.internal.vectors.EmbeddedTexts;
import dev.nl2sql.lucene.internal.vectors.Embedder;
import dev.nl2sql.lucene.internal.vectors.VectorSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The embedded side of an index. A vector for each table catches what a question is about; a vector
 * for each word of the names lets "nation" or "国家" match {@code country} as a word would, which one
 * vector for a whole wide table cannot. Thread-safe.
 */
final class Meanings {
  private static final int MOST_WORDS = 20_000;
  private static final int NEIGHBOURS = 8;
  private static final float UNRELATED = 0.2f;
  private static final float SAME = 0.7f;
  private static final float SYNONYM = 0.85f;

  final EmbeddedTexts tables;
  final EmbeddedTexts words;

  private final int[] terms;
  private final BoundedCache<String, List<Variant>> similar = new BoundedCache<>(4_096);

  Meanings(List<String> passages, Field[][] fields, Vocabulary vocabulary) {
    tables = new EmbeddedTexts(passages);
    float[] uses = new float[vocabulary.size()];
    Arrays.stream(fields)
        .flatMap(Arrays::stream)
        .filter(
            field ->
                field.source.form == Field.Form.NAME
                    || field.source == Field.Source.COLUMN_DESCRIPTION)
        .flatMapToInt(field -> Arrays.stream(field.terms))
        .filter(term -> isWord(vocabulary.word(term)))
        .forEach(term -> uses[term]++);
    terms = Best.of(uses, MOST_WORDS);
    words = new EmbeddedTexts(Arrays.stream(terms).mapToObj(vocabulary::word).toList());
  }

  /** Returns the terms that mean much the same as a question's word, whose vector is given. */
  List<Variant> similarTerms(String word, float[] vector, Embedder.Calls calls) {
    List<Variant> variants = similar.get(word);
    if (variants == null) {
      variants = words.probe(vector, calls).map(this::nearest).orElse(null);
      if (variants == null) {
        return List.of();
      }
      similar.put(word, variants);
    }
    return variants;
  }

  private List<Variant> nearest(VectorSet.Probe probe) {
    List<Variant> variants = new ArrayList<>();
    for (int i : probe.nearest(NEIGHBOURS)) {
      float closeness = (probe.similarity(i) - UNRELATED) / (SAME - UNRELATED);
      if (closeness > 0) {
        variants.add(new Variant(terms[i], SYNONYM * Math.min(1, closeness)));
      }
    }
    return variants;
  }

  /** Whether {@code text} is worth embedding alone. */
  static boolean isWord(String text) {
    return Character.isIdeographic(text.codePointAt(0))
        || (text.length() > 2 && Character.isLetter(text.charAt(0)));
  }
}
