package dev.nl2sql.internal.checks;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.stage.Verdict;
import dev.nl2sql.verification.ResultVerifier;
import dev.nl2sql.verification.VerificationRequest;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Explains a result of nothing by text that its column never holds, as when the asker's wording was
 * taken for the stored value. Repair is asked for only if there is a near value to offer.
 */
public final class UnknownValueCheck implements ResultVerifier {
  private static final int MAX_PROBES = 4;
  private static final int MAX_OFFERED = 3;

  private final ValueSearch values;

  /** Creates a check that finds near values with this search. */
  public UnknownValueCheck(ValueSearch values) {
    this.values = values;
  }

  /** Whether there are no rows, or one row of only zeros and NULLs. */
  public static boolean foundNothing(QueryResult result) {
    return result.rows().isEmpty()
        || (result.rows().size() == 1
            && result.rows().get(0).stream()
                .allMatch(
                    cell ->
                        cell == null
                            || (cell instanceof Number number && number.doubleValue() == 0)));
  }

  @Override
  public Verdict verify(VerificationRequest request) {
    if (!foundNothing(request.result())) {
      return Verdict.accept();
    }
    UserView view = request.inquiry().view();
    return request.query().comparisons().stream()
        .filter(comparison -> selectsByText(comparison, view))
        .flatMap(
            comparison ->
                comparison.values().stream()
                    .filter(String.class::isInstance)
                    .map(text -> Map.entry(comparison.column(), (String) text)))
        .distinct()
        .limit(MAX_PROBES)
        .filter(
            sought ->
                Probes.holds(view, sought.getKey(), sought.getValue()).equals(Optional.of(false)))
        .findFirst()
        .map(missing -> verdict(view, missing.getKey(), missing.getValue()))
        .orElseGet(Verdict::accept);
  }

  private static boolean selectsByText(ColumnPredicate comparison, UserView view) {
    ColumnName name = comparison.column();
    return (comparison.operator() == ColumnPredicate.Operator.EQUAL
            || comparison.operator() == ColumnPredicate.Operator.IN)
        && comparison.function().isEmpty()
        && view.catalog()
            .table(name.table())
            .flatMap(table -> table.column(name.column()))
            .filter(column -> column.kind() == Column.Kind.TEXT)
            .isPresent();
  }

  private Verdict verdict(UserView view, ColumnName column, String text) {
    String fact =
        "No row has "
            + column.table().name()
            + "."
            + column.column()
            + " = "
            + view.dialect().literal(text)
            + ".";
    List<StoredValue> stored = stored(view, column, text);
    List<StoredValue> near = stored.stream().filter(value -> value.mention().isPresent()).toList();
    if (!near.isEmpty()) {
      return Verdict.repair(
          Problem.of(
              ProblemCode.UNKNOWN_VALUE,
              fact + " The nearest stored values are " + listed(near, view) + "."));
    }
    return Verdict.warn(
        Problem.of(
            ProblemCode.UNKNOWN_VALUE,
            stored.isEmpty()
                ? fact
                : fact + " It holds values like " + listed(stored, view) + "."));
  }

  private List<StoredValue> stored(UserView view, ColumnName column, String text) {
    try {
      return values
          .search(ValueRequest.builder(view, text).tables(List.of(column.table())).build())
          .stream()
          .filter(value -> value.column().equals(column))
          .toList();
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(UnknownValueCheck.class).warn("The value search failed", e);
      return List.of();
    }
  }

  private static String listed(List<StoredValue> values, UserView view) {
    return values.stream()
        .limit(MAX_OFFERED)
        .map(value -> view.dialect().literal(value.value()))
        .collect(joining(", "));
  }
}
