package dev.nl2sql.cli.analyze;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.internal.json.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Findings under named columns, for a table, CSV or JSON. A figure that is undefined is null. */
final class Rows {
  /** A double's last digits are the noise of its sums. */
  private static final MathContext SIGNIFICANT = new MathContext(15);

  private final List<String> names;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Rows(String... names) {
    this(List.of(names));
  }

  Rows(List<String> names) {
    this.names = List.copyOf(names);
  }

  Rows add(@Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Object value : values) {
      row.add(plain(value));
    }
    rows.add(row);
    return this;
  }

  QueryResult result() {
    return QueryResult.of(names.stream().map(name -> ResultColumn.of(name, "")).toList(), rows);
  }

  /** An object for each row. */
  ArrayNode json() {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (List<@Nullable Object> row : rows) {
      ObjectNode object = array.addObject();
      for (int i = 0; i < names.size(); i++) {
        put(object, names.get(i), row.get(i));
      }
    }
    return array;
  }

  /** Adds a value to JSON as a row would hold it. */
  static ObjectNode put(ObjectNode object, String name, @Nullable Object given) {
    Object value = plain(given);
    if (value instanceof Number) {
      return object.put(name, new BigDecimal(ValueText.of(value)));
    }
    if (value instanceof Boolean flag) {
      return object.put(name, flag);
    }
    return value == null ? object.putNull(name) : object.put(name, ValueText.of(value));
  }

  static @Nullable BigDecimal number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(
            BigDecimal.valueOf(value).round(SIGNIFICANT).stripTrailingZeros().toPlainString())
        : null;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT);
    }
    return value instanceof Double figure ? number(figure) : value;
  }
}
