package dev.nl2sql.assistant.internal.chart;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.json.Json;
import java.time.OffsetDateTime;
import java.util.List;

/** Writes a chart as the data frame that a Grafana panel shows with its default options. */
public final class Grafana {
  private final ObjectNode frame = Json.mapper().createObjectNode();
  private final ObjectNode schema = frame.putObject("schema");
  private final ArrayNode fields = schema.putArray("fields");
  private final ArrayNode values = frame.putObject("data").putArray("values");

  private Grafana() {}

  /** Grafana's lines and heat maps need times along the axis. */
  public static String panelType(Drawing drawing) {
    boolean time = drawing.grid().axis().isTime();
    return switch (drawing.type()) {
      case FIGURE -> "stat";
      case LINE -> time ? "timeseries" : "barchart";
      case BAR -> "barchart";
      case PIE -> "piechart";
      case HEAT_MAP -> time ? "heatmap" : "table";
      case SCATTER -> "xychart";
      case TABLE -> "table";
    };
  }

  public static String frame(Drawing drawing, QueryResult data, String title) {
    Grafana writer = new Grafana();
    if (!title.isEmpty()) {
      writer.schema.put("name", title);
    }
    Grid grid = drawing.grid();
    switch (drawing.type()) {
      case TABLE -> writer.table(data);
      case FIGURE -> grid.series().forEach(writer::numbers);
      case PIE -> writer.slices(grid);
      default -> writer.wide(drawing);
    }
    return writer.frame.toString();
  }

  private void wide(Drawing drawing) {
    Axis axis = drawing.grid().axis();
    if (axis.isTime() && drawing.type() != ChartType.BAR) {
      schema
          .putObject("meta")
          .put("type", drawing.type() == ChartType.HEAT_MAP ? "heatmap-rows" : "timeseries-wide");
      ArrayNode times = field(axis.name(), "time", "time.Time", false);
      axis.times().forEach(time -> times.add(time.toInstant().toEpochMilli()));
    } else {
      axis.labels().forEach(field(axis.name(), "string", "string", false)::add);
    }
    drawing.grid().series().forEach(this::numbers);
  }

  /** A pie panel makes one slice of each field. */
  private void slices(Grid grid) {
    for (int i = 0; i < grid.axis().size(); i++) {
      numbers(
          ChartSeries.of(
              grid.axis().labels().get(i), grid.series().get(0).values().subList(i, i + 1)));
    }
  }

  private void table(QueryResult data) {
    List<Field> columns = Roles.of(data);
    for (int i = 0; i < columns.size(); i++) {
      int index = i;
      Field column = columns.get(i);
      if (column.role() == Field.Role.MEASURE) {
        numbers(column.series());
      } else if (column.role() == Field.Role.TIME) {
        ArrayNode times = field(column.name(), "time", "time.Time", true);
        for (Object value : column.values()) {
          times.add(
              value instanceof OffsetDateTime t
                  ? Long.valueOf(t.toInstant().toEpochMilli())
                  : null);
        }
      } else if (data.rows().stream().anyMatch(row -> row.get(index) instanceof Boolean)) {
        ArrayNode flags = field(column.name(), "boolean", "bool", true);
        data.rows().forEach(row -> flags.add(row.get(index) instanceof Boolean flag ? flag : null));
      } else {
        // Ids too, which as floating-point numbers would lose digits.
        column.texts().forEach(field(column.name(), "string", "string", true)::add);
      }
    }
  }

  private void numbers(ChartSeries series) {
    ArrayNode numbers = field(series.name(), "number", "float64", true);
    series.values().forEach(value -> numbers.add(Json.cell(value)));
  }

  private ArrayNode field(String name, String type, String goType, boolean nullable) {
    ObjectNode info = fields.addObject().put("name", name).put("type", type).putObject("typeInfo");
    info.put("frame", goType).put("nullable", nullable);
    return values.addArray();
  }
}
