package dev.nl2sql.internal.prompt;

import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.json.ValueText;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first rows of a result for a model, a JSON array each, so that no cell can pose as a row. */
final class ResultPreview {
  private static final int MAX_ROWS = 5;
  private static final int MAX_COLUMNS = 20;
  private static final int MAX_CELL = 80;
  private static final String WITHHELD = "<withheld>";

  private final QueryResult result;
  private final boolean showValues;

  ResultPreview(QueryResult result, boolean showValues) {
    this.result = result;
    this.showValues = showValues;
  }

  String columns() {
    return Json.cell(
            result.columns().stream()
                .limit(MAX_COLUMNS)
                .map(column -> Texts.clip(column.name(), MAX_CELL))
                .toList())
        .toString();
  }

  List<String> rows() {
    return result.rows().stream().limit(MAX_ROWS).map(this::row).toList();
  }

  private String row(List<@Nullable Object> row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int i = 0; i < Math.min(MAX_COLUMNS, row.size()); i++) {
      Object value = row.get(i);
      cells.add(value == null ? null : showValues ? brief(value) : WITHHELD);
    }
    return Json.cell(cells).toString();
  }

  private static Object brief(Object value) {
    if (value instanceof byte[] bytes) {
      return "<" + bytes.length + " bytes>";
    }
    String text = ValueText.of(value);
    return text.length() > MAX_CELL ? Texts.clipWhole(text, MAX_CELL) : value;
  }
}
