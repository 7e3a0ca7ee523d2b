package dev.nl2sql.semantic.internal.rules.speech;

import dev.nl2sql.semantic.internal.rules.domain.CatalogDomain;
import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes up questions about what a user can see. The caller checks that each can be answered. */
public final class Suggestions {
  private static final int PER_KIND = 3;

  private final Language language;
  private final Set<Object> mentioned;

  /** Prefers the things and metrics that the asker has just mentioned. */
  public Suggestions(Language language, Set<Object> mentioned) {
    this.language = language;
    this.mentioned = mentioned;
  }

  /** Returns groups of questions; one from each group gives a varied list. */
  public List<List<String>> of(List<Domain> domains) {
    List<List<String>> groups = new ArrayList<>();
    preferred(domains.stream().flatMap(domain -> domain.figures().stream()))
        .limit(1)
        .forEach(
            figure ->
                domains.stream()
                    .filter(domain -> domain.figures().contains(figure))
                    .forEach(domain -> groups.addAll(about(figure, domain))));
    for (Domain domain : domains) {
      if (domain instanceof CatalogDomain catalog) {
        preferred(catalog.things().stream())
            .limit(PER_KIND)
            .forEach(thing -> groups.addAll(about(thing, catalog)));
      }
    }
    return groups;
  }

  private <T> Stream<T> preferred(Stream<T> all) {
    return all.sorted(Comparator.comparing(each -> !mentioned.contains(each)));
  }

  private List<List<String>> about(Figure figure, Domain domain) {
    String metric = language.say(figure.name());
    return List.of(
        some(
            domain.properties(),
            p -> p.is(Property.Trait.LABEL),
            p ->
                language.say(
                    "Top 5 " + p.owner().name().plural() + " by " + metric + " last month",
                    "上个月" + metric + "最高的5个" + p.owner().name().chinese())),
        some(
            domain.properties(),
            Suggestions::isCategory,
            p ->
                language.say(
                    capital(metric) + " by " + p.name().english(),
                    "各" + p.name().chinese() + "的" + metric)),
        List.of(
            language.say("Monthly " + metric + " this year", "今年每月的" + metric),
            language.say("Total " + metric, metric + "是多少")));
  }

  private List<List<String>> about(Thing thing, Domain domain) {
    String things = language.say(thing.name().plural(), thing.name().chinese());
    return List.of(
        List.of(language.say("How many " + things + " are there?", "有多少" + things + "？")),
        some(
            domain.properties(thing),
            Suggestions::isCategory,
            p ->
                language.say(
                    "Number of " + things + " by " + p.name().english(),
                    "各" + p.name().chinese() + "的" + things + "数量")),
        some(
            domain.properties(thing),
            p -> p.type() == Property.Type.NUMBER,
            p ->
                language.say(
                    "Average " + p.name().english() + " of " + things,
                    things + "的平均" + p.name().chinese())));
  }

  private List<String> some(
      List<Property> properties, Predicate<Property> fits, Function<Property, String> question) {
    return preferred(properties.stream()).filter(fits).limit(PER_KIND).map(question).toList();
  }

  private static boolean isCategory(Property property) {
    return property.type() == Property.Type.TEXT
        && !property.identifies()
        && !property.is(Property.Trait.PRIVATE);
  }

  private static String capital(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
