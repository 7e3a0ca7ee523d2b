package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.lucene.internal.graph.Link;
import dev.nl2sql.lucene.internal.graph.TableGraph;
import dev.nl2sql.lucene.internal.tables.Candidate.Neighbour;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Weighs each candidate in its context. A question is answered by a few joined tables of one area,
 * so a table gains from what its area and its neighbours explain, and from explaining what they do
 * not.
 */
final class Fusion {
  /** An area that explains this much less weight than the best is e times less likely. */
  private static final float AREA_DOUBT = 3;

  /** A long question has more words that match by chance, so the doubt grows with it. */
  private static final float RELATIVE_DOUBT = 0.05f;

  /** What a neighbour's match is worth beside a table's own. */
  private static final float BORROWED = 0.8f;

  /** A copy is asked for if it matches a word this much better than its original does. */
  private static final float SINGLED_OUT = 0.3f;

  private static final int COVERING_TABLES = 5;
  private static final int TABLES_OF_A_QUERY = 3;

  private final TableIndex index;
  private final TableGraph graph;
  private final float[] weights;
  private final float[] areaWeights;
  private final List<Candidate> candidates;
  private final Map<Integer, List<Candidate>> areas = new LinkedHashMap<>();

  private Fusion(TableIndex index, List<Clue> clues, List<Candidate> candidates) {
    this.index = index;
    this.graph = index.graph;
    this.candidates = candidates;
    for (Candidate candidate : candidates) {
      areas.computeIfAbsent(graph.area(candidate.table), k -> new ArrayList<>()).add(candidate);
    }
    weights = new float[clues.size()];
    areaWeights = new float[clues.size()];
    for (int c = 0; c < weights.length; c++) {
      weights[c] = clues.get(c).amongTables;
      areaWeights[c] = clues.get(c).amongAreas;
    }
  }

  /** Sets the candidates' remaining signals, and returns them best first. */
  static List<Candidate> rank(TableIndex index, List<Clue> clues, Map<Integer, Candidate> byTable) {
    List<Candidate> ranked = new ArrayList<>(byTable.values());
    Fusion fusion = new Fusion(index, clues, ranked);
    fusion.connect(byTable);
    fusion.weighAlone();
    fusion.markCopies(byTable);
    fusion.weighInAreas();
    fusion.weighAmongNeighbours();
    JoinPaths.mark(ranked);
    fusion.markLeadingArea();
    ranked.sort(
        Comparator.comparingDouble((Candidate c) -> -c.score()).thenComparingInt(c -> c.table));
    return ranked;
  }

  private void connect(Map<Integer, Candidate> byTable) {
    for (Candidate candidate : candidates) {
      for (Link link : graph.upwardLinks(candidate.table)) {
        Candidate other = byTable.get(link.other(candidate.table));
        if (other != null) {
          candidate.neighbours.add(new Neighbour(other, link));
          other.neighbours.add(new Neighbour(candidate, link));
        }
      }
    }
  }

  private void weighAlone() {
    for (Candidate candidate : candidates) {
      candidate.set(Signal.FIELDS, sum(weights, candidate.matches));
      candidate.set(Signal.REFERRED, saturated(graph.referrers(candidate.table), 20));
      candidate.set(
          Signal.WIDTH, saturated(index.tables.get(candidate.table).columns().size(), 40));
    }
    normalise(Signal.FIELDS);
    normalise(Signal.BM25);
  }

  private void markCopies(Map<Integer, Candidate> byTable) {
    for (Candidate candidate : candidates) {
      Candidate original = byTable.get(index.originals.getOrDefault(candidate.table, -1));
      if (original != null
          && IntStream.range(0, weights.length)
              .allMatch(c -> candidate.matches[c] < original.matches[c] + SINGLED_OUT)) {
        candidate.set(Signal.COPY, 1);
        candidate.remarks.add(
            new Wording("it looks like a copy of %s", "它像是 %s 的副本")
                .with(index.tables.get(original.table).name()));
      }
    }
  }

  private void markLeadingArea() {
    double floor = candidates.stream().mapToDouble(Candidate::score).min().orElse(0);
    List<Candidate> leading = List.of();
    double best = 0;
    for (List<Candidate> members : areas.values()) {
      double lead =
          members.stream()
              .map(member -> member.score() - floor)
              .sorted(Comparator.reverseOrder())
              .limit(TABLES_OF_A_QUERY)
              .reduce(0.0, Double::sum);
      if (lead > best) {
        leading = members;
        best = lead;
      }
    }
    leading.forEach(member -> member.set(Signal.LEADING_AREA, 1));
  }

  private void weighInAreas() {
    areas.forEach(this::weighInArea);
    float best = highest(Signal.AREA);
    for (Candidate candidate : candidates) {
      candidate.set(
          Signal.AREA,
          (float)
              Math.exp((candidate.get(Signal.AREA) - best) / (AREA_DOUBT + RELATIVE_DOUBT * best)));
    }
    normalise(Signal.SHARE);
    normalise(Signal.COVER);
  }

  private void weighInArea(int area, List<Candidate> members) {
    float[] best = new float[weights.length];
    float[] total = new float[weights.length];
    float meaning = 0;
    for (Candidate member : members) {
      for (int c = 0; c < best.length; c++) {
        best[c] = Math.max(best[c], member.matches[c]);
        total[c] += member.matches[c] * member.matches[c];
      }
      meaning = Math.max(meaning, member.get(Signal.MEANING));
    }
    float explained = sum(areaWeights, best);
    // No area counts as smaller than the typical one, or stray tables would beat a warehouse's
    // core.
    float smallness =
        1 - saturated(Math.max(graph.members(area).size(), graph.typicalAreaSize()), 150);
    for (Candidate member : members) {
      float share = 0;
      for (int c = 0; c < best.length; c++) {
        float match = member.matches[c];
        share += match == 0 ? 0 : weights[c] * match * (match * match / total[c]);
      }
      member.set(Signal.SHARE, share);
      member.set(Signal.AREA, explained);
      member.set(Signal.AREA_MEANING, meaning);
      member.set(Signal.SMALL_AREA, smallness);
    }
    cover(members);
  }

  private void cover(List<Candidate> members) {
    float[] covered = new float[weights.length];
    for (int round = 0; round < Math.min(COVERING_TABLES, members.size()); round++) {
      Candidate pick = null;
      float most = 0;
      for (Candidate member : members) {
        float gain = gain(covered, member, 1);
        if (gain > most) {
          pick = member;
          most = gain;
        }
      }
      if (pick == null) {
        return;
      }
      pick.set(Signal.COVER, (float) Math.sqrt(most));
      absorb(covered, pick, 1);
    }
  }

  private void weighAmongNeighbours() {
    for (Candidate candidate : candidates) {
      float[] around = candidate.matches.clone();
      float bestGain = 0;
      float first = 0;
      float second = 0;
      for (Neighbour neighbour : candidate.neighbours) {
        Candidate other = neighbour.candidate();
        float certainty = neighbour.link().kind().certainty();
        absorb(around, other, BORROWED * certainty);
        bestGain = Math.max(bestGain, gain(candidate.matches, other, certainty));
        float pull = certainty * (other.get(Signal.SHARE) + other.get(Signal.FIELDS)) / 2;
        second = Math.max(second, Math.min(first, pull));
        first = Math.max(first, pull);
        candidate.raise(Signal.NEIGHBOUR_MEANING, certainty * other.get(Signal.MEANING));
      }
      candidate.set(Signal.PAIR, sum(weights, candidate.matches) + bestGain);
      candidate.set(Signal.NEIGHBOURHOOD, sum(weights, around));
      candidate.set(Signal.NEIGHBOUR, first);
      candidate.set(Signal.BRIDGE, second);
    }
    normalise(Signal.PAIR);
    normalise(Signal.NEIGHBOURHOOD);
  }

  /**
   * The weight that {@code other}'s matches, discounted by {@code factor}, add to those covered.
   */
  private float gain(float[] covered, Candidate other, float factor) {
    float gain = 0;
    for (int c = 0; c < covered.length; c++) {
      gain += weights[c] * Math.max(0, factor * other.matches[c] - covered[c]);
    }
    return gain;
  }

  private static void absorb(float[] covered, Candidate other, float factor) {
    for (int c = 0; c < covered.length; c++) {
      covered[c] = Math.max(covered[c], factor * other.matches[c]);
    }
  }

  private float highest(Signal signal) {
    float highest = 0;
    for (Candidate candidate : candidates) {
      highest = Math.max(highest, candidate.get(signal));
    }
    return highest;
  }

  private void normalise(Signal signal) {
    float highest = highest(signal);
    if (highest > 0) {
      candidates.forEach(candidate -> candidate.set(signal, candidate.get(signal) / highest));
    }
  }

  /** From 0 for none to 1 for {@code plenty}, on a logarithmic scale. */
  private static float saturated(int count, int plenty) {
    return (float) (Math.log(1.0 + Math.min(count, plenty)) / Math.log(1.0 + plenty));
  }

  private static float sum(float[] weights, float[] matches) {
    float sum = 0;
    for (int c = 0; c < weights.length; c++) {
      sum += weights[c] * matches[c];
    }
    return sum;
  }
}
