package dev.nl2sql.semantic.internal.correct;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.Locale;

/** Takes {@code SUM(revenue)} for {@code revenue}, where that is how the metric adds up. */
public final class MetricAggregation {
  private static final Wording CHANGE =
      new Wording(
          "%s is already aggregated, so it was used in place of %s.", "“%s”已是汇总指标，已用它代替 %s。");

  private MetricAggregation() {}

  /** Corrects one SELECT. */
  public static void correct(DatasetSelect select, Edits edits) {
    for (Node node : select.nodes()) {
      if (node instanceof Expr.Call call
          && Syntax.aggregates(call)
          && !call.distinct()
          && call.arguments().size() == 1
          && select.field(call.arguments().get(0)).orElse(null) instanceof Metric metric
          && metric.measure().filter(measure -> restates(call, measure)).isPresent()) {
        String name = edits.text().print(call.arguments().get(0).span());
        String function = call.name().toUpperCase(Locale.ROOT);
        if (call.filter() == null) {
          edits.text().replace(call.span(), name);
        } else {
          edits.text().replace(new Span(call.span().start(), call.span().start() + 1), "MEASURE");
        }
        edits.tell(CHANGE, metric.name(), function + "(" + name + ")");
      }
    }
  }

  /** AVG(revenue) might be per line, order or day, so it has no one reading. */
  private static boolean restates(Expr.Call call, Measure measure) {
    return call.name().equalsIgnoreCase(measure.function())
        || (call.name().equals("sum") && measure.counts());
  }
}
