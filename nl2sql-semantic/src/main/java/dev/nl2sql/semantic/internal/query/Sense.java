package dev.nl2sql.semantic.internal.query;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Refuses queries that would run, but whose numbers would mean nothing. */
public final class Sense {
  private static final Wording MEANINGLESS =
      new Wording("%s has no meaning by %s. It can be given by: %s.", "“%s”不能按“%s”统计。可用的维度：%s。");

  private Sense() {}

  /** Throws a {@link Fault} that says what would make sense instead. */
  public static void require(DatasetQuery query, Locale language) {
    Dataset dataset = query.dataset();
    List<String> ungrouped = query.ungrouped(query.results());
    if (!ungrouped.isEmpty()) {
      throw Fault.invalid(
          "'%s' must be in GROUP BY just as it is used elsewhere, or inside an aggregate."
              .formatted(ungrouped.get(0)));
    }
    List<String> grouped = Term.all(query.groupBy()).attributes();
    for (Metric metric : query.metrics()) {
      requireGroupable(metric.name(), grouped, metric.groupableBy(), language);
      requireFilterable(metric, query.where());
    }
    for (Measure measure : query.aggregates()) {
      String name =
          measure.function() + "(" + String.join(", ", measure.argument().attributes()) + ")";
      requireGroupable(
          name,
          grouped,
          allowed(dataset, attribute -> dataset.groups(measure, attribute)),
          language);
      requireFilterable(
          name,
          measure.where(query.where()).filters(),
          allowed(dataset, attribute -> dataset.filters(measure, attribute)));
    }
    Term.all(query.groupBy()).walk().forEach(term -> requireGrain(dataset, term));
  }

  static void requireFilterable(Metric metric, List<Term> conditions) {
    requireFilterable(metric.name(), conditions, metric.filterableBy());
  }

  private static void requireFilterable(String what, List<Term> conditions, List<String> allowed) {
    for (String name : Term.all(conditions).attributes()) {
      if (!allowed.contains(name)) {
        throw Fault.invalid(
            "'%s' cannot be filtered by '%s'. It can be by: %s."
                .formatted(what, name, FieldNames.list(allowed)));
      }
    }
  }

  private static void requireGroupable(
      String what, List<String> grouped, List<String> allowed, Locale language) {
    for (String name : grouped) {
      if (!allowed.contains(name)) {
        String list = FieldNames.list(allowed);
        throw new Fault(
            Problem.of(
                    ProblemCode.INVALID_QUERY,
                    "'%s' has no meaning by '%s'. It can be grouped by: %s. If the question needs '%2$s', use another metric or say that it is unanswerable."
                        .formatted(what, name, list))
                .withMessage(MEANINGLESS.in(language).formatted(what, name, list)));
      }
    }
  }

  private static void requireGrain(Dataset dataset, Term term) {
    if (term.ownAttribute().map(dataset::attribute).orElse(null) instanceof TimeDimension time
        && term.unit().filter(grain -> !time.grains().contains(grain)).isPresent()) {
      throw Fault.invalid(
          "'%s' can be grouped only by %s, with DATE_TRUNC."
              .formatted(
                  time.name(), time.grains().stream().map(Grain::word).collect(joining(", "))));
    }
  }

  private static List<String> allowed(Dataset dataset, Predicate<Attribute> test) {
    return FieldNames.names(dataset.attributes().stream().filter(test).toList());
  }
}
