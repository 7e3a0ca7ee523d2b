package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A rule of the grammar. It gives every way in which it matches, and leaves the choice for later.
 */
@FunctionalInterface
interface Rule<T> {
  List<Match<T>> at(int position);

  /** Matches no tokens. */
  static <T> Rule<T> just(T value) {
    return position -> List.of(new Match<>(position, value, List.of(), List.of()));
  }

  static <T> Rule<T> never() {
    return position -> List.of();
  }

  /** Matches as any of the rules does. It remembers its matches, so it serves one question. */
  @SafeVarargs
  static <T> Rule<T> anyOf(Rule<? extends T>... rules) {
    Map<Integer, List<Match<T>>> known = new HashMap<>();
    return position -> {
      List<Match<T>> matches = known.get(position);
      if (matches == null) {
        Set<Match<T>> found = new LinkedHashSet<>();
        for (Rule<? extends T> rule : rules) {
          rule.at(position).forEach(match -> found.add(match.with(match.value())));
        }
        matches = List.copyOf(found);
        known.put(position, matches);
      }
      return matches;
    };
  }

  /** Goes on with a rule that depends on what this one matched. */
  default <U> Rule<U> then(Function<T, Rule<U>> next) {
    return position -> {
      List<Match<U>> matches = new ArrayList<>();
      for (Match<T> first : at(position)) {
        next.apply(first.value())
            .at(first.end())
            .forEach(second -> matches.add(first.followedBy(second)));
      }
      return matches;
    };
  }

  /** Goes on with another rule, and combines the two values. */
  default <U, V> Rule<V> and(Rule<U> next, BiFunction<T, U, V> combine) {
    return then(first -> next.map(second -> combine.apply(first, second)));
  }

  /** Goes on with another rule, and keeps its value. */
  default <U> Rule<U> before(Rule<U> next) {
    return then(first -> next);
  }

  /** Goes on with another rule, and keeps this one's value. */
  default Rule<T> skipping(Rule<?> next) {
    return then(first -> next.map(second -> first));
  }

  default <U> Rule<U> map(Function<T, U> function) {
    return position ->
        at(position).stream().map(match -> match.with(function.apply(match.value()))).toList();
  }

  default Rule<T> where(Predicate<T> test) {
    return position -> at(position).stream().filter(match -> test.test(match.value())).toList();
  }

  /** Keeps the matches that have no word in a role. */
  default Rule<T> without(Role role) {
    return position ->
        at(position).stream()
            .filter(match -> match.edges().stream().noneMatch(edge -> edge.is(role)))
            .toList();
  }

  default Rule<T> orElse(T absent) {
    return anyOf(this, just(absent));
  }

  /** Matches this or nothing, and tells which. */
  default Rule<Boolean> optional() {
    return map(value -> true).orElse(false);
  }

  /** Matches this once or more, with a separator in between. */
  default Rule<List<T>> separatedBy(Rule<?> separator) {
    return then(
        first ->
            separator
                .then(s -> separatedBy(separator))
                .orElse(List.of())
                .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList()));
  }
}
