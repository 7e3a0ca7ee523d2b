package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.lucene.internal.tables.Candidate.Neighbour;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Credits the tables that a query must pass through, though the question never mentions them. */
final class JoinPaths {
  private static final int ENDS = 6;
  private static final int LONGEST = 4;

  private JoinPaths() {}

  /** Marks the shortest ways between the best of the tables that cover the question. */
  static void mark(List<Candidate> candidates) {
    List<Candidate> ends =
        candidates.stream()
            .filter(candidate -> candidate.get(Signal.COVER) > 0)
            .sorted(Comparator.comparingDouble(candidate -> -candidate.score()))
            .limit(ENDS)
            .toList();
    for (int i = 0; i + 1 < ends.size(); i++) {
      Candidate from = ends.get(i);
      Map<Candidate, Candidate> previous = ways(from);
      for (Candidate to : ends.subList(i + 1, ends.size())) {
        float need = Math.min(from.get(Signal.COVER), to.get(Signal.COVER));
        for (Candidate on = previous.get(to);
            on != null && !on.equals(from);
            on = previous.get(on)) {
          on.raise(Signal.PATH, need);
        }
      }
    }
  }

  /** For each table within reach, the one before it; the better table wins between equal ways. */
  private static Map<Candidate, Candidate> ways(Candidate from) {
    Map<Candidate, Candidate> previous = new HashMap<>(Map.of(from, from));
    List<Candidate> frontier = List.of(from);
    for (int length = 1; length <= LONGEST; length++) {
      List<Candidate> next = new ArrayList<>();
      for (Candidate at : frontier) {
        for (Neighbour neighbour : at.neighbours) {
          if (previous.putIfAbsent(neighbour.candidate(), at) == null) {
            next.add(neighbour.candidate());
          }
        }
      }
      next.sort(Comparator.comparingDouble(candidate -> -candidate.score()));
      frontier = next;
    }
    return previous;
  }
}
