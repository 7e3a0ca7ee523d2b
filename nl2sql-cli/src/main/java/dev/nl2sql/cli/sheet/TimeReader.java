package dev.nl2sql.cli.sheet;

import dev.nl2sql.cli.sheet.Conventions.DateOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column as times, with one order of day and month for all of it. */
final class TimeReader {
  private static final String NOT_A_TIME =
      "is not a date or a time. Write it like 2024-03-31 or 2024-03-31 14:00.";
  private static final Pattern WEEKS = Pattern.compile("(?i)week|wk|周");
  private static final Pattern DOTTED = Pattern.compile("\\d\\d?\\. ?\\d\\d?\\. ?\\d+");
  private static final Pattern SHORT_DASHED = Pattern.compile("\\d\\d-\\d\\d-\\d\\d");

  private final Sheet sheet;
  private final Column column;
  private final List<@Nullable TimeText> texts = new ArrayList<>();

  TimeReader(Sheet sheet, Column column) {
    this.sheet = sheet;
    this.column = column;
  }

  Times read() {
    if (!column.holdsDates() && column.holdsNumbers()) {
      return readNumbered();
    }
    Map<String, TimeText> seen = new HashMap<>();
    for (int row = 0; row < sheet.size(); row++) {
      String cell = column.cell(row);
      TimeText text = Cells.isMissing(cell) ? null : seen.computeIfAbsent(cell, TimeText::of);
      if (text == null && !Cells.isMissing(cell)) {
        throw sheet.badCell(row, column, NOT_A_TIME);
      }
      texts.add(text);
    }
    return atOneOffset(dates());
  }

  /** The kind of numbered time that the most of these numbers are, or null if few are any. */
  static @Nullable NumberedTime numbering(Column column, double[] numbers) {
    NumberedTime best = null;
    long most = DoubleStream.of(numbers).filter(Double::isFinite).count() / 2;
    boolean weeks = WEEKS.matcher(column.name()).find();
    for (NumberedTime kind : NumberedTime.values()) {
      long count = DoubleStream.of(numbers).filter(n -> kind.read(n) != null).count();
      if (count > most && kind != (weeks ? NumberedTime.MONTH : NumberedTime.WEEK)) {
        best = kind;
        most = count;
      }
    }
    return best;
  }

  private Times readNumbered() {
    double[] numbers = sheet.numbers(column);
    NumberedTime kind = numbering(column, numbers);
    List<@Nullable LocalDateTime> times = new ArrayList<>();
    for (int row = 0; row < numbers.length; row++) {
      LocalDateTime time = kind == null ? null : kind.read(numbers[row]);
      if (time == null && !Double.isNaN(numbers[row])) {
        throw sheet.badCell(row, column, NOT_A_TIME);
      }
      times.add(time);
    }
    if (kind != null && kind != NumberedTime.YEAR) {
      sheet.note(column + " was read as " + kind.description + ".");
    }
    return new Times(times, kind != null && kind.isUtc() ? ZoneOffset.UTC : null);
  }

  /** The date that each spelling in the column stands for. */
  private Map<String, LocalDate> dates() {
    List<String> spellings = present().map(TimeText::date).distinct().toList();
    Map<DateOrder, Map<String, LocalDate>> readings = new EnumMap<>(DateOrder.class);
    for (DateOrder order : orders(spellings)) {
      Map<String, LocalDate> dates = new HashMap<>();
      spellings.forEach(text -> dates.computeIfAbsent(text, t -> DateText.parse(t, order)));
      if (!readings.containsValue(dates)) {
        readings.put(order, dates);
      }
    }
    int most = readings.values().stream().mapToInt(Map::size).max().orElseThrow();
    readings.values().removeIf(dates -> dates.size() < most);
    Map<String, LocalDate> first = readings.values().iterator().next();
    for (int row = 0; row < texts.size(); row++) {
      TimeText text = texts.get(row);
      if (text != null && !first.containsKey(text.date())) {
        throw sheet.badCell(
            row,
            column,
            TimeText.isTime(column.cell(row))
                ? "does not have day and month in the same order as the rest of the column."
                : NOT_A_TIME);
      }
    }
    return readings.size() == 1 ? first : theEvenOne(readings);
  }

  private List<DateOrder> orders(List<String> spellings) {
    DateOrder given = sheet.conventions().dateOrder();
    if (given != null) {
      return List.of(given);
    }
    if (spellings.stream().allMatch(text -> SHORT_DASHED.matcher(text).matches())) {
      return List.of(DateOrder.values());
    }
    // Where dates have dots, the day comes first.
    return spellings.stream()
            .allMatch(t -> DOTTED.matcher(t).matches() && DateText.parse(t, DateOrder.DMY) != null)
        ? List.of(DateOrder.DMY)
        : List.of(DateOrder.DMY, DateOrder.MDY);
  }

  /** 01/01 to 01/12 of several years are months: as days, they would leave most of a year out. */
  private Map<String, LocalDate> theEvenOne(Map<DateOrder, Map<String, LocalDate>> readings) {
    int row = firstThatDiffers(readings.values());
    String advice =
        "--date-order dmy" + (readings.containsKey(DateOrder.YMD) ? ", mdy or ymd" : " or mdy");
    List<Map<String, LocalDate>> even =
        readings.values().stream().filter(dates -> isEven(dates.values())).toList();
    if (even.size() != 1) {
      throw sheet.badCell(
          row,
          column,
          "may have the day or the month first, and nothing says which. Add " + advice + ".");
    }
    sheet.note(
        "In %s, %s was read as %s, which spaces the dates evenly; settle it with %s."
            .formatted(
                column,
                Cells.quote(column.cell(row)),
                even.get(0).get(Objects.requireNonNull(texts.get(row)).date()),
                advice));
    return even.get(0);
  }

  private int firstThatDiffers(Collection<Map<String, LocalDate>> readings) {
    for (int row = 0; ; row++) {
      TimeText text = texts.get(row);
      if (text != null && readings.stream().map(r -> r.get(text.date())).distinct().count() > 1) {
        return row;
      }
    }
  }

  /** Whether no gap is much longer than the shortest, allowing for a missing period or two. */
  private static boolean isEven(Collection<LocalDate> dates) {
    long[] days = dates.stream().mapToLong(LocalDate::toEpochDay).distinct().sorted().toArray();
    long shortest = Long.MAX_VALUE;
    long longest = 0;
    for (int i = 1; i < days.length; i++) {
      shortest = Math.min(shortest, days[i] - days[i - 1]);
      longest = Math.max(longest, days[i] - days[i - 1]);
    }
    return days.length > 3 && longest <= 4 * shortest;
  }

  private Times atOneOffset(Map<String, LocalDate> dates) {
    List<ZoneOffset> offsets =
        present().map(TimeText::offset).filter(Objects::nonNull).distinct().toList();
    // Days that start at local midnight stay days when the clocks change.
    boolean days = present().allMatch(text -> text.time().equals(LocalTime.MIDNIGHT));
    boolean convert = offsets.size() > 1 && !days;
    List<@Nullable LocalDateTime> times = new ArrayList<>();
    for (int row = 0; row < texts.size(); row++) {
      TimeText text = texts.get(row);
      if (text == null) {
        times.add(null);
        continue;
      }
      ZoneOffset offset = text.offset();
      if (offset == null && !offsets.isEmpty() && !days) {
        throw sheet.badCell(row, column, "has no offset from UTC, though other cells have one.");
      }
      LocalDateTime time = Objects.requireNonNull(dates.get(text.date())).atTime(text.time());
      times.add(convert && offset != null ? time.minusSeconds(offset.getTotalSeconds()) : time);
    }
    if (convert) {
      sheet.note(column + " has several offsets, so its times are shown in UTC.");
      return new Times(times, ZoneOffset.UTC);
    }
    return new Times(times, offsets.size() == 1 ? offsets.get(0) : null);
  }

  private Stream<TimeText> present() {
    return texts.stream().filter(Objects::nonNull);
  }
}
