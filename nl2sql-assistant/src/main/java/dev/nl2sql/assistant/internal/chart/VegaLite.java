package dev.nl2sql.assistant.internal.chart;

import static dev.nl2sql.assistant.internal.chart.Spec.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes a drawing as a Vega-Lite specification. */
public final class VegaLite {
  private static final String FONT =
      "system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

  private VegaLite() {}

  public static String write(Drawing drawing, Style style, Set<String> highlights) {
    Grid grid = drawing.grid();
    Locale language = style.language();
    List<ObjectNode> views =
        switch (drawing.type()) {
          case FIGURE -> List.of(Shapes.figures(grid));
          case LINE ->
              drawing.banded()
                  ? List.of(Lines.banded(grid, highlights, language))
                  : Lines.panels(grid, highlights, language);
          case BAR -> Bars.panels(grid, highlights, language);
          case PIE -> List.of(Shapes.pie(grid));
          case HEAT_MAP -> List.of(Shapes.heatMap(grid, language));
          case SCATTER -> List.of(Shapes.scatter(grid, highlights, language));
          case TABLE -> throw new IllegalArgumentException("Vega-Lite has no tables");
        };
    ObjectNode spec = object("$schema", "https://vega.github.io/schema/vega-lite/v6.json");
    if (!style.title().isBlank()) {
      spec.put("title", style.title());
    }
    if (views.size() == 1) {
      spec.setAll(views.get(0));
    } else {
      ObjectNode apart =
          object("color", "independent", "xOffset", "independent", "yOffset", "independent");
      spec.setAll(object("vconcat", views, "spacing", 28, "resolve", object("scale", apart)));
    }
    return spec.set("config", theme()).toString();
  }

  private static ObjectNode theme() {
    ObjectNode text =
        object("labelFontSize", 12, "titleFontSize", 12, "titleFontWeight", 500, "labelLimit", 180)
            .put("labelColor", "#4b5563")
            .put("titleColor", Spec.MUTED);
    ObjectNode axis =
        object("gridColor", "#eceef2", "domainColor", "#cbd0d8", "ticks", false, "labelPadding", 8)
            .put("titlePadding", 10);
    ObjectNode legend = object("orient", "top", "titleOrient", "left", "columnPadding", 16);
    return object(
        "font", FONT,
        "view", object("stroke", null),
        "title",
            object(
                "anchor",
                "start",
                "fontSize",
                15,
                "color",
                Spec.INK,
                "limit",
                Spec.WIDTH,
                "offset",
                12),
        "axis", axis.setAll(text),
        "legend", legend.setAll(text));
  }
}
