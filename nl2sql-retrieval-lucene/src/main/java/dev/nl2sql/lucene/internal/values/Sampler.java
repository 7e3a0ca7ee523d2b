package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.text.Sensitivity;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reads values for one question, through the guard and as its user, until its time is spent.
 *
 * <p>One query reads a table's first rows, which for most dimension tables is all of them. A longer
 * table then gets a query for the distinct values of each column that turned out worth it.
 */
final class Sampler {
  private static final int MOST_COLUMNS = 48;
  private static final int FIRST_ROWS = 1_000;
  private static final int SCANNED_ROWS = 100_000;
  private static final int MOST_VALUES = 20_000;
  private static final int LONGEST_VALUE = 120;
  private static final long MOST_BYTES_READ = 4 << 20;
  private static final long MOST_BYTES_KEPT = 12 << 20;
  private static final Duration QUESTION_TIME = Duration.ofSeconds(4);
  private static final Duration QUERY_TIME = Duration.ofSeconds(2);
  private static final Duration LIFE = Duration.ofMinutes(10);
  private static final Duration LIFE_AFTER_FAILURE = Duration.ofSeconds(30);

  private final UserView view;
  private final Dialect dialect;
  private final long deadline = System.nanoTime() + QUESTION_TIME.toNanos();

  Sampler(UserView view) {
    this.view = view;
    this.dialect = view.dialect();
  }

  /** Whether the user may be offered this column's values. */
  static boolean isOpen(UserView view, ColumnName column) {
    return !view.isMasked(column)
        && !view.knowledge().column(column).map(ColumnNotes::isSensitive).orElse(false);
  }

  boolean hasTime() {
    return deadline - System.nanoTime() > QUERY_TIME.toNanos() / 4;
  }

  TableSample start(TableSample.Key key, Table table) {
    List<String> columns =
        table.columns().stream()
            .filter(column -> mayHoldWords(column) && !Sensitivity.byName(column.name()))
            .sorted(Comparator.comparing(column -> column.kind() != Column.Kind.TEXT))
            .map(Column::name)
            .filter(column -> isOpen(view, new ColumnName(table.name(), column)))
            .limit(MOST_COLUMNS)
            .toList();
    if (columns.isEmpty()) {
      return new TableSample(key, Map.of(), List.of(), TableSample.expiryIn(LIFE));
    }
    long began = System.nanoTime();
    QueryResult rows = probe(select(key, columns, FIRST_ROWS), FIRST_ROWS).orElse(null);
    if (rows == null) {
      // One unreadable column fails the lot; but a table that is slow will be slow for each.
      boolean quick = System.nanoTime() - began < QUERY_TIME.toNanos() / 8;
      List<String> retried = quick && columns.size() > 1 ? columns : List.of();
      return new TableSample(key, Map.of(), retried, TableSample.expiryIn(LIFE_AFTER_FAILURE));
    }
    boolean more = rows.isTruncated() || rows.rows().size() == FIRST_ROWS;
    Map<String, ColumnValues> values = new LinkedHashMap<>();
    List<String> unfinished = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      int position = c;
      List<String> found = texts(rows, c);
      List<String> kept = worthKeeping(found);
      if (!kept.isEmpty()) {
        values.put(columns.get(c), new ColumnValues(kept));
      }
      if (more
          && (!kept.isEmpty() || rows.rows().stream().allMatch(row -> row.get(position) == null))) {
        unfinished.add(columns.get(c));
      }
    }
    return new TableSample(key, values, unfinished, TableSample.expiryIn(LIFE));
  }

  /** Reads as many of the unfinished columns as there is time for; a later question goes on. */
  TableSample finish(TableSample sample) {
    Map<String, ColumnValues> values = new LinkedHashMap<>(sample.columns());
    List<String> left = new ArrayList<>(sample.unfinished());
    long bytes = sample.bytes();
    int failures = 0;
    while (!left.isEmpty() && hasTime()) {
      String column = left.remove(0);
      String sql =
          "SELECT DISTINCT "
              + dialect.quote(column)
              + " FROM ("
              + select(sample.key(), List.of(column), SCANNED_ROWS)
              + ") s";
      Optional<QueryResult> rows = probe(dialect.limit(sql, MOST_VALUES), MOST_VALUES);
      Set<String> all =
          new LinkedHashSet<>(values.containsKey(column) ? values.get(column).values() : List.of());
      rows.ifPresent(result -> all.addAll(worthKeeping(texts(result, 0))));
      if (rows.isPresent() && !all.isEmpty()) {
        ColumnValues indexed = new ColumnValues(all);
        values.put(column, indexed);
        bytes += indexed.bytes();
      }
      failures += rows.isPresent() ? 0 : 1;
      if (failures == 2 || bytes > MOST_BYTES_KEPT) {
        left.clear();
      }
    }
    return new TableSample(sample.key(), values, left, sample.expiry());
  }

  private String select(TableSample.Key key, List<String> columns, int rows) {
    String list = columns.stream().map(dialect::quote).collect(Collectors.joining(", "));
    return dialect.limit(
        "SELECT " + list + " FROM " + dialect.tableName(key.table(), view.catalog()), rows);
  }

  private Optional<QueryResult> probe(String sql, int rows) {
    long nanos = Math.max(1, Math.min(QUERY_TIME.toNanos(), deadline - System.nanoTime()));
    return view.probe(
        sql,
        Limits.defaults()
            .withMaxRows(rows)
            .withMaxBytes(MOST_BYTES_READ)
            .withTimeout(Duration.ofNanos(nanos)));
  }

  /** Types that the catalog does not know include enums, and SQLite's columns without a type. */
  private static boolean mayHoldWords(Column column) {
    return column.kind() == Column.Kind.TEXT
        || (column.kind() == Column.Kind.OTHER
            && !column
                .type()
                .matches(
                    "(?is)_.*|.*(json|xml|uuid|array|]|map|struct|row|geo|vector|interval|inet|cidr|macaddr).*"));
  }

  /** The distinct texts of a result's column, the most frequent first. */
  private static List<String> texts(QueryResult result, int column) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (var row : result.rows()) {
      if (row.get(column) instanceof String text && !text.isBlank()) {
        counts.merge(text, 1, Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Leaves out prose, which nobody filters by, and whatever looks sensitive. */
  private static List<String> worthKeeping(Collection<String> values) {
    List<String> brief = values.stream().filter(value -> value.length() <= LONGEST_VALUE).toList();
    if (2 * brief.size() < values.size() || Sensitivity.byLook(brief)) {
      return List.of();
    }
    return brief.stream().filter(value -> !Sensitivity.byLook(value)).toList();
  }
}
