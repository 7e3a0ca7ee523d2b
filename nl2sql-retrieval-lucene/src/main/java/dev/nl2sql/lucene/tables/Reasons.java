package dev.nl2sql.lucene.tables;

import dev.nl2sql.lucene.graph.Link;
import dev.nl2sql.lucene.tables.Candidate.Neighbour;
import dev.nl2sql.lucene.tables.Query.Clue;
import dev.nl2sql.lucene.vectors.Best;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says in a sentence why a table is offered. */
final class Reasons {
  private static final int MOST_WORDS = 5;
  private static final float NOTABLE_MEANING = 0.3f;

  private final TableIndex index;
  private final List<Clue> clues;

  Reasons(TableIndex index, List<Clue> clues) {
    this.index = index;
    this.clues = clues;
  }

  String of(Candidate candidate) {
    List<String> parts = matches(candidate);
    parts.addAll(candidate.remarks);
    float meaning = candidate.get(Signal.MEANING);
    if (meaning >= NOTABLE_MEANING) {
      parts.add("it is close to the question in meaning");
    }
    join(candidate).ifPresent(parts::add);
    if (parts.isEmpty()) {
      parts.add(
          meaning > 0
              ? "it is somewhat related to the question in meaning"
              : "it belongs with tables that match");
    }
    String sentence = String.join("; ", parts);
    return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + ".";
  }

  private List<String> matches(Candidate candidate) {
    float[] worth = new float[clues.size()];
    for (int c = 0; c < worth.length; c++) {
      worth[c] = candidate.matches[c] * clues.get(c).amongTables;
    }
    int[] best = Best.of(worth, MOST_WORDS);
    Map<String, List<Integer>> byPlace = new LinkedHashMap<>();
    for (int c : best) {
      Field field = candidate.matchedIn[c];
      if (field != null && worth[c] >= worth[best[0]] / 3) {
        byPlace.computeIfAbsent(place(field), k -> new ArrayList<>()).add(c);
      }
    }
    List<String> parts = new ArrayList<>();
    byPlace.forEach((place, matched) -> parts.add("\"" + phrase(matched) + "\" matches " + place));
    return parts;
  }

  private String phrase(List<Integer> matched) {
    StringBuilder phrase = new StringBuilder();
    int end = -1;
    for (int c : matched.stream().sorted().toList()) {
      Clue clue = clues.get(c);
      // Pairs of Chinese characters overlap.
      boolean overlaps = clue.word.isHan() && clue.word.start() == end - 1;
      phrase.append(overlaps ? clue.written.substring(1) : (end < 0 ? "" : " ") + clue.written);
      end = clue.word.end();
    }
    return phrase.toString();
  }

  private static String place(Field field) {
    return switch (field.source) {
      case NAME -> "its name";
      case ALIAS -> "its alias " + field.label;
      case AREA -> "its schema or prefix";
      case TERM -> "the glossary term " + field.label;
      case CONCEPT, CONCEPT_DESCRIPTION -> "the concept " + field.label;
      case RELATION -> "the relation " + field.label;
      case COLUMN, KEY, COLUMN_ALIAS -> "column " + field.label;
      case COLUMN_DESCRIPTION -> "the description of column " + field.label;
      case VALUE -> "the value " + field.label;
      case DESCRIPTION -> "its description";
      case USE_WHEN, AVOID_WHEN -> "its notes on when to use it";
    };
  }

  private Optional<String> join(Candidate candidate) {
    return candidate.neighbours.stream()
        .filter(
            neighbour -> neighbour.candidate().get(Signal.FIELDS) > candidate.get(Signal.FIELDS))
        .max(Comparator.comparingDouble(neighbour -> neighbour.candidate().score()))
        .map(this::describe);
  }

  private String describe(Neighbour neighbour) {
    Link link = neighbour.link();
    String other = index.tables.get(neighbour.candidate().table).name().name();
    return switch (link.kind()) {
      case DECLARED -> "it joins " + other + " by " + link.column();
      case RELATED -> "it is related to " + other + " (" + link.column() + ")";
      case INFERRED, SHARED -> "it seems to join " + other + " by " + link.column();
    };
  }
}
