package dev.nl2sql.lucene.internal.graph;

import dev.nl2sql.lucene.internal.graph.Namespaces.Place;
import dev.nl2sql.lucene.internal.text.Lexicon;
import dev.nl2sql.lucene.internal.text.NameAnalyzer;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Guesses from names the joins that a warehouse does not declare. The guesses only help to rank
 * tables; they never reach a prompt as keys.
 */
final class JoinInference {
  private static final Set<String> KEY_ENDINGS =
      Set.of("id", "key", "code", "number", "sk", "fk", "uuid", "编号", "编码", "代码");
  private static final Pattern SHORT_KEY =
      Pattern.compile("(?i)(?!paid|void|grid|valid|guid|uuid)[a-z]{1,3}id");
  private static final int MOST_TARGETS = 3;
  private static final int MOST_SHARERS = 12;

  private final List<Table> tables;
  private final List<Place> places;
  private final NameAnalyzer analyzer;
  private final Map<String, List<String>> stems = new HashMap<>();

  /** Tables by what they are about. */
  private final Map<Name, List<Integer>> named = new HashMap<>();

  /** The same by the end of a longer name, or by a primary key. */
  private final Map<Name, List<Integer>> keyed = new HashMap<>();

  private record Name(String area, List<String> words) {}

  JoinInference(List<Table> tables, List<Place> places, NameAnalyzer analyzer) {
    this.tables = tables;
    this.places = places;
    this.analyzer = analyzer;
    for (int t = 0; t < tables.size(); t++) {
      List<String> subject =
          stems(places.get(t).localName()).stream()
              .filter(word -> !Namespaces.isLayer(word))
              .toList();
      register(named, subject, t);
      Table table = tables.get(t);
      for (Column column : table.columns()) {
        List<String> about = keySubject(column.name());
        boolean primary = table.primaryKey().equals(List.of(column.name()));
        boolean ending = about.size() < subject.size() && tail(subject, about.size()).equals(about);
        if (primary || ending) {
          register(keyed, about, t);
        }
      }
    }
  }

  /** Returns the links from those tables for which {@code wanted} holds. */
  List<Link> links(IntPredicate wanted) {
    List<Link> links = new ArrayList<>();
    Map<Name, List<Link>> sharers = new LinkedHashMap<>();
    for (int t = 0; t < tables.size(); t++) {
      Table table = tables.get(t);
      for (Column column : wanted.test(t) ? table.columns() : List.<Column>of()) {
        List<String> subject = keySubject(column.name());
        if (subject.isEmpty()
            || table.foreignKeys().stream()
                .anyMatch(key -> key.columns().contains(column.name()))) {
          continue;
        }
        List<Integer> targets = targets(t, subject);
        for (int target : targets.contains(t) ? List.<Integer>of() : targets) {
          links.add(new Link(t, target, Link.Kind.INFERRED, column.name()));
        }
        if (targets.isEmpty()) {
          sharers
              .computeIfAbsent(new Name(places.get(t).area(), subject), k -> new ArrayList<>())
              .add(new Link(t, t, Link.Kind.SHARED, column.name()));
        }
      }
    }
    for (List<Link> ends : sharers.values()) {
      for (int a = 0; a < ends.size() && ends.size() <= MOST_SHARERS; a++) {
        for (Link end : ends.subList(a + 1, ends.size())) {
          links.add(
              new Link(ends.get(a).from(), end.from(), Link.Kind.SHARED, ends.get(a).column()));
        }
      }
    }
    return links;
  }

  /** Tries "ship customer" before "customer", and the table's own area before the others. */
  private List<Integer> targets(int table, List<String> subject) {
    String area = places.get(table).area();
    for (int length = subject.size(); length > 0; length--) {
      Name name = new Name(area, tail(subject, length));
      List<Integer> targets = named.getOrDefault(name, keyed.getOrDefault(name, List.of()));
      if (!targets.isEmpty()) {
        return targets.size() <= MOST_TARGETS ? targets : List.of();
      }
    }
    List<Integer> elsewhere = named.getOrDefault(new Name("*", subject), List.of());
    return elsewhere.size() == 1
            && tables.get(table).foreignKeys().isEmpty()
            && hasKey(elsewhere.get(0), subject)
        ? elsewhere
        : List.of();
  }

  private boolean hasKey(int table, List<String> subject) {
    return tables.get(table).columns().stream()
        .anyMatch(
            column ->
                column.name().equalsIgnoreCase("id") || keySubject(column.name()).equals(subject));
  }

  private void register(Map<Name, List<Integer>> index, List<String> words, int table) {
    for (String area :
        words.isEmpty() ? List.<String>of() : List.of(places.get(table).area(), "*")) {
      List<Integer> known = index.computeIfAbsent(new Name(area, words), k -> new ArrayList<>());
      if (known.isEmpty() || known.get(known.size() - 1) != table) {
        known.add(table);
      }
    }
  }

  /** What a key column identifies: "customer" for {@code customer_id}; nothing if it is no key. */
  private List<String> keySubject(String column) {
    List<String> words =
        stems(column.endsWith("_no") || column.endsWith("_NO") ? column + "_id" : column);
    if (words.size() < 2) {
      // A short key such as "pid" has no word to split off.
      return SHORT_KEY.matcher(column).matches() ? words : List.of();
    }
    String last = words.get(words.size() - 1);
    if (KEY_ENDINGS.contains(last)) {
      // The pair of characters before a Chinese ending straddles it.
      return words.subList(0, words.size() - (last.charAt(0) > 'z' ? 2 : 1));
    }
    return words.get(0).equals("id") ? words.subList(1, words.size()) : List.of();
  }

  private List<String> stems(String name) {
    return stems.computeIfAbsent(
        name, k -> analyzer.words(name).stream().map(Lexicon::stem).toList());
  }

  private static List<String> tail(List<String> words, int length) {
    return words.subList(words.size() - length, words.size());
  }
}
