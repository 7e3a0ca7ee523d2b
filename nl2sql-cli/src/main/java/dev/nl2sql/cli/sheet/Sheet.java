package dev.nl2sql.cli.sheet;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.internal.json.ValueText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The rows of a file or a query, kept as text until a column is asked for as numbers or times. It
 * gathers notes on all that was assumed or left out on the way.
 */
public final class Sheet {
  private static final int MAX_LISTED_COLUMNS = 30;
  private static final int MAX_LISTED_ROWS = 5;
  private static final Pattern PUNCTUATION = Pattern.compile("[\\s_.-]+");

  /**
   * Where the rows came from.
   *
   * @param unit what the positions count: "line" or "row"
   */
  record Origin(String name, String unit, List<Integer> positions, char separator) {}

  private final Origin origin;
  private final List<Column> columns;
  private final Conventions conventions;
  private final Set<String> notes = new LinkedHashSet<>();

  Sheet(Origin origin, List<Column> columns, Conventions conventions) {
    this.origin = origin;
    this.columns = List.copyOf(columns);
    this.conventions = conventions;
  }

  /** Returns the rows of a query. NULL is an empty cell. */
  public static Sheet of(QueryResult result, Conventions conventions) {
    List<String> names = unique(result.columns().stream().map(ResultColumn::name).toList());
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      List<String> cells = new ArrayList<>();
      boolean typed = true;
      for (var row : result.rows()) {
        Object value = row.get(i);
        cells.add(value == null ? "" : ValueText.of(value));
        typed &= value == null || value instanceof Number;
      }
      columns.add(new Column(names.get(i), cells, typed));
    }
    List<Integer> rows = IntStream.rangeClosed(1, result.rows().size()).boxed().toList();
    return new Sheet(new Origin("The result", "row", rows, ','), columns, conventions);
  }

  /** Names the columns that have no name, and numbers those whose name is taken. */
  static List<String> unique(List<String> written) {
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (String text : written) {
      int position = names.size() + 1;
      String name = text.isBlank() ? "column" + position : text.replace('\n', ' ');
      while (!taken.add(name)) {
        name += "_" + position;
      }
      names.add(name);
    }
    return names;
  }

  /** The number of rows. */
  public int size() {
    return origin.positions().size();
  }

  /** The columns, in order. */
  public List<Column> columns() {
    return columns;
  }

  /** Finds a column by its exact name, or else the only one that differs in case or spacing. */
  public Optional<Column> find(String name) {
    List<Column> alike = columns.stream().filter(c -> key(c.name()).equals(key(name))).toList();
    return alike.size() == 1
        ? Optional.of(alike.get(0))
        : alike.stream().filter(column -> column.name().equals(name.strip())).findFirst();
  }

  /** Returns the column that an option names, or fails with a list of those that there are. */
  public Column column(String option, String name) {
    return find(name)
        .orElseThrow(
            () ->
                error(
                    "there is no column %s for %s.%s The columns are %s."
                        .formatted(
                            Cells.quote(name),
                            option,
                            Spelling.didYouMean(name, columns.stream().map(Column::name).toList()),
                            list(columns))));
  }

  /** Reads a column as numbers, with NaN where one is missing; a bad cell is an error. */
  public double[] numbers(Column column) {
    return new NumberReader(this, column).read();
  }

  /** Reads a column as times; a bad cell is an error. */
  public Times times(Column column) {
    return new TimeReader(this, column).read();
  }

  /** Records something that was assumed about the data, or done to it. */
  public void note(String note) {
    notes.add(note);
  }

  /** Records what was done to some rows, if there are any, and where they are. */
  public void note(String what, List<Integer> rows) {
    noteAt(what, rows.stream().map(origin.positions()::get).toList());
  }

  void noteAt(String what, List<Integer> positions) {
    if (!positions.isEmpty()) {
      int more = positions.size() - MAX_LISTED_ROWS;
      note(
          what
              + ": "
              + origin.unit()
              + (positions.size() == 1 ? " " : "s ")
              + positions.stream()
                  .limit(MAX_LISTED_ROWS)
                  .map(String::valueOf)
                  .collect(joining(", "))
              + (more > 0 ? String.format(Locale.ROOT, " and %,d more.", more) : "."));
    }
  }

  /** The notes so far, oldest first. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Returns an error about the sheet as a whole. */
  public ConfigurationException error(String cause) {
    return new ConfigurationException(origin.name() + ": " + cause);
  }

  /** Returns an error that names a cell's place and text, and goes on with the fault. */
  public ConfigurationException badCell(int row, Column column, String fault) {
    return new ConfigurationException(
        "%s, %s %s, column %s: %s %s"
            .formatted(
                origin.name(),
                origin.unit(),
                origin.positions().get(row),
                column,
                Cells.quote(column.cell(row)),
                fault));
  }

  /** Lists columns for a message. */
  public static String list(List<Column> columns) {
    int more = columns.size() - MAX_LISTED_COLUMNS;
    return columns.stream().limit(MAX_LISTED_COLUMNS).map(Column::toString).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  Conventions conventions() {
    return conventions;
  }

  char separator() {
    return origin.separator();
  }

  private static String key(String name) {
    return PUNCTUATION.matcher(Cells.plain(name).toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
