package dev.nl2sql.assistant.internal.routing;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.sql.internal.bundled.Bundled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Messages whose routes are known, and the search for those nearest to a new one. Immutable. */
public final class RoutingExamples {
  private static final int MAX_LENGTH = 300;
  private static final Pattern RUN = Pattern.compile("\\p{IsHan}+|[\\p{L}\\p{N}&&[^\\p{IsHan}]]+");

  /** A message and its route. */
  public record Example(String message, Route route) {
    /** Refuses what would not fit a short prompt. */
    public Example {
      message = Texts.oneLine(message);
      requireNonNull(route, "route");
      if (terms(message).isEmpty() || message.length() > MAX_LENGTH) {
        throw new IllegalArgumentException(
            "A routing example needs words, and at most " + MAX_LENGTH + " characters.");
      }
    }
  }

  /** An example with its likeness to a message, from 0 to 1. */
  record Hit(Example example, double likeness) {}

  private record Entry(Example example, Set<String> terms) {}

  private final List<Entry> entries;
  private final Map<List<String>, Route> ownByWords = new HashMap<>();
  private final Map<String, Integer> frequencies = new HashMap<>();

  /** Adds an application's examples to the shipped ones. Of two that are alike, the later wins. */
  public RoutingExamples(List<Example> own) {
    own.forEach(example -> ownByWords.put(terms(example.message()), example.route()));
    entries =
        Stream.concat(own.stream(), shipped().stream())
            .filter(
                example ->
                    ownByWords.getOrDefault(terms(example.message()), example.route())
                        == example.route())
            .distinct()
            .map(example -> new Entry(example, Set.copyOf(terms(example.message()))))
            .toList();
    entries.forEach(
        entry -> entry.terms().forEach(term -> frequencies.merge(term, 1, Integer::sum)));
  }

  /** Reads a YAML or JSON file with a list of messages under each route's name. */
  public static List<Example> read(Path file) {
    Node root = Node.read(file);
    if (root.isNull()) {
      throw root.error("is empty. List messages under the names of their routes.");
    }
    Fields.checkVersion(root, 1);
    Fields fields =
        Fields.of(root, List.of("version", "query", "analysis", "dashboard", "knowledge"));
    List<Example> examples = new ArrayList<>();
    for (Route route : Route.values()) {
      for (Node message :
          fields
              .get(route.name().toLowerCase(Locale.ROOT))
              .map(Node::oneOrMore)
              .orElse(List.of())) {
        try {
          examples.add(new Example(message.text(), route));
        } catch (IllegalArgumentException e) {
          throw message.error("an example needs words, and at most " + MAX_LENGTH + " characters.");
        }
      }
    }
    return examples;
  }

  /** The route that the application gave to these very words. */
  Optional<Route> declared(String message) {
    return Optional.ofNullable(ownByWords.get(terms(message)));
  }

  /** The nearest examples, best first, by the cosine of their terms' rarities. */
  List<Hit> nearest(String message, int count) {
    Set<String> terms = Set.copyOf(terms(message));
    double length = Math.sqrt(weight(terms.stream()));
    return entries.stream()
        .filter(entry -> !Collections.disjoint(terms, entry.terms()))
        .map(
            entry ->
                new Hit(
                    entry.example(),
                    weight(entry.terms().stream().filter(terms::contains))
                        / (length * Math.sqrt(weight(entry.terms().stream())))))
        .sorted(Comparator.comparingDouble(Hit::likeness).reversed())
        .limit(count)
        .toList();
  }

  private double weight(Stream<String> terms) {
    return terms
        .sorted()
        .mapToDouble(
            term -> Math.log(1 + entries.size() / (1.0 + frequencies.getOrDefault(term, 0))))
        .map(rarity -> rarity * rarity)
        .sum();
  }

  /** Words, and pairs of Chinese characters. Small words stay, since "why" decides a route. */
  private static List<String> terms(String message) {
    List<String> terms = new ArrayList<>();
    Matcher runs = RUN.matcher(Reading.fold(message));
    while (runs.find()) {
      String run = runs.group();
      if (Character.isIdeographic(run.codePointAt(0)) && run.length() > 1) {
        IntStream.range(1, run.length()).forEach(i -> terms.add(run.substring(i - 1, i + 1)));
      } else {
        terms.add(Vocabulary.singular(run));
      }
    }
    return terms;
  }

  private static List<Example> shipped() {
    List<Example> examples = new ArrayList<>();
    Route route = Route.QUERY;
    for (String line :
        Bundled.text(RoutingExamples.class.getResourceAsStream("examples.txt")).lines().toList()) {
      if (line.startsWith("[")) {
        route = Route.valueOf(line.substring(1, line.length() - 1).toUpperCase(Locale.ROOT));
      } else if (!line.startsWith("#")) {
        examples.add(new Example(line, route));
      }
    }
    return examples;
  }
}
