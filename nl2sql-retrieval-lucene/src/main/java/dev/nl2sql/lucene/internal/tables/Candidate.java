package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.lucene.internal.graph.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table under consideration for one question, and the evidence gathered about it. */
final class Candidate {
  private static final Signal[] SIGNALS = Signal.values();

  final int table;

  /** For each clue, how well the table's best field matches it, from 0 to 1. */
  final float[] matches;

  /** For each clue, that field. */
  final @Nullable Field[] matchedIn;

  /** For each clue, how surely the table has such data, whatever its descriptions mention. */
  final float[] holds;

  final List<Neighbour> neighbours = new ArrayList<>();

  /** What the reason says beyond the matches. */
  final List<Wording> remarks = new ArrayList<>();

  private final float[] signals = new float[SIGNALS.length];
  private float score;

  record Neighbour(Candidate candidate, Link link) {}

  Candidate(int table, int clues) {
    this.table = table;
    matches = new float[clues];
    holds = new float[clues];
    matchedIn = new Field[clues];
  }

  @SuppressWarnings("EnumOrdinal") // The array stands in for an EnumMap of floats.
  float get(Signal signal) {
    return signals[signal.ordinal()];
  }

  @SuppressWarnings("EnumOrdinal")
  void set(Signal signal, float value) {
    score += signal.weight * (value - get(signal));
    signals[signal.ordinal()] = value;
  }

  void raise(Signal signal, float value) {
    set(signal, Math.max(value, get(signal)));
  }

  float score() {
    return score;
  }

  void match(int clue, Field field, float strength) {
    if (strength > matches[clue]) {
      matches[clue] = strength;
      matchedIn[clue] = field;
    }
  }
}
