package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.internal.text.Words;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.MetricOutline;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metric in its dataset. */
public record Subject(DatasetOutline dataset, MetricOutline metric) {
  /** The metrics of some datasets, in the order declared. */
  public static List<Subject> allOf(List<DatasetOutline> datasets) {
    return datasets.stream()
        .flatMap(dataset -> dataset.metrics().stream().map(each -> new Subject(dataset, each)))
        .toList();
  }

  public String name() {
    return metric.name();
  }

  /** Another metric of the same dataset. */
  public Optional<Subject> sibling(String name) {
    return dataset.metric(name).map(other -> new Subject(dataset, other));
  }

  /** What a ratio is divided by. */
  public Subject denominator() {
    return sibling(metric.components().get(1)).orElse(this);
  }

  /** Its ratio to another metric of its dataset, which nobody need have declared. */
  public Subject per(Subject other) {
    BinaryOperator<List<String>> shared = (own, its) -> own.stream().filter(its::contains).toList();
    return new Subject(
        dataset,
        MetricOutline.builder(name() + " / " + other.name(), MetricOutline.Kind.RATIO)
            .components(List.of(name(), other.name()))
            .formula(parts -> parts[0] / parts[1])
            .timeDimension(metric.timeDimension().orElse(""))
            .groupableBy(shared.apply(metric.groupableBy(), other.metric.groupableBy()))
            .partitionedBy(shared.apply(metric.partitionedBy(), other.metric.partitionedBy()))
            .filterableBy(shared.apply(metric.filterableBy(), other.metric.filterableBy()))
            .build());
  }

  public Optional<FieldOutline> date() {
    return metric.timeDimension().filter(metric.groupableBy()::contains).flatMap(dataset::field);
  }

  /** Whether it is a level, such as a ratio or an average, rather than an amount. */
  public boolean isLevel() {
    return metric.kind() == MetricOutline.Kind.RATIO || metric.kind() == MetricOutline.Kind.OTHER;
  }

  public boolean isAdditive() {
    return metric.kind() == MetricOutline.Kind.ADDITIVE;
  }

  public boolean isRatio() {
    return metric.kind() == MetricOutline.Kind.RATIO;
  }

  /** Whether its value for a span follows from those of its days. */
  public boolean rollsUp() {
    return isAdditive() || isRatio();
  }

  public boolean allows(Segment segment) {
    return metric.filterableBy().containsAll(segment.fields());
  }

  /**
   * The fields that divide its rows. An entity stands for its name. Grouping by a field of a
   * default filter would lift that filter, and so change the total.
   */
  public List<FieldOutline> divisions() {
    List<String> names =
        dataset.fields().stream().flatMap(field -> field.shownAs().stream()).toList();
    Words filters = Words.of(String.join(" ", dataset.defaultFilters()).replaceAll("'[^']*'", ""));
    return dataset.fields().stream()
        .filter(field -> field.kind() != FieldOutline.Kind.TIME)
        .filter(field -> metric.partitionedBy().contains(field.name()))
        .filter(field -> !names.contains(field.name()))
        .filter(
            field ->
                Stream.concat(Stream.of(field.name()), field.aliases().stream())
                    .noneMatch(name -> filters.contains(Words.of(name))))
        .toList();
  }

  /** What to select for it: a ratio's two parts, or else itself. */
  String columns() {
    return String.join(
        ", ", (isRatio() ? metric.components() : List.of(name())).stream().map(Sql::name).toList());
  }

  /** Adds the {@link #columns()} of a row, which start at an index, to a series' arrays. */
  void add(List<@Nullable Object> row, int from, double[] amounts, double[] weights, int at) {
    double value = Sql.number(row.get(from));
    if (isRatio()) {
      double weight = Sql.number(row.get(from + 1));
      amounts[at] += Double.isNaN(value) ? 0 : value * metric.valueFrom(1, 1);
      weights[at] += Double.isNaN(weight) ? 0 : weight;
    } else if (!Double.isNaN(value)) {
      amounts[at] += value;
      weights[at]++;
    }
  }
}
