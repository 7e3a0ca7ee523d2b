package dev.nl2sql.semantic.internal.view;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Composition;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.DefaultFilter;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Funnel;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Tag;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FieldOutline;
import dev.nl2sql.view.FunnelOutline;
import dev.nl2sql.view.MetricOutline;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows datasets to other modules, without what only the compiler needs. */
final class Outlines {
  private Outlines() {}

  static List<DatasetOutline> of(List<Dataset> datasets) {
    Set<String> visible =
        datasets.stream()
            .flatMap(dataset -> dataset.metrics().stream())
            .map(Metric::name)
            .collect(Collectors.toSet());
    return datasets.stream().map(dataset -> dataset(dataset, visible)).toList();
  }

  private static DatasetOutline dataset(Dataset dataset, Set<String> visibleMetrics) {
    return DatasetOutline.builder(dataset.name())
        .aliases(dataset.label().aliases())
        .description(dataset.label().description())
        .tables(dataset.roles().stream().map(Role::table).distinct().toList())
        .metrics(dataset.metrics().stream().map(metric -> metric(metric, dataset)).toList())
        .fields(dataset.attributes().stream().map(Outlines::field).toList())
        .funnels(dataset.funnels().stream().map(each -> funnel(each, visibleMetrics)).toList())
        .defaultFilters(dataset.defaultFilters().stream().map(DefaultFilter::sql).toList())
        .build();
  }

  private static MetricOutline metric(Metric metric, Dataset dataset) {
    Composition composition = metric.composition();
    return MetricOutline.builder(metric.name(), composition.kind())
        .aliases(metric.label().aliases())
        .description(metric.label().description())
        .definition(composition.definition())
        .components(composition.components())
        .formula(composition.arithmetic())
        .groupableBy(metric.groupableBy())
        .partitionedBy(
            metric.groupableBy().stream()
                .filter(name -> partitions(dataset.attribute(name), metric))
                .toList())
        .filterableBy(metric.filterableBy())
        .timeDimension(dataset.timeOf(metric).map(TimeDimension::name).orElse(""))
        .build();
  }

  private static boolean partitions(Attribute attribute, Metric metric) {
    return metric.measures().stream()
        .allMatch(measure -> attribute.binding().isDirectFrom(measure.home()));
  }

  private static FieldOutline field(Attribute attribute) {
    FieldOutline.Builder field;
    if (attribute instanceof Entity entity) {
      field =
          FieldOutline.builder(entity.name(), FieldOutline.Kind.ENTITY).shownAs(entity.shownAs());
    } else if (attribute instanceof TimeDimension time) {
      field =
          FieldOutline.builder(time.name(), FieldOutline.Kind.TIME)
              .grains(time.grains().stream().map(Grain::word).toList());
    } else {
      field =
          FieldOutline.builder(
              attribute.name(),
              attribute instanceof Tag ? FieldOutline.Kind.TAG : FieldOutline.Kind.DIMENSION);
    }
    return field
        .aliases(attribute.label().aliases())
        .description(attribute.label().description())
        .type(attribute.binding().kind())
        .values(attribute.binding().values())
        .build();
  }

  private static FunnelOutline funnel(Funnel funnel, Set<String> visibleMetrics) {
    return FunnelOutline.builder(funnel.label().name())
        .aliases(funnel.label().aliases())
        .description(funnel.label().description())
        .steps(funnel.steps())
        .leadsTo(funnel.leadsTo().stream().filter(visibleMetrics::contains).toList())
        .build();
  }
}
