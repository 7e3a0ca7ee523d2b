package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.text.Words;
import java.util.List;
import java.util.regex.Pattern;

/** What a question says of the chart that it wants. */
public record Wishes(String question) {
  private static final List<Cue> NAMED =
      List.of(
          new Cue(ChartType.PIE, "(pie|donut|doughnut) (chart|graph)|as a pie", "饼图|饼状图|环形图"),
          new Cue(ChartType.HEAT_MAP, "heat ?map", "热力图|热图"),
          new Cue(ChartType.SCATTER, "scatter ?(plot)?", "散点"),
          new Cue(ChartType.BAR, "(bar|column) (chart|graph)|as bars|histogram", "柱状图|柱形图|条形图|直方图"),
          new Cue(ChartType.LINE, "line (chart|graph|plot)|as a line", "折线|曲线|趋势图"),
          new Cue(ChartType.TABLE, "(as|in) a table", "表格"));
  private static final List<Cue> IMPLIED =
      List.of(
          new Cue(ChartType.SCATTER, "correlat\\w+|relationship|relates? to|against", "相关|关系"),
          new Cue(ChartType.LINE, "trends?|over time", "趋势|走势"),
          new Cue(
              ChartType.PIE,
              "shares?|proportions?|percentages? of|composition|mix|split",
              "占比|比例|份额|构成|比重"));
  private static final Pattern SELECTION =
      Pattern.compile(
          "\\b(top|bottom|best|worst|most|least|highest|lowest|largest|biggest|smallest)\\b"
              + "|[前后]\\s?[\\d一二两三四五六七八九十]|最[高低多少大小好差]",
          Pattern.CASE_INSENSITIVE);

  private record Cue(ChartType type, Pattern words) {
    Cue(ChartType type, String english, String chinese) {
      this(
          type,
          Pattern.compile(
              "(?<![a-z])(" + english + ")(?![a-z])|" + chinese, Pattern.CASE_INSENSITIVE));
    }
  }

  /** The types that it names, as in "a pie chart of". */
  public List<ChartType> named() {
    return found(NAMED);
  }

  /** The types that its subject suggests, as "share" does a pie. */
  List<ChartType> implied() {
    return found(IMPLIED);
  }

  /** Whether it asks for some of the categories, which are then not a whole. */
  boolean selects() {
    return SELECTION.matcher(question).find();
  }

  boolean mentions(String column) {
    return Words.of(question).contains(Words.of(ColumnName.of(column).text()));
  }

  private List<ChartType> found(List<Cue> cues) {
    return cues.stream()
        .filter(cue -> cue.words().matcher(question).find())
        .map(Cue::type)
        .toList();
  }
}
