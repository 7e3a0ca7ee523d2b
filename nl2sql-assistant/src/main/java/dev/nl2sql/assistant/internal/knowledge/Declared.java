package dev.nl2sql.assistant.internal.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.FunnelOutline;
import dev.nl2sql.view.MetricOutline;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the semantic layer, the glossary and the documents into words. */
final class Declared {

  private final UserView view;
  private final Voice voice;
  private final List<DatasetOutline> datasets;

  Declared(UserView view, Voice voice) {
    this.view = view;
    this.voice = voice;
    this.datasets = view.semantics().outline();
  }

  /** All that has a name. What was learned about the question replaces a term of its name. */
  List<Fact> named(String question) {
    Map<String, Item> items = new LinkedHashMap<>();
    Stream.of(lessons(question), view.knowledge().terms(), view.knowledge().concepts())
        .<Item>flatMap(List::stream)
        .forEach(item -> items.putIfAbsent(item.id(), item));
    List<Fact> facts = new ArrayList<>();
    items.values().forEach(item -> of(item).ifPresent(facts::add));
    Map<String, Fact> fields = new LinkedHashMap<>();
    for (DatasetOutline dataset : datasets) {
      dataset.metrics().forEach(metric -> facts.add(metric(dataset, metric)));
      dataset.funnels().forEach(funnel -> facts.add(funnel(dataset, funnel)));
      dataset.fields().forEach(field -> fields.putIfAbsent(field.name(), field(dataset, field)));
    }
    facts.addAll(fields.values());
    datasets.forEach(dataset -> facts.add(dataset(dataset)));
    return facts;
  }

  private List<Item> lessons(String question) {
    try {
      return view.lessonsFor(question);
    } catch (IllegalStateException unreadable) {
      return List.of();
    }
  }

  List<Fact> overviews() {
    return Stream.of(
            overview(voice.say("The business", "业务概况"), view.knowledge().businessOverview()),
            overview(voice.say("The data", "数据概况"), view.knowledge().warehouseOverview()))
        .filter(fact -> !fact.text().isBlank())
        .toList();
  }

  private static Fact overview(String title, String text) {
    return new Fact("overview", title, List.of(), text, "");
  }

  /** Empty for an example, which says how to query and not what is so. */
  Optional<Fact> of(Item item) {
    if (item instanceof Term term) {
      return Optional.of(
          fact("term", term.name(), term.synonyms(), reviewed(term.definition(), term.isDraft())));
    }
    if (item instanceof Concept concept) {
      List<String> sentences = new ArrayList<>(List.of(concept.description()));
      for (Concept.Relation relation : concept.relations()) {
        sentences.add(
            voice.say(
                "%s %s %s.", "%s %s %s。", concept.name(), relation.name(), relation.target()));
      }
      String text = reviewed(voice.sentences(sentences), concept.isDraft());
      return Optional.of(fact("concept", concept.name(), concept.aliases(), text))
          .filter(fact -> !fact.text().isBlank());
    }
    if (item.kind() == Item.Kind.EXAMPLE) {
      return Optional.empty();
    }
    String text = item.text();
    String body = text.startsWith(item.title()) ? text.substring(item.title().length()) : text;
    return Optional.of(new Fact("document", item.title(), List.of(), body.strip(), ""));
  }

  String reviewed(String text, boolean draft) {
    return draft && !text.isBlank()
        ? voice.say("%s (unreviewed draft)", "%s（未经审核的草稿）", text)
        : text;
  }

  Fact metric(DatasetOutline dataset, MetricOutline metric) {
    String text =
        voice.sentences(
            List.of(
                metric.description(),
                metric.definition().isEmpty()
                    ? voice.say("A metric of the dataset %s.", "数据集 %s 的指标。", dataset.name())
                    : voice.say("It is computed as %s.", "计算方式：%s。", metric.definition()),
                voice.aboutSome(
                    "Unless you say otherwise, %s holds.", "默认条件：%s。", dataset.defaultFilters()),
                metric.kind() == MetricOutline.Kind.ADDITIVE
                    ? ""
                    : voice.say(
                        "Its values for several groups or days cannot be added up.",
                        "各分组或各日期的值不能直接相加。")));
    String groupings =
        voice.aboutSome("It can be broken down by %s.", "可按%s细分。", fieldNames(dataset, metric));
    return fact("metric", metric.name(), metric.aliases(), text, groupings);
  }

  private List<String> fieldNames(DatasetOutline dataset, MetricOutline metric) {
    return dataset.fields().stream()
        .filter(field -> metric.groupableBy().contains(field.name()))
        .map(field -> voice.name(field.name(), field.aliases()))
        .toList();
  }

  Fact field(DatasetOutline dataset, FieldOutline field) {
    String role =
        switch (field.kind()) {
          case ENTITY -> voice.say("An entity of the dataset %s.", "数据集 %s 的实体。", dataset.name());
          case TIME -> voice.say("A date of the dataset %s.", "数据集 %s 的日期。", dataset.name());
          case DIMENSION, TAG ->
              voice.say("A dimension of the dataset %s.", "数据集 %s 的维度。", dataset.name());
        };
    List<String> values = new ArrayList<>();
    field
        .values()
        .forEach((value, names) -> values.add(withGloss(value, voice.name(value, names))));
    return fact(
        "dimension",
        field.name(),
        field.aliases(),
        voice.sentences(
            List.of(
                field.description(),
                role,
                voice.aboutSome("Known values: %s.", "已知取值：%s。", values))));
  }

  String withGloss(String value, String gloss) {
    return gloss.isBlank() || Keywords.key(gloss).equals(Keywords.key(value))
        ? value
        : voice.say("%s (%s)", "%s（%s）", value, gloss);
  }

  private Fact funnel(DatasetOutline dataset, FunnelOutline funnel) {
    String steps =
        funnel.steps().stream()
            .flatMap(step -> dataset.metric(step).stream())
            .map(step -> voice.name(step.name(), step.aliases()))
            .collect(joining(" → "));
    return fact(
        "funnel",
        funnel.name(),
        funnel.aliases(),
        voice.sentences(
            List.of(funnel.description(), voice.say("Its steps: %s.", "步骤：%s。", steps))));
  }

  Fact dataset(DatasetOutline dataset) {
    List<String> metrics =
        dataset.metrics().stream().map(each -> voice.name(each.name(), each.aliases())).toList();
    return fact(
        "dataset",
        dataset.name(),
        dataset.aliases(),
        voice.sentences(List.of(voice.say("A dataset.", "数据集。"), dataset.description())),
        voice.aboutSome("Its metrics: %s.", "指标：%s。", metrics));
  }

  private Fact fact(String kind, String name, List<String> aliases, String text) {
    return fact(kind, name, aliases, text, "");
  }

  Fact fact(String kind, String name, List<String> aliases, String text, String more) {
    return new Fact(
        kind, name, Stream.concat(Stream.of(name), aliases.stream()).toList(), text, more);
  }
}
