package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.ColumnName;
import java.util.List;
import java.util.Optional;

/**
 * A number with one definition. It is already aggregated wherever a query names it.
 *
 * @param formula an expression of {@link Measure}s
 * @param groupableBy the names of the attributes that it makes sense by
 * @param filterableBy the names of those that may narrow it, which include the former
 */
public record Metric(
    Label label,
    Term formula,
    List<String> groupableBy,
    List<String> filterableBy,
    Composition composition)
    implements Field {

  /** The aggregates that it is computed from. */
  public List<Measure> measures() {
    return formula.find(Measure.class);
  }

  /** Its aggregate, unless it is derived. */
  public Optional<Measure> measure() {
    return formula instanceof Measure measure ? Optional.of(measure) : Optional.empty();
  }

  @Override
  public List<ColumnName> columns() {
    return formula.columns();
  }
}
