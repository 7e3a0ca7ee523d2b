package dev.nl2sql.lucene.internal.tables;

import java.util.Arrays;

/** For each term, the tables that have it and its BM25F weight in each. Immutable. */
final class Postings {
  private static final float K1 = 0.9f;
  private static final float B = 0.4f;
  private static final float NAME_BOOST = 2.5f;

  private final int[] starts;
  private final int[] tables;
  private final float[] weights;

  Postings(Field[][] fields, int termCount) {
    int[][] termsOf = new int[fields.length][];
    starts = new int[termCount + 1];
    for (int t = 0; t < fields.length; t++) {
      termsOf[t] =
          Arrays.stream(fields[t])
              .filter(field -> field.source.weight > 0)
              .flatMapToInt(field -> Arrays.stream(field.terms))
              .distinct()
              .toArray();
      for (int term : termsOf[t]) {
        starts[term + 1]++;
      }
    }
    for (int term = 0; term < termCount; term++) {
      starts[term + 1] += starts[term];
    }
    tables = new int[starts[termCount]];
    weights = new float[tables.length];
    float meanLength = (float) tables.length / Math.max(1, fields.length);
    int[] next = starts.clone();
    float[] frequency = new float[termCount];
    for (int t = 0; t < fields.length; t++) {
      // A wide table's name counts as much as a narrow one's; only its columns are diluted.
      float dilution = 1 - B + B * termsOf[t].length / meanLength;
      for (Field field : fields[t]) {
        float count = field.namesTable() ? NAME_BOOST : field.source.weight / dilution;
        for (int i = 0; i < field.terms.length && count > 0; i++) {
          frequency[field.terms[i]] += count;
        }
      }
      for (int term : termsOf[t]) {
        tables[next[term]] = t;
        weights[next[term]++] = frequency[term] / (frequency[term] + K1);
        frequency[term] = 0;
      }
    }
  }

  /** BM25's weight of something that {@code count} of {@code total} documents have. */
  static float idf(double count, int total) {
    double having = Math.max(1, count);
    return (float) Math.log(1 + (total - having + 0.5) / (having + 0.5));
  }

  int start(int term) {
    return starts[term];
  }

  int end(int term) {
    return starts[term + 1];
  }

  int table(int posting) {
    return tables[posting];
  }

  /** From 0 to 1. */
  float weight(int posting) {
    return weights[posting];
  }
}
