package dev.nl2sql.semantic.internal.view;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Periods;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Dimension;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Tag;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a model what the datasets offer, in the names of semantic SQL. */
final class Description {
  private static final int MAX_DATASETS = 5;
  private static final int MAX_VALUES = 20;

  private final Dataset dataset;
  private final StringJoiner lines = new StringJoiner("\n");

  private Description(Dataset dataset) {
    this.dataset = dataset;
  }

  /** Describes all of a few datasets, and of many those that bear most on the question. */
  static String of(List<Dataset> datasets, Question question, List<TableName> retrieved) {
    List<Dataset> chosen = datasets;
    if (datasets.size() > MAX_DATASETS && question.datasets().isEmpty()) {
      String asked = Label.key(question.text());
      String before =
          Label.key(
              question.conversation().turns().stream()
                  .flatMap(turn -> turn.sql().stream())
                  .reduce((first, last) -> last)
                  .orElse(""));
      Map<String, Long> scores = new HashMap<>();
      datasets.forEach(
          dataset -> scores.put(dataset.name(), score(dataset, asked, before, retrieved)));
      chosen =
          datasets.stream()
              .filter(dataset -> scores.getOrDefault(dataset.name(), 0L) > 0)
              .sorted(Comparator.comparing(dataset -> -scores.getOrDefault(dataset.name(), 0L)))
              .limit(MAX_DATASETS)
              .toList();
    }
    return chosen.stream()
        .map(dataset -> new Description(dataset).write())
        .collect(joining("\n\n"));
  }

  /** A follow-up's dataset comes first, then those whose words the question has. */
  private static long score(
      Dataset dataset, String asked, String previousSql, List<TableName> retrieved) {
    Predicate<Label> mentioned =
        label -> label.spellings().stream().map(Label::key).anyMatch(asked::contains);
    return (previousSql.replace("\"", "").contains("from " + Label.key(dataset.name())) ? 100 : 0)
        + (mentioned.test(dataset.label()) ? 10 : 0)
        + 10 * dataset.metrics().stream().map(Field::label).filter(mentioned).count()
        + 3 * dataset.attributes().stream().map(Field::label).filter(mentioned).count()
        + (dataset.roles().stream().map(Role::table).anyMatch(retrieved::contains) ? 1 : 0);
  }

  private String write() {
    lines.add("Dataset " + entry(dataset.label(), List.of()));
    section("Metrics", Metric.class, this::limits);
    section(
        "Entities",
        Entity.class,
        entity ->
            entity.shownAs().isEmpty() ? List.of() : List.of("show " + Sql.name(entity.shownAs())));
    section("Dates", TimeDimension.class, Description::calendar);
    section("Dimensions", Dimension.class, Description::values);
    section("Tags", Tag.class, Description::values);
    dataset
        .defaultFilters()
        .forEach(filter -> lines.add("Default filter: " + oneLine(filter.sql())));
    return lines.toString();
  }

  private <T extends Field> void section(
      String title, Class<T> kind, Function<T, List<String>> notes) {
    List<T> fields = dataset.fields(kind);
    if (!fields.isEmpty()) {
      lines.add(title + ":");
      fields.forEach(field -> lines.add("- " + entry(field.label(), notes.apply(field))));
    }
  }

  private static String entry(Label label, List<String> notes) {
    String aliases =
        label.aliases().isEmpty() ? "" : " (" + String.join(", ", label.aliases()) + ")";
    String rest =
        Stream.concat(Stream.of(label.description().replaceFirst("[.。]$", "")), notes.stream())
            .filter(text -> !text.isEmpty())
            .collect(joining("; "));
    return oneLine(Sql.name(label.name()) + aliases + (rest.isEmpty() ? "" : ": " + rest));
  }

  private List<String> limits(Metric metric) {
    List<String> allowed = metric.groupableBy();
    List<String> others =
        FieldNames.names(dataset.attributes()).stream()
            .filter(name -> !allowed.contains(name))
            .toList();
    if (others.isEmpty()) {
      return List.of();
    } else if (allowed.isEmpty()) {
      return List.of("only as a total");
    }
    return List.of(
        allowed.size() <= others.size()
            ? "only by " + String.join(", ", allowed)
            : "not by " + String.join(", ", others));
  }

  private static List<String> calendar(TimeDimension time) {
    List<String> notes = new ArrayList<>();
    if (time.grains().size() < Grain.values().length) {
      notes.add("only by " + time.grains().stream().map(Grain::word).collect(joining(", ")));
    }
    time.defaultRange()
        .ifPresent(range -> notes.add("by default the last " + Periods.inWords(range)));
    return notes;
  }

  private static List<String> values(Attribute attribute) {
    String values =
        attribute.binding().values().entrySet().stream()
            .limit(MAX_VALUES)
            .map(
                value ->
                    attribute.binding().literal(value.getKey())
                        + (value.getValue().isEmpty()
                            ? ""
                            : " = " + String.join(" / ", value.getValue())))
            .collect(joining(", "));
    return values.isEmpty() ? List.of() : List.of("values include " + values);
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\s\\p{Z}]+", " ");
  }
}
