package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.lucene.internal.graph.Link;
import dev.nl2sql.lucene.internal.tables.Candidate.Neighbour;
import dev.nl2sql.lucene.internal.tables.Query.Clue;
import dev.nl2sql.lucene.internal.vectors.Best;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Says in a sentence why a table is offered. */
final class Reasons {
  private static final int MOST_WORDS = 5;
  private static final float NOTABLE_MEANING = 0.3f;

  private final TableIndex index;
  private final List<Clue> clues;
  private final Locale language;

  Reasons(TableIndex index, List<Clue> clues, Locale language) {
    this.index = index;
    this.clues = clues;
    this.language = language;
  }

  String of(Candidate candidate) {
    List<String> parts = matches(candidate);
    candidate.remarks.forEach(remark -> parts.add(remark.in(language)));
    float meaning = candidate.get(Signal.MEANING);
    if (meaning >= NOTABLE_MEANING) {
      parts.add(say("it is close to the question in meaning", "它与问题的含义相近"));
    }
    join(candidate).ifPresent(parts::add);
    if (parts.isEmpty()) {
      parts.add(
          meaning > 0
              ? say("it is somewhat related to the question in meaning", "它与问题的含义有些关联")
              : say("it belongs with tables that match", "它与匹配的表属于同一组"));
    }
    String sentence = String.join(say("; ", "；"), parts);
    return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + say(".", "。");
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
    byPlace.forEach(
        (place, matched) ->
            parts.add(say("\"%s\" matches %s", "“%s”匹配%s", phrase(matched), place)));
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

  private String place(Field field) {
    return switch (field.source) {
      case NAME -> say("its name", "表名");
      case ALIAS -> say("its alias %s", "其别名 %s", field.label);
      case AREA -> say("its schema or prefix", "其模式名或前缀");
      case TERM -> say("the glossary term %s", "术语 %s", field.label);
      case CONCEPT, CONCEPT_DESCRIPTION -> say("the concept %s", "概念 %s", field.label);
      case RELATION -> say("the relation %s", "关系 %s", field.label);
      case COLUMN, KEY, COLUMN_ALIAS -> say("column %s", "列 %s", field.label);
      case COLUMN_DESCRIPTION -> say("the description of column %s", "列 %s 的描述", field.label);
      case VALUE -> say("the value %s", "值 %s", field.label);
      case DESCRIPTION -> say("its description", "其描述");
      case USE_WHEN, AVOID_WHEN -> say("its notes on when to use it", "其适用场景说明");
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
      case DECLARED -> say("it joins %s by %s", "它通过 %2$s 与 %1$s 关联", other, link.column());
      case RELATED -> say("it is related to %s (%s)", "它与 %s 相关（%s）", other, link.column());
      case INFERRED, SHARED ->
          say("it seems to join %s by %s", "它似乎通过 %2$s 与 %1$s 关联", other, link.column());
    };
  }

  private String say(String english, String chinese, Object... parts) {
    return new Wording(english, chinese).with(parts).in(language);
  }
}
