package dev.nl2sql.semantic;

import dev.nl2sql.generation.RewriteRequest;
import dev.nl2sql.semantic.internal.correct.Defaults;
import dev.nl2sql.semantic.internal.correct.Edits;
import dev.nl2sql.semantic.internal.correct.MetricAggregation;
import dev.nl2sql.semantic.internal.correct.MissingGroupBy;
import dev.nl2sql.semantic.internal.correct.ValueAliases;
import java.util.Optional;

/** The correctors that run unless they are turned off, in this order. More may be added. */
public enum BuiltInCorrector implements Corrector {
  /** Takes {@code SUM(revenue)} for {@code revenue}, where that is how the metric adds up. */
  METRIC_AGGREGATION,
  /** Groups by the dimensions that are selected beside a metric. */
  GROUP_BY,
  /** Replaces a declared alias with the stored value. */
  VALUE_ALIASES,
  /** Adds the default filters whose dimensions the query does not name. */
  DEFAULT_FILTERS,
  /** Adds the default date range if the query gives no dates. */
  DEFAULT_DATE_RANGE;

  @Override
  public Optional<Correction> correct(RewriteRequest request) {
    return switch (this) {
      case METRIC_AGGREGATION -> Edits.apply(request, MetricAggregation::correct);
      case GROUP_BY -> Edits.apply(request, MissingGroupBy::correct);
      case VALUE_ALIASES -> Edits.apply(request, ValueAliases::correct);
      case DEFAULT_FILTERS -> Edits.apply(request, Defaults::addFilters);
      case DEFAULT_DATE_RANGE -> Edits.apply(request, Defaults::addRange);
    };
  }
}
