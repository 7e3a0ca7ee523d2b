package dev.nl2sql.assistant.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pieces that Vega-Lite specifications share.
 *
 * <p>Data rows have fixed field names, and the user's text is only ever a value or a title. So no
 * name needs escaping, and none is compiled into an expression, as the titles in tooltips and in
 * generated descriptions would be.
 */
final class Spec {
  static final int WIDTH = 640;
  static final String INK = "#1f2937";
  static final String MUTED = "#6b7280";
  static final String ALERT = "#dc2626";
  static final List<String> COLORS =
      List.of(
          "#3b6fd4", "#f08c2e", "#1fa187", "#b455c9", "#d9b516", "#56b4e9", "#d6577c", "#7b8794");

  private static final int MAX_LABELS = 60;

  private Spec() {}

  /** Returns an object of keys and values in turn. */
  static ObjectNode object(@Nullable Object... pairs) {
    ObjectNode object = Json.mapper().createObjectNode();
    for (int i = 0; i < pairs.length; i += 2) {
      object.set(String.valueOf(pairs[i]), node(pairs[i + 1]));
    }
    return object;
  }

  private static JsonNode node(@Nullable Object value) {
    if (value instanceof List<?> list) {
      ArrayNode array = Json.mapper().createArrayNode();
      list.forEach(element -> array.add(node(element)));
      return array;
    }
    return value instanceof JsonNode node ? node : Json.cell(value);
  }

  static ObjectNode view(List<ObjectNode> rows, int height, List<ObjectNode> layers) {
    return object(
        "width", WIDTH, "height", height, "data", object("values", rows), "layer", layers);
  }

  /** A layer whose marks show their row's "tip" on hover and to a screen reader. */
  static ObjectNode layer(ObjectNode mark, ObjectNode encoding) {
    encoding.set("tooltip", object("field", "tip"));
    encoding.set("description", object("field", "tip"));
    return object("mark", mark, "encoding", encoding);
  }

  static ObjectNode silentLayer(ObjectNode mark, ObjectNode encoding) {
    return object("mark", mark.put("aria", false), "encoding", encoding);
  }

  static ObjectNode where(String condition, ObjectNode layer) {
    return layer.set("transform", node(List.of(object("filter", condition))));
  }

  /** One row for each value of a grid, gaps included. */
  static List<ObjectNode> rows(Grid grid, Set<String> highlights) {
    List<ObjectNode> rows = new ArrayList<>();
    for (ChartSeries series : grid.series()) {
      for (int i = 0; i < grid.axis().size(); i++) {
        String label = grid.axis().labels().get(i);
        Number value = series.values().get(i);
        ObjectNode row = object("label", label, "series", series.name(), "value", value);
        row.put("tip", label + tip(series, i));
        rows.add(highlights.contains(label) ? row.put("marked", true) : row);
      }
    }
    return rows;
  }

  static String tip(ChartSeries series, int position) {
    Number value = series.values().get(position);
    return value == null ? "" : "\n" + series.name() + ": " + Numbers.text(value);
  }

  static @Nullable String title(@Nullable String text) {
    return text == null || text.isBlank() ? null : Texts.clip(Texts.oneLine(text), 80);
  }

  static ObjectNode quantity(String field, String title, DoubleStream values, Locale language) {

    double[] all = values.toArray();
    double peak = Arrays.stream(all).map(Math::abs).max().orElse(0);
    ObjectNode axis =
        object("labelExpr", Numbers.ticks(peak, language), "tickCount", 5, "domain", false);
    if (Arrays.stream(all).allMatch(value -> value == Math.rint(value))) {
      axis.put("tickMinStep", 1);
    }
    return object("field", field, "type", "quantitative", "title", title(title), "axis", axis);
  }

  /** Labels in the order of the rows. */
  static ObjectNode labels(String field, @Nullable String title, ObjectNode axis) {
    return object(
        "field", field, "type", "ordinal", "sort", null, "title", title(title), "axis", axis);
  }

  /** Labels below a chart: thinned out if they are in order, and otherwise slanted to fit. */
  static ObjectNode labelsBelow(Axis axis) {
    int widest = axis.labels().stream().mapToInt(Spec::pixels).max().orElse(0);
    boolean level = axis.ordered() || (Math.min(widest, 180) + 8) * axis.size() <= WIDTH;
    ObjectNode ticks =
        object(
            "labelAngle", level ? 0 : -40, "labelOverlap", axis.ordered(), "labelSeparation", 10);
    if (axis.ordered() && axis.size() > MAX_LABELS) {
      // Vega would measure every label before it hides those that overlap.
      int step = axis.size() / 10;
      ticks.set(
          "values",
          node(
              IntStream.iterate(0, i -> i < axis.size(), i -> i + step)
                  .mapToObj(axis.labels()::get)
                  .toList()));
    }
    return labels("label", axis.name(), ticks);
  }

  /** About how wide a label is. */
  static int pixels(String text) {
    return text.codePoints().map(c -> c >= 0x2E80 ? 12 : 7).sum();
  }

  /** Colours the series, each as in the whole chart if this is one of its panels. */
  static ObjectNode color(Grid panel, Grid whole) {
    List<String> colors =
        panel.names().stream().map(n -> COLORS.get(whole.names().indexOf(n))).toList();
    return colors.size() == 1
        ? object("value", colors.get(0))
        : colors("series", panel.splitBy(), panel.names(), colors);
  }

  /** Ordinal, since Vega-Lite compiles the names of a nominal domain into an expression. */
  static ObjectNode colors(
      String field, @Nullable String title, List<String> names, List<String> colors) {
    int widest = names.stream().mapToInt(Spec::pixels).max().orElse(0);
    return object(
        "field", field,
        "type", "ordinal",
        "title", title(title),
        "scale", object("domain", names, "range", colors),
        "legend", object("columns", Math.max(1, WIDTH / (Math.min(widest, 180) + 36))));
  }
}
