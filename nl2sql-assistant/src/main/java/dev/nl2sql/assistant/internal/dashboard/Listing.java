package dev.nl2sql.assistant.internal.dashboard;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.assistant.Link;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.assistant.internal.knowledge.Keywords;
import dev.nl2sql.assistant.internal.knowledge.Synonyms.Topic;
import dev.nl2sql.internal.text.Texts;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A dashboard with its words read, ready to be compared with messages. Immutable. */
final class Listing {
  private static final int MAX_DESCRIPTION = 300;

  private final Dashboard dashboard;
  private final List<Part> parts;
  private final Map<String, Keywords> panels = new LinkedHashMap<>();

  /** A word counts for more in a title than in a query. */
  private record Part(Keywords words, double weight) {
    Part(List<String> texts, double weight) {
      this(Keywords.of(String.join("\n", texts)), weight);
    }
  }

  Listing(Dashboard dashboard) {
    this.dashboard = dashboard;
    parts =
        List.of(
            new Part(List.of(dashboard.title()), 3),
            new Part(dashboard.keywords(), 2),
            new Part(dashboard.metrics(), 2),
            new Part(List.copyOf(dashboard.panels().keySet()), 1.5),
            new Part(List.of(dashboard.description()), 1),
            new Part(dashboard.tables(), 1),
            new Part(dashboard.details(), 0.5));
    dashboard.panels().keySet().forEach(title -> panels.put(title, Keywords.of(title)));
  }

  Dashboard dashboard() {
    return dashboard;
  }

  /** How much it has to do with a topic; 0 for nothing. */
  double bearingOn(Topic topic) {
    return parts.stream()
        .filter(part -> topic.isIn(part.words()))
        .mapToDouble(Part::weight)
        .max()
        .orElse(0);
  }

  /** The one panel that has most to do with the topics, unless the title says it all. */
  Optional<String> panelFor(List<Topic> topics) {
    if (topics.stream().allMatch(topic -> topic.isIn(parts.get(0).words()))) {
      return Optional.empty();
    }
    String best = null;
    double most = 0.5;
    for (Map.Entry<String, Keywords> panel : panels.entrySet()) {
      double weight =
          topics.stream()
              .filter(topic -> topic.isIn(panel.getValue()))
              .mapToDouble(Topic::weight)
              .sum();
      if (weight > most) {
        best = panel.getKey();
        most = weight;
      } else if (weight == most) {
        best = null;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Whether each topic is a value of one of its filters. */
  boolean canFilterBy(List<Topic> topics) {
    List<Keywords> values =
        dashboard.filters().values().stream().flatMap(List::stream).map(Keywords::of).toList();
    return topics.stream().allMatch(topic -> values.stream().anyMatch(topic::isIn));
  }

  /** Links to the dashboard, with the filters that the message names. */
  Link link(Predicate<String> isNamed) {
    return Link.of(dashboard.title(), filtered(dashboard.url(), isNamed))
        .withDescription(Texts.clip(dashboard.description(), MAX_DESCRIPTION));
  }

  /** Empty if the panel has no address of its own. */
  Optional<Link> linkTo(String panel, Predicate<String> isNamed) {
    return Optional.ofNullable(dashboard.panels().get(panel))
        .filter(url -> !url.equals(dashboard.url()))
        .map(url -> Link.of(dashboard.title() + " › " + panel, filtered(url, isNamed)));
  }

  private String filtered(URI url, Predicate<String> isNamed) {
    String[] halves = url.toASCIIString().split("#", 2);
    String address = halves[0];
    for (Map.Entry<String, List<String>> filter : dashboard.filters().entrySet()) {
      String parameter = Addresses.encode(filter.getKey());
      List<String> values = filter.getValue().stream().filter(isNamed).toList();
      if (!values.isEmpty()) {
        address = address.replaceAll("(?<=[?&])" + Pattern.quote(parameter) + "=[^&]*&?", "");
        address += address.matches(".*[?&]") ? "" : address.contains("?") ? "&" : "?";
        address +=
            values.stream()
                .map(value -> parameter + "=" + Addresses.encode(value))
                .collect(joining("&"));
      }
    }
    return halves.length > 1 ? address + "#" + halves[1] : address;
  }
}
