package dev.nl2sql.assistant.internal.chart;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.chart.ColumnName.Unit;
import dev.nl2sql.assistant.internal.chart.Field.Role;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one or two dimensions that tell a result's rows apart.
 *
 * @param along what goes along the axis
 * @param split what names the series, if a second dimension is needed
 */
record Layout(Field along, @Nullable Field split) {
  private static final int MAX_CELLS = 200_000;
  private static final int MAX_FILLED_STEPS = 60;

  /** Returns nothing if rows repeat, since a chart would have to add them up or hide some. */
  static Optional<Layout> of(List<Field> dimensions, int rows, Locale language) {
    List<Field> varying =
        withDatePartsJoined(dimensions.stream().filter(field -> field.distinct() > 1).toList());
    List<Field> named = varying.stream().filter(field -> field.role() != Role.IDENTIFIER).toList();
    if (named.size() == 2 && named.stream().allMatch(Layout::isPartOfName)) {
      named = List.of(joined(named.get(0), " ", named.get(1), language));
    }
    for (Field field : named) {
      if (field.distinct() == rows) {
        return Optional.of(new Layout(field, null));
      }
    }
    List<Field> pair = named.size() == 2 ? named : varying;
    if (pair.size() == 1 && pair.get(0).distinct() == rows) {
      return Optional.of(new Layout(pair.get(0), null));
    }
    return pair.size() == 2 ? crossed(pair.get(0), pair.get(1), rows, language) : Optional.empty();
  }

  private static boolean isPartOfName(Field field) {
    return ColumnName.of(field.name()).text().matches("(.* )?(first|last|given|family|sur) ?name");
  }

  private static Optional<Layout> crossed(Field one, Field other, int rows, Locale language) {
    long pairs =
        IntStream.range(0, rows)
            .mapToObj(row -> Arrays.asList(one.values().get(row), other.values().get(row)))
            .distinct()
            .count();
    if (pairs < rows) {
      return Optional.empty();
    }
    long cells = (long) one.distinct() * other.distinct();
    boolean nested = one.distinct() == rows || other.distinct() == rows;
    if (nested || cells > rows * 4L || cells > MAX_CELLS) {
      return one.isOrdered() || other.isOrdered()
          ? Optional.empty()
          : Optional.of(new Layout(joined(one, " · ", other, language), null));
    }
    Comparator<Field> fitForAxis =
        Comparator.comparing((Field field) -> field.role() == Role.TIME)
            .thenComparing(Field::isOrdered)
            .thenComparing(Field::distinct);
    return Optional.of(
        fitForAxis.compare(one, other) >= 0 ? new Layout(one, other) : new Layout(other, one));
  }

  private static Field joined(Field one, String separator, Field other, Locale language) {
    List<String> texts =
        IntStream.range(0, one.texts().size())
            .mapToObj(row -> label(one, row, language) + separator + label(other, row, language))
            .toList();
    return new Field(
        one.name() + ", " + other.name(),
        Role.CATEGORY,
        new ArrayList<>(texts),
        new ArrayList<>(texts));
  }

  /** A year and its month or quarter are one axis. */
  private static List<Field> withDatePartsJoined(List<Field> fields) {
    Field year = part(fields, Unit.YEAR);
    Field month = part(fields, Unit.MONTH);
    Field part = month != null ? month : part(fields, Unit.QUARTER);
    if (year == null || part == null) {
      return fields;
    }
    List<String> texts = new ArrayList<>();
    for (int row = 0; row < year.values().size(); row++) {
      if (!(year.values().get(row) instanceof Long y && part.values().get(row) instanceof Long p)
          || !Unit.YEAR.allows(y)
          || !Unit.MONTH.allows(p)) {
        return fields;
      }
      texts.add(String.format(Locale.ROOT, month != null ? "%d-%02d" : "%d-Q%d", y, p));
    }
    List<Field> joined = new ArrayList<>(fields);
    joined.set(fields.indexOf(year), Roles.field(part.name(), texts));
    joined.remove(part);
    return joined;
  }

  private static @Nullable Field part(List<Field> fields, Unit unit) {
    return fields.stream()
        .filter(field -> field.role() == Role.PERIOD && ColumnName.of(field.name()).is(unit))
        .findFirst()
        .orElse(null);
  }

  static String label(Field field, int row, Locale language) {
    String text = field.texts().get(row);
    if (text == null) {
      return Phrases.NONE.in(language);
    }
    return text.isBlank() ? Phrases.BLANK.in(language) : text;
  }

  /** The rows that have no place on an ordered axis. */
  long unplaced() {
    return along.isOrdered() ? along.values().stream().filter(Objects::isNull).count() : 0;
  }

  /** Arranges the measures, or only the first if a dimension names the series. */
  Grid grid(List<Field> measures, Locale language) {
    Map<@Nullable Object, String> places = places(along, language);
    if (along.isOrdered()) {
      places.remove(null);
    }
    Axis axis = axis(places);
    List<@Nullable Object> keys = new ArrayList<>(places.keySet());
    if (split == null) {
      List<Integer> rows = IntStream.range(0, along.values().size()).boxed().toList();
      return Grid.of(axis, measures.stream().map(m -> series(m.name(), m, rows, keys)).toList());
    }
    Map<@Nullable Object, List<Integer>> rows = new HashMap<>();
    for (int row = 0; row < split.values().size(); row++) {
      rows.computeIfAbsent(split.values().get(row), key -> new ArrayList<>()).add(row);
    }
    Map<@Nullable Object, String> groups = places(split, language);
    groups.keySet().retainAll(rows.keySet());
    List<String> names = Axis.distinct(List.copyOf(groups.values()));
    List<ChartSeries> series = new ArrayList<>();
    for (Object group : groups.keySet()) {
      series.add(
          series(names.get(series.size()), measures.get(0), requireNonNull(rows.get(group)), keys));
    }
    return new Grid(axis, List.copyOf(series), split.name(), measures.get(0).name());
  }

  private Axis axis(Map<@Nullable Object, String> places) {
    if (along.role() == Role.TIME) {
      List<OffsetDateTime> times =
          places.keySet().stream().map(OffsetDateTime.class::cast).toList();
      return new Axis(along.name(), Times.labels(times), true, times);
    }
    return new Axis(
        along.name(), Axis.distinct(List.copyOf(places.values())), along.isOrdered(), List.of());
  }

  private ChartSeries series(
      String name, Field measure, List<Integer> rows, List<@Nullable Object> keys) {
    Map<@Nullable Object, @Nullable Object> byKey = new HashMap<>();
    rows.forEach(row -> byKey.put(along.values().get(row), measure.values().get(row)));
    List<@Nullable Number> values = new ArrayList<>();
    keys.forEach(key -> values.add(byKey.get(key) instanceof Number number ? number : null));
    return ChartSeries.of(name, values);
  }

  /** Each distinct value with its label: in its own order if it has one, else in the result's. */
  private static Map<@Nullable Object, String> places(Field field, Locale language) {
    Map<@Nullable Object, String> places = new LinkedHashMap<>();
    for (int row = 0; row < field.values().size(); row++) {
      places.putIfAbsent(field.values().get(row), label(field, row, language));
    }
    if (!field.isOrdered()) {
      return places;
    }
    Map<@Nullable Object, String> sorted = new LinkedHashMap<>();
    fillGaps(places);
    places.entrySet().stream()
        .filter(place -> place.getKey() != null)
        .sorted(Comparator.comparing(place -> order(requireNonNull(place.getKey()))))
        .forEachOrdered(place -> sorted.put(place.getKey(), place.getValue()));
    places.forEach(sorted::putIfAbsent);
    return sorted;
  }

  private static Instant order(Object value) {
    return value instanceof OffsetDateTime time
        ? time.toInstant()
        : Instant.ofEpochMilli((Long) value);
  }

  /** Leaves room for 2021 between 2020 and 2022. */
  private static void fillGaps(Map<@Nullable Object, String> places) {
    LongSummaryStatistics range = new LongSummaryStatistics();
    places.forEach(
        (key, label) -> {
          if (key instanceof Long number && label.equals(number.toString())) {
            range.accept(number);
          }
        });
    if (range.getCount() > 2 && range.getMax() - range.getMin() < MAX_FILLED_STEPS) {
      for (long step = range.getMin(); step < range.getMax(); step++) {
        places.putIfAbsent(step, Long.toString(step));
      }
    }
  }
}
