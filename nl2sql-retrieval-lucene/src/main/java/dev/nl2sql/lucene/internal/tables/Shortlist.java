package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.graph.Link;
import dev.nl2sql.lucene.internal.graph.TableGraph;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import dev.nl2sql.lucene.internal.vectors.Best;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The first pass, and the only one whose cost grows with the catalog: scores tables and areas by
 * BM25, and picks a bounded number of tables for a closer look.
 */
final class Shortlist {
  private static final int BY_WORDS = 40;
  private static final int WITH_AREA = 80;
  private static final int SEEDS = 12;
  private static final int MOST_NEIGHBOURS = 16;
  private static final int WHOLE_AREAS = 3;
  private static final int SMALL_AREA = 16;

  private final TableGraph graph;
  private final BitSet dropped;
  private final float[] tableScores;
  private final float[] areaScores;

  /** Scores all but the {@code dropped} tables, and tells each clue how rare it is. */
  Shortlist(TableIndex index, List<Clue> clues, BitSet dropped) {
    this.graph = index.graph;
    this.dropped = dropped;
    tableScores = new float[index.tables.size()];
    areaScores = new float[graph.areaCount()];
    Tally inTables = new Tally(tableScores.length);
    Tally inAreas = new Tally(areaScores.length);
    Postings postings = index.postings;
    for (Clue clue : clues) {
      for (Map.Entry<Integer, Float> term : clue.terms.entrySet()) {
        float strength = term.getValue();
        int end = postings.end(term.getKey());
        for (int p = postings.start(term.getKey()); p < end; p++) {
          int table = postings.table(p);
          if (!dropped.get(table)) {
            inTables.note(table, strength, postings.weight(p));
            inAreas.note(graph.area(table), strength, postings.weight(p));
          }
        }
      }
      clue.amongTables = inTables.addTo(tableScores, clue.weight * clue.stress);
      clue.amongAreas = inAreas.addTo(areaScores, clue.weight * clue.stress);
    }
  }

  float bm25(int table) {
    return tableScores[table];
  }

  boolean matchesArea(int area) {
    return areaScores[area] > 0;
  }

  /** Returns the likely tables, those {@code suggested} by other means, and their neighbours. */
  Set<Integer> tables(Collection<Integer> suggested, int wanted) {
    Set<Integer> chosen = new LinkedHashSet<>();
    int[] byWords = Best.of(tableScores, Math.max(wanted, BY_WORDS));
    int[] bestAreas = Best.of(areaScores, WHOLE_AREAS);
    if (byWords.length > 0) {
      float areaFactor = 2 * tableScores[byWords[0]] / areaScores[bestAreas[0]];
      float[] fused = new float[tableScores.length];
      for (int t = 0; t < fused.length; t++) {
        fused[t] =
            tableScores[t] == 0 ? 0 : tableScores[t] + areaFactor * areaScores[graph.area(t)];
      }
      Arrays.stream(Best.of(fused, WITH_AREA)).forEach(chosen::add);
    }
    List<Integer> seeds = new ArrayList<>(chosen.stream().limit(SEEDS).toList());
    seeds.addAll(suggested.stream().limit(SEEDS / 2).toList());
    Arrays.stream(byWords).forEach(chosen::add);
    chosen.addAll(suggested);
    for (int seed : seeds) {
      List<Link> links =
          graph.links(seed).size() <= MOST_NEIGHBOURS ? graph.links(seed) : graph.upwardLinks(seed);
      links.stream().limit(2 * MOST_NEIGHBOURS).forEach(link -> chosen.add(link.other(seed)));
    }
    for (int area : bestAreas) {
      if (graph.members(area).size() <= SMALL_AREA) {
        chosen.addAll(graph.members(area));
      }
    }
    chosen.removeIf(dropped::get);
    return chosen;
  }

  /** One clue's best match in each document, be that a table or an area. */
  private static final class Tally {
    private final float[] strengths;
    private final float[] scores;
    private final int[] touched;
    private int count;

    Tally(int documents) {
      strengths = new float[documents];
      scores = new float[documents];
      touched = new int[documents];
    }

    void note(int document, float strength, float weight) {
      if (strengths[document] == 0) {
        touched[count++] = document;
      }
      if (strength > strengths[document]) {
        strengths[document] = strength;
      }
      if (strength * weight > scores[document]) {
        scores[document] = strength * weight;
      }
    }

    /** Adds the clue's scores, forgets them, and returns its weight times its rarity. */
    float addTo(float[] totals, float weight) {
      // A guess counts as part of an occurrence.
      float frequency = 0;
      for (int i = 0; i < count; i++) {
        frequency += strengths[touched[i]];
      }
      float factor = weight * Postings.idf(frequency, totals.length);
      for (int i = 0; i < count; i++) {
        totals[touched[i]] += factor * scores[touched[i]];
        strengths[touched[i]] = 0;
        scores[touched[i]] = 0;
      }
      count = 0;
      return factor;
    }
  }
}
