package dev.nl2sql.semantic.internal.rules.sql;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.plan.Comparison;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes each measure with its earlier value, the change, and the growth in percent; or with its
 * share.
 */
final class ComparisonWriter {
  private final Select select;
  private final List<Operand> labels;
  private final List<Operand> measures;

  ComparisonWriter(Plan plan, Select select) {
    this.select = select;
    this.labels = plan.shown().stream().filter(operand -> !operand.isMeasure()).toList();
    this.measures = plan.shown().stream().filter(Operand::isMeasure).toList();
  }

  String query(Comparison comparison) {
    if (comparison instanceof Comparison.Shares) {
      return shares(labels.get(0), measures.get(0));
    }
    return comparison instanceof Comparison.Spans spans
        ? twoSpans(spans)
        : series((Comparison.Series) comparison);
  }

  private String shares(Operand label, Operand measure) {
    String name = select.heading(label);
    String part = select.heading(measure);
    boolean time = label.reads().filter(Property::isTime).isPresent();
    return "WITH parts AS (%1$s)\nSELECT %2$s, %3$s, ROUND(100 * %3$s / SUM(%3$s) OVER (), 2) AS %4$s\nFROM parts\nORDER BY %5$s"
        .formatted(
            select.body(List.of(select.item(label), select.item(measure)), List.of()),
            name,
            part,
            select.heading("", measure, "_share_percent"),
            time ? name : part + " DESC, " + name);
  }

  private String twoSpans(Comparison.Spans spans) {
    Expressions sql = select.expressions();
    List<String> inner = new ArrayList<>(labels.stream().map(select::item).toList());
    List<String> names = labels.stream().map(select::heading).toList();
    List<String> outer = new ArrayList<>(names);
    for (Operand measure : measures) {
      String current = select.heading("current_", measure, "");
      String previous = select.heading("previous_", measure, "");
      inner.add(
          sql.narrowed(measure, sql.during(spans.date(), List.of(spans.current())))
              + " AS "
              + current);
      inner.add(
          sql.narrowed(measure, sql.during(spans.date(), List.of(spans.previous())))
              + " AS "
              + previous);
      outer.addAll(List.of(current, previous));
      outer.addAll(changes(measure, current, previous));
    }
    String either = sql.during(spans.date(), List.of(spans.previous(), spans.current()));
    return "WITH periods AS ("
        + select.body(inner, List.of(either))
        + ")\nSELECT "
        + String.join(", ", outer)
        + "\nFROM periods"
        + Select.clause("ORDER BY", ", ", names);
  }

  /** A join on dates, because LAG would take the wrong period wherever one has no rows. */
  private String series(Comparison.Series series) {
    Span span = series.span();
    Property date = series.bucket().reads().orElseThrow();
    Span read =
        new Span(span.earlier(series.step(), 1).from(), span.until(), span.unit(), span.count());
    List<String> bounds =
        read.hasStart() || read.hasEnd()
            ? List.of(select.expressions().during(date, List.of(read)))
            : List.of();
    List<String> inner =
        Stream.concat(select.groups().stream(), measures.stream()).map(select::item).toList();
    String period = select.heading(series.bucket());
    List<String> matches =
        new ArrayList<>(
            List.of("earlier." + period + " = later." + period + " - " + interval(series.step())));
    select.groups().stream()
        .filter(group -> !group.equals(series.bucket()))
        .map(select::heading)
        .forEach(name -> matches.add("earlier." + name + " IS NOT DISTINCT FROM later." + name));
    List<String> names = labels.stream().map(label -> "later." + select.heading(label)).toList();
    List<String> outer = new ArrayList<>(names);
    for (Operand measure : measures) {
      String name = select.heading(measure);
      outer.addAll(
          List.of(
              "later." + name,
              "earlier." + name + " AS " + select.heading("previous_", measure, "")));
      outer.addAll(changes(measure, "later." + name, "earlier." + name));
    }
    return "WITH periods AS ("
        + select.body(inner, bounds)
        + ")\nSELECT "
        + String.join(", ", outer)
        + "\nFROM periods AS later\nLEFT JOIN periods AS earlier ON "
        + String.join(" AND ", matches)
        + (span.hasStart() ? "\nWHERE later." + period + " >= " + Sql.date(span.from()) : "")
        + Select.clause("ORDER BY", ", ", names);
  }

  private List<String> changes(Operand measure, String current, String previous) {
    require(measure.reads().filter(Property::isTime).isEmpty(), "dates do not grow");
    String change = current + " - " + previous;
    return List.of(
        change + " AS " + select.heading("", measure, "_change"),
        "ROUND(100 * ("
            + change
            + ") / ABS("
            + previous
            + "), 2) AS "
            + select.heading("", measure, "_growth_percent"));
  }

  private static String interval(Grain step) {
    return switch (step) {
      case DAY -> "INTERVAL '1' DAY";
      case WEEK -> "INTERVAL '7' DAY";
      case MONTH -> "INTERVAL '1' MONTH";
      case QUARTER -> "INTERVAL '3' MONTH";
      case YEAR -> "INTERVAL '1' YEAR";
    };
  }
}
