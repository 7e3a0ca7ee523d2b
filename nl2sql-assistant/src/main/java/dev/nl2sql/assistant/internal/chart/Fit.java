package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.text.Wording;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each type of chart can honestly and legibly show of a grid. */
record Fit(Grid grid, List<String> notes, Locale language) {
  private static final int MAX_COLORS = 8;
  private static final int MAX_PANELS = 4;
  private static final int MAX_POINTS = 50_000;
  private static final int MAX_DOTS = 5_000;
  private static final int MAX_CATEGORIES = 30;
  private static final int MAX_BARS = 72;
  private static final int MAX_GROUPED_BARS = 24;
  private static final int MAX_HEAT_ROWS = 40;
  private static final int MAX_HEAT_COLUMNS = 120;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?total|all|合计|总计|全部");

  /** Whether there are too many lines or bars to tell apart. */
  boolean isCrowded() {
    int series = grid.series().size();
    return series > MAX_COLORS
        || (!grid.axis().ordered() && series * grid.axis().size() > MAX_GROUPED_BARS);
  }

  Optional<Drawing> line() {
    Fit few = withFewSeries();
    int points = few.grid.axis().size();
    return grid.axis().ordered() && points > 1 && points * few.grid.series().size() <= MAX_POINTS
        ? few.as(ChartType.LINE)
        : Optional.empty();
  }

  Optional<Drawing> bar() {
    Fit few = withFewSeries();
    int abreast =
        few.grid.panels().stream().mapToInt(panel -> panel.series().size()).max().orElse(1);
    if (grid.axis().ordered()) {
      return grid.axis().size() * abreast <= MAX_BARS ? few.as(ChartType.BAR) : Optional.empty();
    }
    return few.withFewCategories(Math.min(MAX_CATEGORIES, MAX_BARS / abreast)).as(ChartType.BAR);
  }

  Optional<Drawing> pie() {
    if (grid.isSplit() || grid.axis().isTime() || grid.axis().size() > MAX_COLORS) {
      return Optional.empty();
    }
    return grid.series().stream()
        .filter(this::isWhole)
        .findFirst()
        .flatMap(
            parts ->
                grid.series().size() == 1
                    ? as(ChartType.PIE)
                    : with(grid.withSeries(List.of(parts)), Phrases.ONLY.with(parts.name()))
                        .as(ChartType.PIE));
  }

  private boolean isWhole(ChartSeries parts) {
    DoubleSummaryStatistics values = Grid.numbers(parts).summaryStatistics();
    double sum = values.getSum();
    ColumnName name = ColumnName.of(parts.name());
    boolean shares =
        name.text().matches(".*(share|pct|percent|proportion|%|占比|比例|份额|百分比).*")
            && (Math.abs(sum - 1) < 0.011 || Math.abs(sum - 100) < 1.1);
    return values.getCount() > 1
        && values.getMin() >= 0
        && sum > 0
        && Double.isFinite(sum)
        && (name.isAdditive() || shares)
        && !hasTotal(parts, sum);
  }

  /** ROLLUP adds a row, with no name, that is the sum of the others. */
  private boolean hasTotal(ChartSeries parts, double sum) {
    for (int i = 0; i < grid.axis().size(); i++) {
      String label = grid.axis().labels().get(i);
      Number value = parts.values().get(i);
      if (value != null
          && Math.abs(2 * value.doubleValue() - sum) <= sum * 1e-3
          && (label.equals(Phrases.NONE.in(language)) || TOTAL.matcher(label).matches())) {
        return true;
      }
    }
    return false;
  }

  Optional<Drawing> heatMap() {
    if (!grid.isSplit() || (grid.axis().ordered() && grid.axis().size() > MAX_HEAT_COLUMNS)) {
      return Optional.empty();
    }
    Fit few = withLargestSeries(MAX_HEAT_ROWS);
    return (grid.axis().ordered() ? few : few.withFewCategories(MAX_CATEGORIES))
        .as(ChartType.HEAT_MAP);
  }

  Optional<Drawing> scatter() {
    List<Integer> complete =
        IntStream.range(0, grid.axis().size())
            .filter(i -> grid.series().stream().allMatch(one -> one.values().get(i) != null))
            .boxed()
            .toList();
    int missing = grid.axis().size() - complete.size();
    if (complete.size() < 3 || complete.size() > MAX_DOTS) {
      return Optional.empty();
    }
    return (missing == 0 ? this : with(grid.select(complete), Phrases.INCOMPLETE.with(missing)))
        .as(ChartType.SCATTER);
  }

  private Fit withFewSeries() {
    if (grid.isSplit()) {
      return withLargestSeries(MAX_COLORS);
    }
    Grid first = grid.withSeries(grid.series().stream().limit(MAX_COLORS).toList());
    List<String> kept =
        first.panels().stream().limit(MAX_PANELS).flatMap(panel -> panel.names().stream()).toList();
    return kept.size() == grid.series().size()
        ? this
        : with(
            grid.withSeries(
                grid.series().stream().filter(one -> kept.contains(one.name())).toList()),
            Phrases.ONLY.with(String.join(", ", kept)));
  }

  private Fit withLargestSeries(int most) {
    List<ChartSeries> all = grid.series();
    if (all.size() <= most) {
      return this;
    }
    double[] sizes =
        all.stream().mapToDouble(one -> Grid.numbers(one).map(Math::abs).sum()).toArray();
    return with(
        grid.withSeries(largest(sizes, most).stream().map(all::get).toList()),
        Phrases.LARGEST.with(most, all.size()));
  }

  /** Keeps the head of a ranking, whichever way it runs, and otherwise the largest. */
  private Fit withFewCategories(int most) {
    int count = grid.axis().size();
    if (count <= most) {
      return this;
    }
    if (!grid.isSplit() && grid.series().stream().anyMatch(Fit::isSorted)) {
      return with(
          grid.select(IntStream.range(0, most).boxed().toList()), Phrases.FIRST.with(most, count));
    }
    double[] sizes = new double[count];
    for (ChartSeries one : grid.isSplit() ? grid.series() : grid.series().subList(0, 1)) {
      for (int i = 0; i < count; i++) {
        Number value = one.values().get(i);
        sizes[i] += value == null ? 0 : Math.abs(value.doubleValue());
      }
    }
    return with(grid.select(largest(sizes, most)), Phrases.LARGEST.with(most, count));
  }

  private static boolean isSorted(ChartSeries series) {
    double[] values = Grid.numbers(series).toArray();
    boolean rises = IntStream.range(1, values.length).anyMatch(i -> values[i] > values[i - 1]);
    boolean falls = IntStream.range(1, values.length).anyMatch(i -> values[i] < values[i - 1]);
    return rises != falls;
  }

  private static List<Integer> largest(double[] sizes, int most) {
    return IntStream.range(0, sizes.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -sizes[i]))
        .limit(most)
        .toList();
  }

  private Fit with(Grid part, Wording note) {
    return new Fit(
        part, Stream.concat(notes.stream(), Stream.of(note.in(language))).toList(), language);
  }

  private Optional<Drawing> as(ChartType type) {
    return Optional.of(Drawing.of(type, grid, notes));
  }
}
