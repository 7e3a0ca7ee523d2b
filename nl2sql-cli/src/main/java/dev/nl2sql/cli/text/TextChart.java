package dev.nl2sql.cli.text;

import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.chart.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Draws a chart in a terminal: bars for categories, and sparklines for what has an order. */
public final class TextChart {
  private static final String LEVELS = "▁▂▃▄▅▆▇█";
  private static final String EIGHTHS = "▏▎▍▌▋▊▉";
  private static final int MIN_ROOM = 10;
  private static final int MAX_BAR = 50;
  private static final int MAX_STRETCH = 3;

  private TextChart() {}

  /** Returns printable lines of about this width. A figure, a scatter and a table have none. */
  public static List<String> lines(Chart chart, int width) {
    List<String> lines =
        switch (chart.type()) {
          case BAR, PIE -> bars(chart, width);
          case LINE, HEAT_MAP -> sparklines(chart, width);
          default -> new ArrayList<>();
        };
    if (!lines.isEmpty()) {
      chart.notes().forEach(note -> lines.add(Printable.line(note)));
    }
    return lines;
  }

  /** Each series has its own heading. Series of a like size share a scale. */
  private static List<String> bars(Chart chart, int width) {
    List<String> labels = column(chart.labels(), width / 3);
    List<String> marked = chart.highlights();
    int digits =
        chart.series().stream()
            .flatMap(series -> series.values().stream())
            .mapToInt(value -> text(value).length())
            .max()
            .orElse(0);
    int room =
        Math.max(MIN_ROOM, Math.min(MAX_BAR, width - TextTable.width(labels.get(0)) - digits - 6));
    DoubleSummaryStatistics all = range(chart.series().stream());
    boolean shared =
        chart.series().stream()
            .allMatch(series -> reach(range(Stream.of(series))) * 8 >= reach(all));
    List<String> lines = new ArrayList<>();
    for (ChartSeries series : chart.series()) {
      DoubleSummaryStatistics range = shared ? all : range(Stream.of(series));
      double cell = reach(range) / room;
      int zero = range.getMin() < 0 ? Math.max(1, (int) Math.round(-range.getMin() / cell)) : 0;
      if (!series.name().isBlank()) {
        lines.add(clip(Printable.line(series.name()), width));
      }
      for (int i = 0; i < labels.size(); i++) {
        Number value = series.values().get(i);
        String number = " ".repeat(digits - text(value).length()) + text(value);
        String bar = value == null || cell == 0 ? "" : bar(value.doubleValue() / cell, zero);
        String mark = marked.contains(chart.labels().get(i)) ? " *" : "";
        lines.add((labels.get(i) + "  " + number + " " + bar).stripTrailing() + mark);
      }
    }
    return lines;
  }

  /** A value that is not zero always shows. */
  private static String bar(double cells, int zero) {
    if (cells < 0) {
      int length = Math.min(zero, Math.max(1, (int) Math.round(-cells)));
      return " ".repeat(zero - length) + "▒".repeat(length);
    }
    int eighths = cells == 0 ? 0 : Math.max(1, (int) Math.round(cells * 8));
    return " ".repeat(zero)
        + "█".repeat(eighths / 8)
        + (eighths % 8 == 0 ? "" : EIGHTHS.substring(eighths % 8 - 1, eighths % 8));
  }

  /** Each line runs from its own least value to its greatest, which stand beside it. */
  private static List<String> sparklines(Chart chart, int width) {
    List<String> names = column(chart.series().stream().map(ChartSeries::name).toList(), width / 4);
    List<String> ranges = chart.series().stream().map(TextChart::extremes).toList();
    int indent = TextTable.width(names.get(0)) + 2;
    int room =
        Math.max(
            MIN_ROOM,
            width - indent - 3 - ranges.stream().mapToInt(String::length).max().orElse(0));
    List<String> labels = chart.labels();
    int cells =
        labels.size() > room ? room : labels.size() * Math.min(MAX_STRETCH, room / labels.size());
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      lines.add(
          names.get(i) + "  " + sparkline(chart.series().get(i), cells) + "  " + ranges.get(i));
    }
    Set<String> marked = Set.copyOf(chart.highlights());
    if (!marked.isEmpty()) {
      StringBuilder marks = new StringBuilder(" ".repeat(indent));
      for (int cell = 0; cell < cells; cell++) {
        marks.append(part(labels, cell, cells).stream().anyMatch(marked::contains) ? '^' : ' ');
      }
      lines.add(marks.toString().stripTrailing());
    }
    String first = clip(Printable.line(labels.get(0)), width / 3);
    String last = clip(Printable.line(labels.get(labels.size() - 1)), width / 3);
    int gap = cells - TextTable.width(first + last);
    lines.add(" ".repeat(indent) + first + (gap < 3 ? " … " : " ".repeat(gap)) + last);
    return lines;
  }

  /** Where values share a cell, the one farthest from their series' mean shows, so spikes stay. */
  private static String sparkline(ChartSeries series, int cells) {
    DoubleSummaryStatistics range = range(Stream.of(series));
    double span = range.getMax() - range.getMin();
    StringBuilder line = new StringBuilder();
    for (int cell = 0; cell < cells; cell++) {
      line.append(
          part(series.values(), cell, cells).stream()
              .filter(Objects::nonNull)
              .map(Number::doubleValue)
              .max(Comparator.comparingDouble(value -> Math.abs(value - range.getAverage())))
              .map(value -> span == 0 ? 3 : (int) Math.round((value - range.getMin()) / span * 7))
              .map(LEVELS::charAt)
              .orElse(' '));
    }
    return line.toString();
  }

  private static <T extends @Nullable Object> List<T> part(List<T> values, int cell, int cells) {
    int from = (int) ((long) cell * values.size() / cells);
    return values.subList(from, Math.max(from + 1, (int) ((cell + 1L) * values.size() / cells)));
  }

  private static String extremes(ChartSeries series) {
    DoubleSummaryStatistics range = range(Stream.of(series));
    return range.getCount() == 0 ? "" : text(range.getMin()) + " … " + text(range.getMax());
  }

  private static DoubleSummaryStatistics range(Stream<ChartSeries> series) {
    return series
        .flatMap(one -> one.values().stream())
        .filter(Objects::nonNull)
        .mapToDouble(Number::doubleValue)
        .summaryStatistics();
  }

  /** The length of an axis that holds the values and zero. */
  private static double reach(DoubleSummaryStatistics range) {
    return Math.max(0, range.getMax()) - Math.min(0, range.getMin());
  }

  private static String text(@Nullable Number value) {
    return value == null ? "NULL" : Numbers.text(value);
  }

  /** Makes texts printable and equally wide. */
  private static List<String> column(List<String> texts, int most) {
    List<String> clipped = texts.stream().map(text -> clip(Printable.line(text), most)).toList();
    int width = clipped.stream().mapToInt(TextTable::width).max().orElse(0);
    return clipped.stream().map(text -> text + " ".repeat(width - TextTable.width(text))).toList();
  }

  private static String clip(String text, int most) {
    if (TextTable.width(text) <= most) {
      return text;
    }
    int end = 0;
    for (int used = 0; end < text.length(); end += WCWidth.charCountForGraphemeCluster(text, end)) {
      used += Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, end));
      if (used >= most) {
        break;
      }
    }
    return text.substring(0, end) + "…";
  }
}
