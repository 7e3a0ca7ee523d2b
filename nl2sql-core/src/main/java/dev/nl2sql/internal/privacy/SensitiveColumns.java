package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Limits;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/** Looks for the values of declared sensitive columns in what a user typed, as that user. */
final class SensitiveColumns {
  private static final int SCANNED_ROWS = 50_000;
  private static final int TEXT_PER_QUERY = 20_000;
  private static final int OVERLAP = 500;
  private static final int MAX_FOUND = 5_000;
  private static final int MIN_DIGITS = 5;

  /** Names that are also everyday words: alone they identify nobody, and questions need them. */
  private static final Set<String> EVERYDAY =
      Set.of(
          """
          an and are as at be best by can count data date day did do each first for had has have he how in is it last
          list long many may me month more most much my name new no none not null number of on or per question rule
          she show so sum table than that the this time to top total unknown was we week were what when which who
          will with year yes you january february march april june july august september october november december
          """
              .split("\\s+"));

  private final UserView view;
  private final Limits limits;

  SensitiveColumns(UserView view, Limits limits) {
    this.view = view;
    this.limits = Limits.defaults().withMaxRows(MAX_FOUND).withTimeout(limits.timeout());
  }

  boolean isSensitive(ColumnName column) {
    return view.knowledge().column(column).filter(ColumnNotes::isSensitive).isPresent();
  }

  /**
   * Passes each stored value that occurs in the text, and its column, to {@code found}.
   *
   * @throws ModelException if a column could not be searched
   */
  void find(String text, BiConsumer<String, ColumnName> found) {
    String clean = text.replace('\0', ' ');
    for (ColumnName column : declared()) {
      for (int at = 0; at < clean.length(); at += TEXT_PER_QUERY) {
        String part = clean.substring(at, Math.min(clean.length(), at + TEXT_PER_QUERY + OVERLAP));
        storedIn(column, part).stream()
            .filter(value -> WholeWords.occurs(part, value.strip()) && isTelling(value.strip()))
            .forEach(value -> found.accept(value, column));
      }
    }
  }

  /** Whether hiding a value everywhere would hide something, and spoil no name or everyday word. */
  boolean isTelling(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    if (lower.chars().allMatch(c -> Character.isDigit(c) || c == '.' || c == '-')) {
      return lower.length() >= MIN_DIGITS;
    }
    return lower.length() > 1
        && !EVERYDAY.contains(lower)
        && !view.dialect().isReserved(value.toUpperCase(Locale.ROOT))
        && view.catalog().tables().stream().noneMatch(table -> isNamed(table, value));
  }

  private static boolean isNamed(Table table, String word) {
    return table.name().name().equalsIgnoreCase(word)
        || table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(word));
  }

  private List<ColumnName> declared() {
    return view.knowledge().tables().stream()
        .flatMap(
            table ->
                table.columns().stream()
                    .filter(ColumnNotes::isSensitive)
                    .map(column -> new ColumnName(table.table(), column.name())))
        .toList();
  }

  /**
   * A small table is read through. In a large one, only a lookup that an index can serve is fair.
   */
  private List<String> storedIn(ColumnName column, String text) {
    String from = " FROM " + table(column.table());
    String name = quoted(column.column());
    List<String> values =
        new ArrayList<>(
            texts(
                column,
                "SELECT DISTINCT v FROM (SELECT CAST("
                    + name
                    + " AS VARCHAR) AS v"
                    + from
                    + " LIMIT "
                    + SCANNED_ROWS
                    + ") s WHERE CHAR_LENGTH(TRIM(v)) > 1 AND POSITION(LOWER(TRIM(v)) IN LOWER("
                    + literal(text)
                    + ")) > 0"));
    if (!texts(column, "SELECT 1" + from + " LIMIT 1 OFFSET " + SCANNED_ROWS).isEmpty()) {
      boolean isText =
          view.catalog()
              .table(column.table())
              .flatMap(table -> table.column(column.column()))
              .filter(stored -> stored.kind() == Column.Kind.TEXT)
              .isPresent();
      String subject = isText ? name : "CAST(" + name + " AS VARCHAR)";
      for (List<String> phrases : Phrases.inBatches(text)) {
        String list = phrases.stream().map(SensitiveColumns::literal).collect(joining(", "));
        values.addAll(
            texts(
                column,
                "SELECT DISTINCT " + subject + from + " WHERE " + subject + " IN (" + list + ")"));
      }
    }
    return values;
  }

  private List<String> texts(ColumnName column, String portableSql) {
    return view
        .translate(portableSql)
        .sql()
        .flatMap(sql -> view.probe(sql, limits))
        .filter(result -> !result.truncated())
        .orElseThrow(
            () ->
                new ModelException(
                    ModelException.Kind.WITHHELD,
                    "The sensitive column "
                        + column
                        + " could not be searched for values in the question, so nothing was sent to the model;"
                        + " check that the database is up, and index the column if its table is large."))
        .rows()
        .stream()
        .map(row -> String.valueOf(row.get(0)))
        .toList();
  }

  private static String table(TableName table) {
    return (table.schema().isEmpty() ? "" : quoted(table.schema()) + ".") + quoted(table.name());
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String literal(String text) {
    return Parser.PORTABLE.literal(text);
  }
}
