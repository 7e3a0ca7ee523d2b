package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.internal.files.Csv;
import dev.nl2sql.internal.json.ValueText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rows as the CSV that scripts read and write. Cells are exact: this is not for spreadsheets. */
public final class CsvTables {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]|^\\s|\\s$");
  // A leading zero marks a code, which must stay text.
  private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9]\\d{0,17})");
  private static final Pattern DECIMAL =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");

  private CsvTables() {}

  public static String write(QueryResult table) {
    StringBuilder csv = new StringBuilder();
    append(csv, table.columns().stream().map(ResultColumn::name).toList());
    table.rows().forEach(row -> append(csv, row));
    return csv.toString();
  }

  /** About as many bytes as the rows have as text. */
  public static long size(QueryResult table) {
    long size = 0;
    for (List<@Nullable Object> row : table.rows()) {
      for (Object cell : row) {
        size += ValueText.of(cell).length() + 1;
      }
    }
    return size;
  }

  public static QueryResult read(String path, String text) {
    List<Csv.Row> lines;
    try {
      lines = Csv.read(Path.of("CSV"), text.startsWith("\uFEFF") ? text.substring(1) : text, ',');
    } catch (ConfigurationException e) {
      throw new ToolException(path + " is not valid CSV: check its quotes.", e);
    }
    if (lines.isEmpty()) {
      throw new ToolException(path + " is empty, and needs a header.");
    }
    List<String> names = lines.get(0).cells();
    List<Csv.Row> body = new ArrayList<>();
    for (Csv.Row line : lines.subList(1, lines.size())) {
      if (line.cells().size() == names.size()) {
        body.add(line);
      } else if (!line.cells().equals(List.of(""))) {
        throw new ToolException(
            "%s, line %s: %s cells under a header of %s."
                .formatted(path, line.line(), line.cells().size(), names.size()));
      }
    }
    List<ResultColumn> columns = new ArrayList<>();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    body.forEach(line -> rows.add(new ArrayList<>()));
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      List<String> cells = body.stream().map(line -> line.cells().get(column)).toList();
      String type = type(cells.stream().filter(cell -> !cell.isEmpty()).toList());
      columns.add(new ResultColumn(names.get(i), type));
      for (int row = 0; row < cells.size(); row++) {
        rows.get(row).add(cells.get(row).isEmpty() ? null : value(cells.get(row), type));
      }
    }
    return QueryResult.of(columns, rows);
  }

  private static String type(List<String> cells) {
    if (cells.isEmpty()) {
      return "VARCHAR";
    }
    if (cells.stream().allMatch(INTEGER.asMatchPredicate())) {
      return "BIGINT";
    }
    if (cells.stream().allMatch(DECIMAL.asMatchPredicate())) {
      return "DECIMAL";
    }
    return cells.stream().allMatch(CsvTables::isDate) ? "DATE" : "VARCHAR";
  }

  private static Object value(String cell, String type) {
    return switch (type) {
      case "BIGINT" -> Long.valueOf(cell);
      case "DECIMAL" -> new BigDecimal(cell);
      case "DATE" -> LocalDate.parse(cell);
      default -> cell;
    };
  }

  private static boolean isDate(String cell) {
    try {
      return LocalDate.parse(cell).toString().equals(cell);
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private static void append(StringBuilder csv, List<? extends @Nullable Object> row) {
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      String cell = value == null ? "" : ValueText.of(value);
      // Readers skip a blank line, so a lone empty cell is quoted.
      boolean quoted = NEEDS_QUOTES.matcher(cell).find() || (cell.isEmpty() && row.size() == 1);
      csv.append(i == 0 ? "" : ",").append(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
    }
    csv.append('\n');
  }
}
