package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.internal.chart.ColumnName.Unit;
import dev.nl2sql.assistant.internal.chart.Field.Role;
import dev.nl2sql.internal.json.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells each column's role from its values and its name. Declared types say little in SQLite. */
public final class Roles {
  private static final Pattern WHOLE = Pattern.compile("(-?\\d{1,18})(\\.0*)?");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
  private static final int MAX_STEPS = 60;

  private Roles() {}

  /** Returns a field for each column. */
  public static List<Field> of(QueryResult result) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < result.columns().size(); i++) {
      List<@Nullable Object> cells = new ArrayList<>();
      for (List<@Nullable Object> row : result.rows()) {
        cells.add(row.get(i));
      }
      fields.add(field(result.columns().get(i).name(), cells));
    }
    if (fields.size() > 1 && result.rows().size() > 1) {
      groupingNumber(fields).ifPresent(field -> fields.set(0, field));
    }
    return fields;
  }

  static Field field(String title, List<? extends @Nullable Object> cells) {
    ColumnName name = ColumnName.of(title);
    List<@Nullable String> texts = new ArrayList<>();
    cells.forEach(cell -> texts.add(cell == null ? null : ValueText.of(cell)));
    Column column = new Column(title, texts, cells);
    if (column.all(cell -> cell instanceof byte[] || cell instanceof List || cell instanceof Map)
        || name.isRank()) {
      return column.plain(Role.OTHER);
    }
    boolean numbers = column.all(Number.class::isInstance);
    // SQLite's weeks look like months: 2024-05.
    boolean weeks = name.is(Unit.WEEK) && column.all(cell -> cell.toString().length() <= 7);
    return column
        .read(Role.TIME, cell -> weeks ? null : Times.time(cell))
        .or(
            () ->
                column.read(
                    Role.TIME, cell -> name.isDate() ? Times.packed(cell.toString()) : null))
        .or(() -> part(column, name))
        .or(
            () ->
                name.isIdentifier() ? Optional.of(column.plain(Role.IDENTIFIER)) : Optional.empty())
        .or(() -> column.read(Role.MEASURE, cell -> numbers ? cell : formatted(cell, name)))
        .or(() -> column.read(Role.PERIOD, cell -> Times.position(ValueText.of(cell))))
        .orElseGet(() -> column.plain(Role.CATEGORY));
  }

  private static Optional<Field> part(Column column, ColumnName name) {
    return Arrays.stream(Unit.values())
        .filter(name::is)
        .flatMap(unit -> column.whole(Role.PERIOD, unit::allows).stream())
        .findFirst();
  }

  /** Reads an amount that the query turned into text, as printf and to_char do. */
  private static @Nullable Number formatted(Object cell, ColumnName name) {
    if (!name.isAggregate() && !name.isRatio()) {
      return null;
    }
    String text = ValueText.of(cell).strip();
    return DECIMAL.matcher(text).matches() ? new BigDecimal(text) : null;
  }

  /** Finds that a first column of numbers is what the others were grouped by. */
  private static Optional<Field> groupingNumber(List<Field> fields) {
    Field first = fields.get(0);
    List<Field> rest = fields.subList(1, fields.size());
    if (first.role() != Role.MEASURE
        || ColumnName.of(first.name()).isAggregate()
        || rest.stream().noneMatch(field -> field.role() == Role.MEASURE)) {
      return Optional.empty();
    }
    Column column = new Column(first.name(), first.texts(), first.values());
    boolean counted =
        first.distinct() == first.values().size()
            && first.distinct() <= MAX_STEPS
            && rest.stream().noneMatch(Field::isDimension)
            && rest.stream().allMatch(field -> ColumnName.of(field.name()).isAggregate());
    return column
        .whole(Role.PERIOD, year -> year >= 1900 && year <= 2100)
        .or(() -> column.whole(Role.STEP, step -> counted));
  }

  private record Column(
      String name, List<@Nullable String> texts, List<? extends @Nullable Object> cells) {
    boolean all(Predicate<Object> test) {
      return cells.stream().allMatch(cell -> cell == null || test.test(cell));
    }

    Field plain(Role role) {
      return new Field(name, role, texts, new ArrayList<@Nullable Object>(texts));
    }

    /** Gives the column the role if every value can be read for it. */
    Optional<Field> read(Role role, Function<Object, @Nullable Object> reader) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Object cell : cells) {
        Object value = cell == null ? null : reader.apply(cell);
        if (cell != null && value == null) {
          return Optional.empty();
        }
        values.add(value);
      }
      return Optional.of(new Field(name, role, texts, values));
    }

    /** EXTRACT gives 2024.0 in some engines and strftime gives '03', which are 2024 and 3. */
    Optional<Field> whole(Role role, LongPredicate allowed) {
      List<@Nullable String> digits = new ArrayList<>();
      List<@Nullable Object> values = new ArrayList<>();
      for (String text : texts) {
        Long value = null;
        if (text != null) {
          Matcher whole = WHOLE.matcher(text);
          value = whole.matches() ? Long.valueOf(whole.group(1)) : null;
          if (value == null || !allowed.test(value)) {
            return Optional.empty();
          }
        }
        digits.add(value == null ? null : value.toString());
        values.add(value);
      }
      return Optional.of(new Field(name, role, digits, values));
    }
  }
}
