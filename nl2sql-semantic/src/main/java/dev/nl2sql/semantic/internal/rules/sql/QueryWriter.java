package dev.nl2sql.semantic.internal.rules.sql;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.rules.domain.CatalogDomain;
import dev.nl2sql.semantic.internal.rules.domain.DatasetDomain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Ordering;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.plan.Unreadable;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a plan as semantic SQL for a dataset, or in the engine's dialect for tables. */
public final class QueryWriter {
  private final Plan plan;
  private final Select select;
  private final Expressions sql;

  private QueryWriter(Plan plan, Source source) {
    this.plan = plan;
    this.select = new Select(plan, source);
    this.sql = select.expressions();
  }

  /** Returns the SQL, or nothing if the plan's tables and fields do not fit together. */
  public static Optional<String> write(Plan plan, UserView view) {
    try {
      if (plan.domain() instanceof DatasetDomain dataset) {
        return Optional.of(new QueryWriter(plan, new DatasetSource(dataset, plan)).query());
      }
      TableSource source = new TableSource((CatalogDomain) plan.domain(), plan, view.catalog());
      for (TableName table : source.tables()) {
        require(
            view.knowledge().table(table).map(notes -> notes.rules().isEmpty()).orElse(true),
            "rules in prose are for a model to follow");
      }
      String portable = new QueryWriter(plan, source).query();
      return view.translate(portable).sql();
    } catch (Unreadable e) {
      return Optional.empty();
    }
  }

  /**
   * How the SQL for a plan of the catalog comes by its rows.
   *
   * @param root the thing that all joins start from
   * @param pairs whether that is a table that only pairs the rows of two others
   * @param passesThrough whether a join leads through a table that nothing is said of
   * @param foldsRows whether several rows may become one
   */
  public record Shape(
      Thing root, boolean pairs, int tables, boolean passesThrough, boolean foldsRows) {}

  /** Returns the shape of a plan of the catalog that could be written. */
  public static Shape shape(Plan plan, UserView view) {
    TableSource source = new TableSource((CatalogDomain) plan.domain(), plan, view.catalog());
    return new Shape(
        source.root(),
        source.startsFromPairs(),
        source.tables().size(),
        source.passesThrough(),
        !new Select(plan, source).groups().isEmpty());
  }

  private String query() {
    if (plan.comparison().isPresent()) {
      return new ComparisonWriter(plan, select).query(plan.comparison().get());
    }
    if (plan.ordering().filter(ordering -> !ordering.within().isEmpty()).isPresent()) {
      return rankedWithinGroups(plan.ordering().get());
    }
    String body = select.body(plan.shown().stream().map(select::item).toList(), List.of());
    if (plan.tally()) {
      return "SELECT COUNT(*) AS matches\nFROM (" + body + ") AS matching";
    }
    int limit = plan.ordering().map(Ordering::limit).orElse(0);
    return body + Select.clause("ORDER BY", ", ", order()) + (limit > 0 ? "\nLIMIT " + limit : "");
  }

  /** Unless the question says otherwise, time runs forwards and the largest group comes first. */
  private List<String> order() {
    List<Operand> labels = plan.shown().stream().filter(plan.groups()::contains).toList();
    List<String> order = new ArrayList<>();
    if (plan.ordering().isPresent()) {
      Ordering ordering = plan.ordering().get();
      order.add(sql.of(ordering.key()) + (ordering.descending() ? " DESC" : ""));
      if (!plan.domain().isDeclared()) {
        return order;
      }
    } else if (!labels.isEmpty()) {
      labels.stream()
          .filter(label -> label.reads().filter(Property::isTime).isPresent())
          .forEach(time -> order.add(sql.of(time)));
      plan.shown().stream()
          .filter(o -> o.isMeasure() && order.isEmpty())
          .findFirst()
          .ifPresent(measure -> order.add(sql.of(measure) + " DESC"));
    }
    labels.stream()
        .map(sql::of)
        .filter(label -> !order.contains(label) && !order.contains(label + " DESC"))
        .forEach(order::add);
    return order;
  }

  private String rankedWithinGroups(Ordering ordering) {
    require(!plan.distinct(), "different values have no one rank");
    List<Operand> within =
        ordering.within().stream()
            .filter(o -> plan.groups().isEmpty() || select.groups().contains(o))
            .toList();
    List<Operand> inner =
        Stream.of(plan.shown(), within, List.of(ordering.key()))
            .flatMap(List::stream)
            .distinct()
            .toList();
    String shown = plan.shown().stream().map(select::heading).collect(joining(", "));
    String groups = within.stream().map(select::heading).collect(joining(", "));
    return "WITH candidates AS ("
        + select.body(inner.stream().map(select::item).toList(), List.of())
        + "),"
        + "\nranked AS (SELECT "
        + inner.stream().map(select::heading).collect(joining(", "))
        + ", ROW_NUMBER() OVER (PARTITION BY "
        + groups
        + " ORDER BY "
        + select.heading(ordering.key())
        + (ordering.descending() ? " DESC" : "")
        + ") AS place_in_group FROM candidates)"
        + "\nSELECT "
        + shown
        + "\nFROM ranked\nWHERE place_in_group <= "
        + ordering.limit()
        + "\nORDER BY "
        + groups
        + ", place_in_group";
  }
}
