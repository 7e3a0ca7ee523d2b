package dev.nl2sql.internal.checks;

import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.internal.text.Sensitivity;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.retrieval.ValueSearch;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.inspect.Experiment;
import dev.nl2sql.sql.internal.inspect.SoughtValue;
import dev.nl2sql.view.UserView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks among stored values, as one user and within one query's allowance. Not thread-safe. */
final class StoredValues {
  private static final Logger LOG = LoggerFactory.getLogger(StoredValues.class);
  private static final int SCANNED_ROWS = 20_000;
  private static final int DISTINCT_VALUES = 1_000;
  private static final int OTHER_COLUMNS = 40;
  private static final int MAX_NEAR = 3;

  private final UserView view;
  private final Dialect dialect;
  private final Prober prober;
  private final Optional<ValueSearch> search;

  /** With no {@code search}, no stored value may be shown. */
  StoredValues(UserView view, Prober prober, Optional<ValueSearch> search) {
    this.view = view;
    this.dialect = view.dialect();
    this.prober = prober;
    this.search = search;
  }

  /** What would not be offered as a sample is not shown in a finding either. */
  boolean mayShow(ColumnName column, List<String> values) {
    return search.isPresent()
        && !isPrivate(column)
        && !Sensitivity.byName(column.column())
        && !Sensitivity.byLook(values);
  }

  boolean isPrivate(ColumnName column) {
    return view.isMasked(column)
        || view.knowledge().column(column).filter(ColumnNotes::isSensitive).isPresent();
  }

  /** Whether it is known that no row has the value. */
  boolean lacks(SoughtValue sought) {
    String select =
        "SELECT 1 FROM "
            + table(sought.column().table())
            + " WHERE "
            + test(sought, sought.column());
    return prober.confirms(new Experiment(dialect.limit(select, 1), 1, false, List::isEmpty), "");
  }

  /** Returns the distinct values of a column's first rows, in order; empty if that is not known. */
  Optional<List<String>> sample(ColumnName column) {
    String name = dialect.quote(column.column());
    String scan =
        "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL".formatted(name, table(column.table()));
    return texts(
            "SELECT DISTINCT " + name + " FROM (" + dialect.limit(scan, SCANNED_ROWS) + ") s",
            DISTINCT_VALUES)
        .map(values -> values.stream().sorted().toList());
  }

  /** Returns stored values that pass the test once case and padding are ignored. */
  List<String> respelled(SoughtValue sought, String text, List<String> sample) {
    boolean exact = sought.operator().equals("=");
    List<String> sampled =
        sample.stream()
            .filter(value -> exact && Likeness.of(text, value) == 1)
            .limit(MAX_NEAR)
            .toList();
    if (!sampled.isEmpty()) {
      return sampled;
    }
    ColumnName column = sought.column();
    String select =
        "SELECT %1$s FROM %2$s WHERE LOWER(TRIM(%1$s)) %3$s LOWER(%4$s)"
            .formatted(
                dialect.quote(column.column()),
                table(column.table()),
                exact ? "=" : "LIKE",
                dialect.literal(text.strip()));
    return texts(select, 1).orElse(List.of());
  }

  /** Returns the values most like a text: of the sample, the knowledge and the value search. */
  List<String> near(ColumnName column, String text, List<String> sample) {
    Map<String, Double> scores = new LinkedHashMap<>();
    sample.forEach(value -> scores.put(value, Likeness.of(text, value)));
    view.knowledge()
        .column(column)
        .map(ColumnNotes::values)
        .orElse(Map.of())
        .forEach((code, meaning) -> scores.merge(code, Likeness.of(text, meaning), Math::max));
    searched(column, text).forEach(value -> scores.merge(value.value(), value.score(), Math::max));
    return scores.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .limit(MAX_NEAR)
        .toList();
  }

  private List<StoredValue> searched(ColumnName column, String text) {
    if (search.isEmpty() || isPrivate(column)) {
      return List.of();
    }
    try {
      return search
          .get()
          .search(ValueRequest.builder(view, text).tables(List.of(column.table())).build())
          .stream()
          .filter(value -> value.column().equals(column))
          .toList();
    } catch (RuntimeException e) {
      LOG.warn("The value search failed", Logs.withoutData(LOG, e));
      return List.of();
    }
  }

  /** Returns another column, of this table, that holds the value. */
  Optional<ColumnName> holder(TableName table, SoughtValue sought) {
    List<ColumnName> columns =
        view.catalog().table(table).map(Table::columns).orElse(List.of()).stream()
            .filter(column -> column.kind() == Column.Kind.TEXT)
            .map(column -> new ColumnName(table, column.name()))
            .filter(column -> !column.equals(sought.column()) && !isPrivate(column))
            .limit(OTHER_COLUMNS)
            .toList();
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    List<String> tests = columns.stream().map(column -> test(sought, column)).toList();
    String which =
        IntStream.range(0, tests.size())
            .mapToObj(i -> "WHEN " + tests.get(i) + " THEN " + i)
            .collect(Collectors.joining(" ", "CASE ", " END"));
    String select =
        "SELECT " + which + " FROM " + table(table) + " WHERE " + String.join(" OR ", tests);
    return prober
        .rows(dialect.limit(select, 1), 1)
        .flatMap(rows -> rows.stream().findFirst())
        .map(row -> row.get(0) instanceof Number index ? columns.get(index.intValue()) : null);
  }

  /** Writes the query's own comparison, for a column that is spelled as given. */
  String comparison(SoughtValue sought, String column) {
    String subject = sought.function().isEmpty() ? column : sought.function() + "(" + column + ")";
    return subject + " " + sought.operator() + " " + dialect.literal(sought.value());
  }

  private String test(SoughtValue sought, ColumnName column) {
    return comparison(sought, dialect.quote(column.column()));
  }

  private Optional<List<String>> texts(String select, int count) {
    return prober
        .rows(dialect.limit(select, count), count)
        .map(rows -> rows.stream().map(row -> String.valueOf(row.get(0))).toList());
  }

  private String table(TableName table) {
    return dialect.tableName(table, view.catalog());
  }
}
