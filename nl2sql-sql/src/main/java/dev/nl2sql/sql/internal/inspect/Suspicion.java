package dev.nl2sql.sql.internal.inspect;

import java.util.List;

/**
 * A fault that a query has if every one of some experiments confirms it.
 *
 * @param detail what is wrong, in names and the query's own text; never a stored value
 * @param experiments cheapest first; none if the text and the keys are proof enough
 * @param emptiesResult whether the fault would leave no rows, so that any row disproves it
 * @param presumed whether it stands when no part of the query may be run to confirm it
 */
public record Suspicion(
    Fault fault,
    String detail,
    List<Experiment> experiments,
    boolean emptiesResult,
    boolean presumed) {
  static Suspicion of(Fault fault, String detail, Experiment... experiments) {
    return of(fault, detail, List.of(experiments));
  }

  static Suspicion of(Fault fault, String detail, List<Experiment> experiments) {
    return new Suspicion(fault, detail, List.copyOf(experiments), false, false);
  }

  Suspicion emptiesResultIf(boolean required) {
    return new Suspicion(fault, detail, experiments, required, presumed);
  }

  Suspicion presumedIf(boolean likely) {
    return new Suspicion(fault, detail, experiments, emptiesResult, likely);
  }
}
