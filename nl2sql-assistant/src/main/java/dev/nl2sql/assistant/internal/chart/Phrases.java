package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.Question;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.internal.text.Wording;
import java.util.Locale;

/** The words of charts and pages. */
public final class Phrases {
  static final Wording NONE = new Wording("(none)", "（无）");
  static final Wording BLANK = new Wording("(blank)", "（空白）");
  static final Wording ONLY = new Wording("The chart shows only %s.", "图中只显示 %s。");
  static final Wording LARGEST =
      new Wording("The chart shows the largest %s of %s.", "图中显示最大的 %s 项，共 %s 项。");
  static final Wording FIRST =
      new Wording("The chart shows the first %s of %s.", "图中显示前 %s 项，共 %s 项。");
  static final Wording UNPLACED =
      new Wording("Rows with no %s are left out: %s.", "%s 为空的 %s 行未显示。");
  static final Wording INCOMPLETE =
      new Wording("Rows that lack a value are left out: %s.", "缺少数值的 %s 行未显示。");
  static final Wording TRUNCATED =
      new Wording("The result was cut short at row %s.", "结果在第 %s 行处被截断。");
  static final Wording LEVEL =
      new Wording("The band is the %s%% prediction interval.", "色带为 %s%% 预测区间。");
  static final Wording RECENT =
      new Wording("Only the last %s of %s past values are shown.", "只显示最近 %s 个历史值，共 %s 个。");
  static final Wording STEP = new Wording("step", "序号");
  static final Wording TIME = new Wording("time", "时间");
  static final Wording ACTUAL = new Wording("actual", "实际值");
  static final Wording EXPECTED = new Wording("expected", "预期值");
  static final Wording FORECAST = new Wording("forecast", "预测值");
  static final Wording LOWER = new Wording("lower bound", "下限");
  static final Wording UPPER = new Wording("upper bound", "上限");
  static final Wording RANGE = new Wording("likely range", "可能范围");
  static final Wording ANOMALY = new Wording("anomaly", "异常");
  static final Wording CAVEATS = new Wording("Keep in mind", "请注意");
  static final Wording CHART_TYPE = new Wording("Type of chart", "图表类型");
  static final Wording NOT_DRAWN = new Wording("The chart could not be drawn.", "无法绘制图表。");
  static final Wording ONE_ROW = new Wording("1 row", "共 1 行");
  static final Wording ROWS = new Wording("%s rows", "共 %s 行");
  static final Wording FIRST_ROWS = new Wording("The first %s of %s rows", "前 %s 行，共 %s 行");
  static final Wording MORE_ROWS = new Wording("The first %s rows; there are more", "前 %s 行，其余未显示");

  private Phrases() {}

  /** The language that a question is written in. */
  public static Locale language(String text) {
    return text.isBlank()
        ? Locale.ENGLISH
        : Languages.of(Question.of(Texts.clip(text.strip(), Question.MAX_LENGTH / 2)));
  }

  public static Wording name(ChartType type) {
    return switch (type) {
      case FIGURE -> new Wording("Figure", "指标卡");
      case LINE -> new Wording("Line", "折线图");
      case BAR -> new Wording("Bar", "柱状图");
      case PIE -> new Wording("Pie", "饼图");
      case HEAT_MAP -> new Wording("Heat map", "热力图");
      case SCATTER -> new Wording("Scatter", "散点图");
      case TABLE -> new Wording("Table", "表格");
    };
  }
}
