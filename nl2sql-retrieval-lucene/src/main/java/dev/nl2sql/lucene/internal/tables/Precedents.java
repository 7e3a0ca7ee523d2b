package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.text.Lexicon;
import dev.nl2sql.lucene.internal.text.Word;
import dev.nl2sql.lucene.internal.vectors.Best;
import dev.nl2sql.lucene.internal.vectors.EmbeddedTexts;
import dev.nl2sql.lucene.internal.vectors.VectorSet;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Earlier questions whose tables are known: table choices and verified examples. Thread-safe. */
final class Precedents {
  private static final int CONSIDERED = 3;
  private static final float LEAST_LIKENESS = 0.4f;

  final EmbeddedTexts questions;

  private final List<Corpus.Choice> choices;
  private final Map<TableName, Integer> positions;
  private final Map<String, List<Integer>> byStem = new HashMap<>();
  private final float[] weights;

  /**
   * An earlier question that used a table.
   *
   * @param likeness above 0, and 1 for the same words
   */
  record Precedent(String question, float likeness) {}

  Precedents(List<Corpus.Choice> choices, Map<TableName, Integer> positions) {
    this.choices = choices;
    this.positions = positions;
    questions = new EmbeddedTexts(choices.stream().map(Corpus.Choice::question).toList());
    for (int i = 0; i < choices.size(); i++) {
      for (String stem : Word.stems(choices.get(i).question())) {
        byStem.computeIfAbsent(stem, k -> new ArrayList<>()).add(i);
      }
    }
    weights = new float[choices.size()];
    byStem.forEach((stem, having) -> having.forEach(i -> weights[i] += weight(stem)));
  }

  /** Returns, by table, the most similar question that used it. */
  Map<Integer, Precedent> like(String question, Optional<VectorSet.Probe> meaning) {
    float[] likeness = new float[choices.size()];
    float total = 0;
    for (String stem : choices.isEmpty() ? List.<String>of() : Word.stems(question)) {
      float weight = weight(stem);
      total += weight;
      byStem.getOrDefault(stem, List.of()).forEach(i -> likeness[i] += weight);
    }
    for (int i = 0; i < likeness.length; i++) {
      likeness[i] = likeness[i] == 0 ? 0 : 2 * likeness[i] / (total + weights[i]);
    }
    meaning.ifPresent(
        probe -> {
          for (int i : probe.nearest(CONSIDERED)) {
            likeness[i] = Math.max(likeness[i], 0.9f * probe.similarity(i));
          }
        });
    Map<Integer, Precedent> found = new LinkedHashMap<>();
    for (int i : Best.of(likeness, CONSIDERED)) {
      float excess = (likeness[i] - LEAST_LIKENESS) / (1 - LEAST_LIKENESS);
      for (TableName table : choices.get(i).tables()) {
        Integer position = positions.get(table);
        if (position != null && excess > 0) {
          found.putIfAbsent(position, new Precedent(choices.get(i).question(), excess));
        }
      }
    }
    return found;
  }

  private float weight(String stem) {
    boolean slight = Lexicon.isOperator(stem) || Character.isDigit(stem.charAt(0));
    // The constant keeps a handful of examples from making their common words worthless.
    float rarity = 1 + Postings.idf(byStem.getOrDefault(stem, List.of()).size(), choices.size());
    return slight ? 0.3f * rarity : rarity;
  }
}
