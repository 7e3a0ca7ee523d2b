package dev.nl2sql.assistant.internal.chart;

import static dev.nl2sql.assistant.internal.chart.Spec.object;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.assistant.chart.ChartSeries;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Figures, pies, heat maps and scatters. */
final class Shapes {
  private static final int FIGURES_ABREAST = 3;
  private static final int FIGURE_HEIGHT = 96;

  private Shapes() {}

  static ObjectNode figures(Grid grid) {
    int count = grid.series().size();
    int abreast = count == 4 ? 2 : Math.min(count, FIGURES_ABREAST);
    String caption = grid.axis().labels().get(0);
    int top = caption.isEmpty() ? 0 : 32;
    List<ObjectNode> rows = new ArrayList<>();
    int longest = 1;
    for (int i = 0; i < count; i++) {
      ChartSeries series = grid.series().get(i);
      String text = Numbers.text(requireNonNull(series.values().get(0)));
      longest = Math.max(longest, text.length());
      int line = i / abreast;
      rows.add(
          object("series", series.name(), "value", series.values().get(0), "text", text)
              .put("tip", series.name() + ": " + text)
              .put("x", (i % abreast + 0.5) / abreast)
              .put("y", top + line * FIGURE_HEIGHT + 38));
    }
    int room = Spec.WIDTH / abreast - 16;
    int size = Math.min(count == 1 ? 56 : 38, room * 8 / 5 / longest);
    ObjectNode place =
        object(
            "x",
                object(
                    "field",
                    "x",
                    "type",
                    "quantitative",
                    "axis",
                    null,
                    "scale",
                    object("domain", List.of(0, 1))),
            "y", object("field", "y", "type", "quantitative", "axis", null, "scale", null));
    List<ObjectNode> layers = new ArrayList<>();
    layers.add(
        Spec.layer(
            object("type", "text", "fontSize", size, "fontWeight", 600, "color", Spec.INK),
            place.deepCopy().set("text", object("field", "text"))));
    layers.add(
        Spec.silentLayer(
            object(
                "type",
                "text",
                "fontSize",
                14,
                "dy",
                size / 2 + 14,
                "color",
                Spec.MUTED,
                "limit",
                room),
            place.deepCopy().set("text", object("field", "series"))));
    if (!caption.isEmpty()) {
      ObjectNode mark =
          object("type", "text", "fontSize", 18, "y", 14, "color", Spec.INK, "limit", Spec.WIDTH);
      layers.add(
          Spec.layer(mark, object("text", object("field", "tip")))
              .set("data", object("values", List.of(object("tip", caption)))));
    }
    return Spec.view(rows, top + (count + abreast - 1) / abreast * FIGURE_HEIGHT, layers);
  }

  static ObjectNode pie(Grid grid) {
    double sum = grid.numbers().sum();
    List<ObjectNode> rows = Spec.rows(grid, Set.of());
    for (int i = 0; i < rows.size(); i++) {
      Number value = grid.series().get(0).values().get(i);
      double share = value == null ? 0 : value.doubleValue() / sum;
      String percent = String.format(Locale.ROOT, "%.1f%%", 100 * share);
      ObjectNode row = rows.get(i);
      row.put("order", i).put("text", share < 0.025 ? "" : percent);
      row.put("tip", row.path("tip").asText() + " (" + percent + ")");
    }
    List<String> labels = grid.axis().labels();
    ObjectNode place =
        object(
            "theta", object("field", "value", "type", "quantitative", "stack", true),
            "order", object("field", "order", "type", "quantitative"));
    ObjectNode color =
        Spec.colors("label", grid.axis().name(), labels, Spec.COLORS.subList(0, labels.size()));
    return Spec.view(
        rows,
        340,
        List.of(
            Spec.layer(
                object(
                    "type",
                    "arc",
                    "innerRadius",
                    76,
                    "outerRadius",
                    136,
                    "stroke",
                    "white",
                    "strokeWidth",
                    2),
                place.deepCopy().set("color", color)),
            Spec.silentLayer(
                object("type", "text", "radius", 160, "fontSize", 12, "color", Spec.INK),
                place.deepCopy().set("text", object("field", "text"))),
            Spec.where(
                "datum.order === 0",
                Spec.silentLayer(
                    object("type", "text", "fontSize", 14, "color", Spec.MUTED, "limit", 130),
                    object("text", object("field", "series"))))));
  }

  static ObjectNode heatMap(Grid grid, Locale language) {
    DoubleSummaryStatistics range = grid.numbers().summaryStatistics();
    double peak = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
    boolean signed = range.getMin() < 0 && range.getMax() > 0;
    List<ObjectNode> rows = Spec.rows(grid, Set.of());
    int size = grid.axis().size();
    for (int i = 0; i < rows.size(); i++) {
      Number value = grid.series().get(i / size).values().get(i % size);
      if (value != null) {
        double number = value.doubleValue();
        double depth =
            signed
                ? Math.abs(number) / peak
                : (number - range.getMin()) / (range.getMax() - range.getMin());
        rows.get(i).put("text", Numbers.brief(number, language)).put("dark", depth > 0.6);
      }
    }
    ObjectNode x =
        Spec.labelsBelow(grid.axis()).set("scale", object("domain", grid.axis().labels()));
    ObjectNode y = Spec.labels("series", grid.splitBy(), object("domain", false));
    ObjectNode place = object("x", x, "y", y.set("scale", object("domain", grid.names())));
    ObjectNode color = shades(grid.measure(), peak, signed, language);
    List<ObjectNode> layers = new ArrayList<>();
    layers.add(
        Spec.layer(
            object("type", "rect", "stroke", "white", "strokeWidth", size > 60 ? 0 : 1),
            place.deepCopy().set("color", color)));
    if (size <= 14) {
      place.set("text", object("field", "text"));
      place.set(
          "color",
          object("condition", object("test", "datum.dark", "value", "white"), "value", Spec.INK));
      layers.add(Spec.silentLayer(object("type", "text", "fontSize", 11), place));
    }
    int height = grid.series().size() * (grid.series().size() > 12 ? 20 : 34);
    return Spec.where("isValid(datum.value)", Spec.view(rows, height, layers));
  }

  /** Values of both signs get two hues, which meet at zero. */
  private static ObjectNode shades(String measure, double peak, boolean signed, Locale language) {
    ObjectNode scale =
        signed
            ? object(
                "range",
                List.of("#b3261e", "#f6f6f6", "#1d55b0"),
                "domain",
                List.of(-peak, 0, peak))
            : object("range", List.of("#e8f1fc", "#1d55b0"));
    ObjectNode legend =
        object("gradientLength", 220, "gradientThickness", 10, "labelOffset", 5, "tickCount", 4)
            .put("labelExpr", Numbers.ticks(peak, language));
    return object("field", "value", "type", "quantitative", "legend", legend)
        .put("title", Spec.title(measure))
        .set("scale", scale.put("interpolate", "rgb"));
  }

  static ObjectNode scatter(Grid grid, Set<String> highlights, Locale language) {
    ChartSeries x = grid.series().get(0);
    ChartSeries y = grid.series().get(1);
    List<ObjectNode> rows = new ArrayList<>();
    for (int i = 0; i < grid.axis().size(); i++) {
      String label = grid.axis().labels().get(i);
      rows.add(
          object("label", label, "x", x.values().get(i), "y", y.values().get(i))
              .put("tip", label + Spec.tip(x, i) + Spec.tip(y, i))
              .put("marked", highlights.contains(label)));
    }
    ObjectNode loose = object("zero", false, "padding", 14, "nice", false);
    ObjectNode place =
        object(
            "x", Spec.quantity("x", x.name(), Grid.numbers(x), language).set("scale", loose),
            "y", Spec.quantity("y", y.name(), Grid.numbers(y), language).set("scale", loose));
    ObjectNode color =
        object(
            "condition",
            object("test", "datum.marked", "value", Spec.ALERT),
            "value",
            Spec.COLORS.get(0));
    ObjectNode dot = object("type", "circle", "size", rows.size() > 200 ? 28 : 80, "opacity", 0.7);
    List<ObjectNode> layers = new ArrayList<>();
    layers.add(Spec.layer(dot, place.deepCopy().set("color", color)));
    if (rows.size() <= 12 && !grid.axis().name().isEmpty()) {
      layers.add(
          Spec.silentLayer(
              object("type", "text", "dy", -12, "fontSize", 11, "color", Spec.MUTED, "limit", 120),
              place.set("text", object("field", "label"))));
    }
    return Spec.view(rows, 360, layers);
  }
}
