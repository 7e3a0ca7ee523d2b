package dev.nl2sql.assistant.internal.chart;

import static dev.nl2sql.assistant.internal.chart.Spec.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.assistant.chart.ChartSeries;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Bars stand along an ordered axis, and lie beside names, which can then be read level. */
final class Bars {
  private Bars() {}

  static List<ObjectNode> panels(Grid grid, Set<String> highlights, Locale language) {
    List<Grid> panels = grid.panels();
    int height = panels.size() == 1 ? 320 : 170;
    return panels.stream().map(panel -> panel(panel, grid, highlights, height, language)).toList();
  }

  private static ObjectNode panel(
      Grid panel, Grid whole, Set<String> highlights, int height, Locale language) {
    boolean standing = panel.axis().ordered();
    int abreast = panel.series().size();
    int bars = abreast * panel.axis().size();
    String across = standing ? "x" : "y";
    ObjectNode labels =
        standing
            ? Spec.labelsBelow(panel.axis())
            : Spec.labels(
                "label",
                panel.axis().name(),
                object("domain", false, "labelLimit", 280, "maxExtent", 300));
    labels.set(
        "scale", object("paddingInner", standing && bars < 6 ? 0.5 : 0.25, "paddingOuter", 0.2));
    ObjectNode values = Spec.quantity("value", panel.measure(), panel.numbers(), language);
    ObjectNode place = object(across, labels, standing ? "y" : "x", values.putNull("stack"));
    if (abreast > 1) {

      place.set(across + "Offset", object("field", "series", "sort", null));
    }
    List<ObjectNode> rows = Spec.rows(panel, highlights);
    ObjectNode color = Spec.color(panel, whole);
    ObjectNode encoding = place.deepCopy().set("color", color);
    if (!highlights.isEmpty() && abreast == 1) {
      color.set("condition", object("test", "datum.marked", "value", Spec.ALERT));
    } else if (!highlights.isEmpty()) {
      encoding.set(
          "opacity", object("condition", object("test", "datum.marked", "value", 1), "value", 0.4));
    }
    List<ObjectNode> layers = new ArrayList<>();
    layers.add(Spec.layer(object("type", "bar", "cornerRadius", 2, "invalid", "show"), encoding));
    if (!standing || bars <= 14) {
      addText(rows, panel, standing, language);
      layers.add(Spec.silentLayer(valueText(standing), textPlace(place, standing)));
    }
    int length = panel.axis().size() * (abreast == 1 ? 28 : 17 * abreast + 10);
    return Spec.view(rows, standing ? height : Math.max(length, 60), layers);
  }

  private static void addText(List<ObjectNode> rows, Grid panel, boolean brief, Locale language) {
    Iterator<ObjectNode> next = rows.iterator();
    for (ChartSeries series : panel.series()) {
      for (Number value : series.values()) {
        double number = value == null ? 0 : value.doubleValue();
        String text =
            value == null ? "–" : brief ? Numbers.brief(number, language) : Numbers.text(value);
        // The text of a negative bar stands across the baseline, clear of the axis's labels.
        next.next().put("text", text).put("end", Math.max(0, number));
      }
    }
  }

  private static ObjectNode textPlace(ObjectNode place, boolean standing) {
    ObjectNode encoding = place.deepCopy().set("text", object("field", "text"));
    ((ObjectNode) encoding.required(standing ? "y" : "x")).put("field", "end");
    return encoding;
  }

  private static ObjectNode valueText(boolean standing) {
    ObjectNode mark = object("type", "text", "fontSize", 11, "color", Spec.INK);
    return standing
        ? mark.put("baseline", "bottom").put("dy", -4)
        : mark.put("align", "left").put("dx", 5);
  }
}
