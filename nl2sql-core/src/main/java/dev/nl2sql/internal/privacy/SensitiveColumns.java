package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Limits;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Looks for the values of declared sensitive columns in what a user typed, as that user. */
final class SensitiveColumns {
  private static final int SCANNED_ROWS = 50_000;
  private static final int TEXT_PER_QUERY = 20_000;
  private static final int OVERLAP = 500;
  private static final int MAX_FOUND = 5_000;
  private static final int MIN_DIGITS = 5;
  private static final Pattern UNWRITABLE = Pattern.compile("[\\x00\\p{Cs}]");
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

  /**
   * Typed, such a number is a threshold, even if somebody's salary or badge happens to equal it.
   */
  private static final Pattern ROUND = Pattern.compile("[1-9]\\d{1,2}000+");

  /** Names that are also everyday words: alone they identify nobody, and questions need them. */
  private static final Set<String> EVERYDAY =
      Set.of(
          """
          an and are as at be best by can count data date day did do each first for had has have he how in is it last
          list long many may me month more most much my name new no none not null number of on or per question rule
          she show so sum table than that the this time to top total unknown was we week were what when which who
          will with year yes you january february march april june july august september october november december
          max min avg mean median rank round lead lag cast price cost sales bill cash card rate gross net profit
          high low small large big short young old good free paid open north south east west spring summer winter

          """
              .split("\\s+"));

  private final UserView view;
  private final Limits limits;
  private final Map<TableName, Boolean> large = new HashMap<>();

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
    List<ColumnName> declared = declared();
    if (declared.isEmpty()) {
      return;
    }
    String spellings = spellings(text);
    for (int at = 0; at < spellings.length(); at += TEXT_PER_QUERY) {
      int end = Math.min(spellings.length(), at + TEXT_PER_QUERY + OVERLAP);
      String part = UNWRITABLE.matcher(spellings.substring(at, end)).replaceAll(" ");
      for (ColumnName column : declared) {
        storedIn(column, part).stream()
            .filter(value -> WholeWords.occurs(part, value.strip()))
            .filter(value -> isTelling(value.strip()) && !ROUND.matcher(value).matches())
            .forEach(value -> found.accept(value, column));
      }
    }
  }

  /** What to call a value of this column, so that the model writes it as one of its type. */
  String kind(ColumnName column) {
    return switch (type(column)) {
      case INTEGER, DECIMAL, FLOAT -> "Number";
      case DATE -> "Date";
      default -> "Value";
    };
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

  /** The text in each way that a value in it may be stored. */
  private static String spellings(String text) {
    Set<String> lines = new LinkedHashSet<>();
    String plain = SPACES.matcher(text.replace("''", "'").replace('’', '\'')).replaceAll(" ");
    lines.add(plain);
    // Spaces and apostrophes may also be stored just as they were typed.
    text.lines().map(String::strip).filter(line -> !plain.contains(line)).forEach(lines::add);
    // SQLite's LOWER knows only the English alphabet.
    if (plain
        .chars()
        .anyMatch(c -> c > 127 && (Character.isLowerCase(c) || Character.isUpperCase(c)))) {
      String lower = plain.toLowerCase(Locale.ROOT);
      lines.addAll(List.of(lower, plain.toUpperCase(Locale.ROOT), Phrases.capitalized(lower)));
    }
    return String.join("\n", lines);
  }

  /** A value that is a word of a name, as in {@code unit_price}, is sent with that name anyway. */
  private static boolean isNamed(Table table, String word) {
    return WholeWords.occurs(table.name().name(), word)
        || WholeWords.occurs(table.name().schema(), word)
        || table.columns().stream().anyMatch(column -> WholeWords.occurs(column.name(), word));
  }

  private List<ColumnName> declared() {
    return view.knowledge().tables().stream()
        .flatMap(
            table ->
                table.columns().stream()
                    .filter(ColumnNotes::isSensitive)
                    .map(column -> new ColumnName(table.table(), column.name())))
        // Nobody types bytes, and not every engine can read them as text.
        .filter(column -> type(column) != Column.Kind.BINARY)
        .toList();
  }

  private Column.Kind type(ColumnName column) {
    return view.catalog()
        .table(column.table())
        .flatMap(table -> table.column(column.column()))
        .map(Column::kind)
        .orElse(Column.Kind.OTHER);
  }

  private List<String> storedIn(ColumnName column, String text) {
    try {
      return searched(column, text);
    } catch (ModelException failed) {
      return searchedAsUnicode(column, text).orElseThrow(() -> failed);
    }
  }

  /** MySQL will not compare a column with text that the column's character set cannot hold. */
  private Optional<List<String>> searchedAsUnicode(ColumnName column, String text) {
    Dialect dialect = view.dialect();
    if (!List.of(Dialect.mysql().name(), Dialect.mariadb().name()).contains(dialect.name())) {
      return Optional.empty();
    }
    return probe(
        "SELECT DISTINCT %1$s FROM %2$s WHERE CHAR_LENGTH(TRIM(%1$s)) > 1 AND LOCATE(LOWER(TRIM(%1$s)), LOWER(%3$s)) > 0"
            .formatted(
                "CAST(" + dialect.quote(column.column()) + " AS CHAR)",
                dialect.tableName(column.table(), view.catalog()),
                dialect.literal(text)));
  }

  /**
   * A small table is read through. In a large one, only a lookup that an index can serve is fair.
   */
  private List<String> searched(ColumnName column, String text) {
    String from = " FROM " + table(column.table());
    String name = Parser.PORTABLE.quote(column.column());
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
    String beyond = "SELECT 1" + from + " LIMIT 1 OFFSET " + SCANNED_ROWS;
    if (large.computeIfAbsent(column.table(), unused -> !texts(column, beyond).isEmpty())) {
      String subject = type(column) == Column.Kind.TEXT ? name : "CAST(" + name + " AS VARCHAR)";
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
    return view.translate(portableSql)
        .sql()
        .flatMap(this::probe)
        .orElseThrow(
            () ->
                new ModelException(
                    ModelException.Kind.WITHHELD,
                    "The sensitive column "
                        + column
                        + " could not be searched for values in the question, so nothing was sent to the model;"
                        + " check that the database is up, and index the column if its table is large."));
  }

  private Optional<List<String>> probe(String sql) {
    return view.probe(sql, limits)
        .filter(result -> !result.isTruncated())
        .map(result -> result.rows().stream().map(row -> String.valueOf(row.get(0))).toList());
  }

  private static String table(TableName table) {
    return (table.schema().isEmpty() ? "" : Parser.PORTABLE.quote(table.schema()) + ".")
        + Parser.PORTABLE.quote(table.name());
  }

  private static String literal(String text) {
    return Parser.PORTABLE.literal(text);
  }
}
