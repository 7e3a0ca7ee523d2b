package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.lucene.internal.tables.Field.Source;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares one question with a table field by field, which a term's postings are too coarse for.
 */
final class FieldMatcher {
  /** What a word earns in a name of which the question says nothing else. */
  private static final float PART_OF_NAME = 0.5f;

  private static final float CLEAR_MATCH = 0.6f;

  private final TableIndex index;
  private final List<Clue> clues;

  /** For each term, its place in {@link #hits}, counted from 1; 0 if the question lacks it. */
  private final int[] places;

  private final List<Hit> hits = new ArrayList<>();

  /** The clues that stand for one term. */
  private static final class Hit {
    final List<Stand> stands = new ArrayList<>(2);
    float strongest;
  }

  private record Stand(int clue, float strength) {}

  FieldMatcher(TableIndex index, List<Clue> clues) {
    this.index = index;
    this.clues = clues;
    places = new int[index.vocabulary.size()];
    for (int c = 0; c < clues.size(); c++) {
      for (Map.Entry<Integer, Float> term : clues.get(c).terms.entrySet()) {
        if (places[term.getKey()] == 0) {
          hits.add(new Hit());
          places[term.getKey()] = hits.size();
        }
        Hit hit = hits.get(places[term.getKey()] - 1);
        hit.stands.add(new Stand(c, term.getValue()));
        hit.strongest = Math.max(hit.strongest, term.getValue());
      }
    }
  }

  Candidate examine(int table) {
    Candidate candidate = new Candidate(table, clues.size());
    for (Field field : index.fields[table]) {
      float said = said(field);
      if (said > 0 && field.source != Source.AVOID_WHEN) {
        credit(candidate, field, said);
      }
    }
    for (Field field : index.fields[table]) {
      if (field.source == Source.AVOID_WHEN && isAvoided(candidate, field)) {
        candidate.set(Signal.AVOIDED, 1);
        candidate.remarks.add(
            new Wording("its notes say to avoid it when: %s", "其说明指出不宜用于：%s").with(field.label));
      }
    }
    return candidate;
  }

  /** How much each of the table's columns bears on the question. */
  Map<String, Double> columnScores(Candidate candidate) {
    Map<String, Double> scores = new LinkedHashMap<>();
    for (Field field : index.fields[candidate.table]) {
      float said = field.column == Field.NO_COLUMN ? 0 : said(field);
      if (said > 0) {
        scores.merge(
            columnName(candidate, field),
            (double) worth(field, said) * weightOfClues(field),
            Math::max);
      }
    }
    for (int c = 0; c < clues.size(); c++) {
      Field field = candidate.matchedIn[c];
      if (field != null && field.source == Source.VALUE) {
        scores.merge(
            columnName(candidate, field),
            (double) candidate.matches[c] * clues.get(c).amongTables,
            Math::max);
      }
    }
    return scores;
  }

  private String columnName(Candidate candidate, Field field) {
    return index.tables.get(candidate.table).columns().get(field.column).name();
  }

  private void credit(Candidate candidate, Field field, float said) {
    float worth = worth(field, said);
    boolean prose = field.source.form == Field.Form.PROSE;
    for (int term : field.terms) {
      for (Stand stand : standsFor(term)) {
        candidate.match(stand.clue, field, worth * stand.strength);
        float holds = stand.strength * (prose ? field.source.weight : 0.6f + 0.4f * said);
        candidate.holds[stand.clue] = Math.max(candidate.holds[stand.clue], holds);
      }
    }
    if (field.namesTable()) {
      candidate.raise(Signal.NAMED, said * said);
    }
  }

  /** The note applies if the question says most of it, or a word of it that the table lacks. */
  private boolean isAvoided(Candidate candidate, Field note) {
    for (int term : note.terms) {
      for (Stand stand : standsFor(term)) {
        if (stand.strength >= CLEAR_MATCH
            && clues.get(stand.clue).isSubject()
            && candidate.matches[stand.clue] == 0) {
          return true;
        }
      }
    }
    return said(note) >= CLEAR_MATCH;
  }

  private static float worth(Field field, float said) {
    boolean prose = field.source.form == Field.Form.PROSE;
    return field.source.weight * (prose ? 1 : PART_OF_NAME + (1 - PART_OF_NAME) * said);
  }

  /** The share of the field that the question says, from 0 to 1. */
  private float said(Field field) {
    float said = 0;
    for (int term : field.terms) {
      if (places[term] != 0) {
        said += index.rarity(term) * hits.get(places[term] - 1).strongest;
      }
    }
    if (said == 0) {
      return 0;
    }
    float all = 0;
    for (int term : field.terms) {
      all += index.rarity(term);
    }
    return said / all;
  }

  private float weightOfClues(Field field) {
    float sum = 0;
    for (int term : field.terms) {
      float best = 0;
      for (Stand stand : standsFor(term)) {
        best = Math.max(best, stand.strength * clues.get(stand.clue).amongTables);
      }
      sum += best;
    }
    return sum;
  }

  private List<Stand> standsFor(int term) {
    return places[term] == 0 ? List.of() : hits.get(places[term] - 1).stands;
  }
}
