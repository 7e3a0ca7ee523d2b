package dev.nl2sql.internal.checks;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.internal.inspect.Criterion;
import dev.nl2sql.sql.internal.inspect.Inspection;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Notices a repair that gets its rows by asking for less than the query before it. */
public final class DroppedConditions {
  private static final int MAX_COMPARED = 100;
  private static final int MAX_NAMED = 5;

  /**
   * A query that was doubted.
   *
   * @param foundNothing whether its result was empty, or it was not run
   */
  public record Earlier(ResolvedQuery query, boolean foundNothing) {}

  private DroppedConditions() {}

  /** Returns a warning that names the earlier conditions of which the repair has no form. */
  public static Optional<Problem> find(List<Earlier> doubted, ResolvedQuery repair, UserView view) {
    if (doubted.isEmpty()) {
      return Optional.empty();
    }
    List<Criterion> now = criteria(repair, view);
    Set<String> dropped = new LinkedHashSet<>();
    for (Earlier earlier : doubted) {
      // A subquery may come back as a join or an EXISTS, but its tables must still be read.
      boolean readsLess = repair.references().size() < earlier.query().references().size();
      for (Criterion before : criteria(earlier.query(), view)) {
        if (before.selectsRows()
            && (before.hasSubquery()
                ? readsLess
                : !isKept(before, now, earlier.foundNothing(), view))) {
          dropped.add(before.text());
        }
      }
    }
    return dropped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Problem.of(
                ProblemCode.CONDITION_DROPPED,
                dropped.stream()
                    .limit(MAX_NAMED)
                    .collect(
                        Collectors.joining(
                            "; ",
                            "An earlier query had this, and the repaired one does not: ",
                            "."))));
  }

  private static List<Criterion> criteria(ResolvedQuery query, UserView view) {
    return Inspection.of(query, view.dialect(), view.catalog()).criteria().stream()
        .limit(MAX_COMPARED)
        .toList();
  }

  private static boolean isKept(
      Criterion before, List<Criterion> now, boolean foundNothing, UserView view) {
    List<Criterion> sameSubject =
        now.stream().filter(after -> hasSameSubject(before, after)).toList();
    // Other values for the same column are a correction, unless they turn nothing into something.
    if (before.literals().isEmpty() || (!foundNothing && !sameSubject.isEmpty())) {
      return !sameSubject.isEmpty();
    }
    return before.literals().stream()
        .limit(MAX_COMPARED)
        .allMatch(
            literal ->
                now.stream()
                    .anyMatch(
                        after ->
                            sameSubject.contains(after)
                                ? restates(literal, after, view)
                                : hasMovedTo(literal, after)));
  }

  /** COUNT(*) has no column, and may become the count of one. */
  private static boolean hasSameSubject(Criterion before, Criterion after) {
    return before.columns().isEmpty()
        ? after.columns().isEmpty() || after.literals().equals(before.literals())
        : !Collections.disjoint(before.columns(), after.columns());
  }

  private static boolean restates(String literal, Criterion after, UserView view) {
    return after.literals().stream()
        .limit(MAX_COMPARED)
        .anyMatch(
            value ->
                Likeness.of(literal, value) > 0
                    || isSamePeriod(literal, value)
                    || after.columns().stream()
                        .flatMap(column -> view.knowledge().column(column).stream())
                        .anyMatch(
                            notes ->
                                Likeness.of(literal, notes.values().getOrDefault(value, "")) > 0));
  }

  /** A 0 or a 1 turns up in many conditions, so it is no sign of the same one. */
  private static boolean hasMovedTo(String literal, Criterion after) {
    return !literal.matches("\\d")
        && after.literals().stream()
            .anyMatch(value -> Likeness.of(literal, value) == 1 || isSamePeriod(literal, value));
  }

  /** A year may become its first day, and a last day the midnight after it. */
  private static boolean isSamePeriod(String before, String after) {
    if (!before.matches("\\d{4}(-\\d\\d){0,2}%?")) {
      return false;
    }
    try {
      return after.startsWith(before.replace("%", ""))
          || after.startsWith(LocalDate.parse(before).plusDays(1).toString());
    } catch (DateTimeParseException noWholeDate) {
      return false;
    }
  }
}
