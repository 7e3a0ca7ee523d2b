package dev.nl2sql.view;

import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.knowledge.Item;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Lessons, indexed by their words. Immutable and thread-safe. */
public final class Lessons {
  private static final Lessons NONE = new Lessons(List.of(), "");
  private static final int EXAMPLES = 3;
  private static final int TERMS = 5;
  private static final int MAX_EXAMINED = 100;
  private static final double LEAST_LIKENESS = 0.25;

  private record Indexed(Lesson lesson, List<Words> keys) {}

  private record Match(Lesson lesson, double score) {}

  private final List<List<Indexed>> parts;
  private final String version;

  private Lessons(List<List<Indexed>> parts, String version) {
    this.parts = parts;
    this.version = version;
  }

  /** Returns no lessons. */
  public static Lessons none() {
    return NONE;
  }

  /** Indexes lessons. Of two for the same question or term, the earlier one is shown. */
  public static Lessons of(List<Lesson> lessons) {
    if (lessons.isEmpty()) {
      return NONE;
    }
    List<Indexed> indexed =
        lessons.stream()
            .map(lesson -> new Indexed(lesson, lesson.keys().stream().map(Words::of).toList()))
            .toList();
    return new Lessons(
        List.of(indexed), Digests.of(lessons.stream().map(Lesson::identity).toList()));
  }

  /** Returns these lessons followed by others, without indexing either again. */
  public Lessons plus(Lessons later) {
    return new Lessons(
        Stream.concat(parts.stream(), later.parts.stream()).toList(), version + later.version);
  }

  /** A short text that is equal only for equal lessons, and empty for none. Takes no work. */
  String version() {
    return version;
  }

  /**
   * Returns the terms that a question uses, and the examples whose questions are most like it, as
   * far as the view may see them.
   */
  public List<Item> find(String question, UserView view) {
    if (parts.isEmpty()) {
      return List.of();
    }
    Words asked = Words.of(question);
    return Stream.concat(
            best(Item.Kind.TERM, TERMS, key -> asked.contains(key) ? 1 : 0, view),
            best(Item.Kind.EXAMPLE, EXAMPLES, asked::likeness, view))
        .toList();
  }

  private Stream<Item> best(
      Item.Kind kind, int count, ToDoubleFunction<Words> score, UserView view) {
    List<Match> matches = new ArrayList<>();
    for (List<Indexed> part : parts) {
      for (Indexed one : part) {
        if (one.lesson().item().kind() == kind) {
          double best = one.keys().stream().mapToDouble(score).max().orElse(0);
          if (best >= LEAST_LIKENESS && one.lesson().isFor(view)) {
            matches.add(new Match(one.lesson(), best));
          }
        }
      }
    }
    matches.sort(Comparator.comparingDouble(match -> -match.score()));
    Map<String, Item> found = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(matches.size(), MAX_EXAMINED) && found.size() < count; i++) {
      matches.get(i).lesson().boundIn(view).ifPresent(item -> found.putIfAbsent(item.id(), item));
    }
    return found.values().stream();
  }
}
