package dev.nl2sql.assistant.internal.chart;

import static dev.nl2sql.assistant.internal.chart.Spec.object;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lines over time or periods, with a band and marks where there are some. */
final class Lines {
  private static final int MAX_VISIBLE_DOTS = 40;
  private static final int MAX_HOVERED_POINTS = 3_000;
  private static final int TICKS = 7;
  private static final String BAND = "#fbd9b5";

  private Lines() {}

  static List<ObjectNode> panels(Grid grid, Set<String> highlights, Locale language) {
    List<Grid> panels = grid.panels();
    List<ObjectNode> views = new ArrayList<>();
    for (Grid panel : panels) {
      List<ObjectNode> layers = layers(panel, panel, Spec.color(panel, grid), language);
      if (!highlights.isEmpty()) {
        layers.add(marks(panel, language));
      }
      views.add(Spec.view(rows(panel, highlights), panels.size() == 1 ? 320 : 170, layers));
    }
    return views;
  }

  /** The grid's series are the actual values, the expected ones, and their two bounds. */
  static ObjectNode banded(Grid grid, Set<String> highlights, Locale language) {
    Grid lines = grid.withSeries(grid.series().subList(0, 2));
    List<ObjectNode> rows = rows(lines, highlights);
    int size = grid.axis().size();
    for (int i = 0; i < size; i++) {
      int position = i;
      String tip =
          grid.series().stream()
              .map(series -> Spec.tip(series, position))
              .collect(joining("", grid.axis().labels().get(i), ""));
      rows.get(i).put("tip", tip);
      rows.get(size + i).put("tip", tip).put("expected", true).remove("marked");
      rows.get(size + i)
          .setAll(
              object(
                  "lower",
                  grid.series().get(2).values().get(i),
                  "upper",
                  grid.series().get(3).values().get(i)));
    }
    String range = Phrases.RANGE.in(language);
    String anomaly = Phrases.ANOMALY.in(language);
    List<String> names = List.of(lines.names().get(0), lines.names().get(1), range, anomaly);
    List<String> colors = List.of(Spec.COLORS.get(0), Spec.COLORS.get(1), BAND, Spec.ALERT);
    int keys = highlights.isEmpty() ? 3 : 4;
    ObjectNode color = Spec.colors("series", null, names.subList(0, keys), colors.subList(0, keys));
    List<ObjectNode> layers = layers(lines, grid, color, language);
    ObjectNode band = place(grid, "lower", language).set("y2", object("field", "upper"));
    // An area of one point has no width.
    ObjectNode shape =
        Grid.numbers(grid.series().get(2)).count() == 1
            ? object("type", "rule", "strokeWidth", 12, "color", BAND)
            : object("type", "area", "color", BAND, "opacity", 0.7);
    layers.add(0, Spec.where("datum.expected", Spec.silentLayer(shape, band)));
    layers.add(marks(grid, language));
    return Spec.view(rows, 340, layers);
  }

  private static List<ObjectNode> layers(
      Grid lines, Grid extent, ObjectNode color, Locale language) {
    ObjectNode encoding = place(extent, "value", language).set("color", color);
    double stroke = lines.axis().size() > 200 ? 1.2 : 2;
    ObjectNode line = object("type", "line", "strokeWidth", stroke, "strokeJoin", "round");
    ObjectNode dots = encoding.deepCopy();
    dots.set(
        "fillOpacity", object("condition", object("test", "datum.dot", "value", 1), "value", 0));
    boolean many = lines.axis().size() * lines.series().size() > MAX_HOVERED_POINTS;
    ObjectNode dot = object("type", "circle", "size", 36, "opacity", 1);
    return new ArrayList<>(
        List.of(
            Spec.silentLayer(line, encoding),
            Spec.where(many ? "datum.dot" : "isValid(datum.value)", Spec.layer(dot, dots))));
  }

  private static ObjectNode marks(Grid extent, Locale language) {
    ObjectNode mark =
        object("type", "circle", "size", 90, "opacity", 1, "stroke", "white", "color", Spec.ALERT);
    return Spec.where("datum.marked", Spec.layer(mark, place(extent, "value", language)));
  }

  private static List<ObjectNode> rows(Grid grid, Set<String> highlights) {
    List<ObjectNode> rows = Spec.rows(grid, highlights);
    List<LocalDateTime> readings = grid.axis().readings();
    int size = grid.axis().size();
    for (int row = 0; row < rows.size(); row++) {
      int i = row % size;
      List<@Nullable Number> values = grid.series().get(row / size).values();
      // A value between two gaps is on no line.
      boolean alone =
          (i == 0 || values.get(i - 1) == null) && (i == size - 1 || values.get(i + 1) == null);
      if (values.get(i) != null && (alone || size <= MAX_VISIBLE_DOTS)) {
        rows.get(row).put("dot", true);
      }
      if (grid.axis().isTime()) {
        rows.get(row).put("time", millis(readings.get(i)));
      }
    }
    return rows;
  }

  private static ObjectNode place(Grid grid, String field, Locale language) {
    DoubleSummaryStatistics range = grid.numbers().summaryStatistics();
    double far = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
    double span = range.getMax() - range.getMin();
    ObjectNode y = Spec.quantity(field, grid.measure(), grid.numbers(), language);
    // Zero is left out only where it would flatten the line.
    boolean zero = span == 0 || span > far / 2;
    y.set(
        "scale", zero ? object("zero", true) : object("zero", false, "nice", false, "padding", 14));
    Axis axis = grid.axis();
    return object("x", axis.isTime() ? time(axis) : Spec.labelsBelow(axis), "y", y);
  }

  private static ObjectNode time(Axis axis) {
    List<LocalDateTime> readings = axis.readings();
    int step = Math.max(1, (readings.size() + TICKS - 2) / TICKS);
    Duration span = Duration.between(readings.get(0), readings.get(readings.size() - 1));
    String first = axis.labels().get(0);
    String format = first.length() == "2024-03".length() ? "%Y-%m" : "%Y-%m-%d";
    boolean clock = first.contains(":") && span.toDays() < TICKS;
    if (clock) {
      format = span.toMinutes() < TICKS ? "%H:%M:%S" : "%m-%d %H:%M";
    }
    ObjectNode ticks =
        object("format", format, "grid", false, "ticks", true, "tickColor", "#cbd0d8")
            .put("labelOverlap", true)
            .put("labelSeparation", 12)
            .put("labelFlush", false);
    if (first.contains(":") || readings.size() > 100) {
      ticks.put("tickCount", TICKS - 1);
    } else {
      // Vega's own ticks would fall between the days or months of a short series.
      ArrayNode values = ticks.putArray("values");
      for (int i = 0; i < readings.size(); i += step) {
        LocalDateTime day = readings.get(i);
        values.add(
            object(
                "year",
                day.getYear(),
                "month",
                day.getMonthValue(),
                "date",
                day.getDayOfMonth(),
                "utc",
                true));
      }
    }
    return object(
        "field",
        "time",
        "type",
        "temporal",
        "title",
        Spec.title(axis.name()),
        "scale",
        object("type", "utc", "padding", 10),
        "axis",
        ticks);
  }

  private static long millis(LocalDateTime reading) {
    return reading.toInstant(ZoneOffset.UTC).toEpochMilli();
  }
}
