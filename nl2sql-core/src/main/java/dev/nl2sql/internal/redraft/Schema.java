package dev.nl2sql.internal.redraft;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that the model was shown, and the ways between them along their keys. */
final class Schema {
  private static final int MAX_JOINS = 2;

  /** One join: the columns of the table that it starts from, and those of the one it reaches. */
  record Hop(List<String> from, Table table, List<String> to) {}

  /** The joins that lead from a table in the query to another. */
  record Route(Reading start, List<Hop> hops) {
    Table end() {
      return hops.isEmpty() ? start.table() : hops.get(hops.size() - 1).table();
    }
  }

  private final Dialect style;
  private final Catalog catalog;
  private final List<Table> tables;

  Schema(Dialect style, Catalog catalog, List<Table> tables) {
    this.style = style;
    this.catalog = catalog;
    this.tables = tables;
  }

  Optional<Table> table(String name) {
    return only(
        tables.stream().filter(table -> table.name().name().equalsIgnoreCase(name)).toList());
  }

  /** The table as a join without an alias would read it. */
  Reading plain(Table table) {
    return new Reading(table, style.identifier(table.name().name()), table.name().name());
  }

  String name(Table table) {
    return style.tableName(table.name(), catalog);
  }

  String column(Reading reading, String column) {
    return reading.qualifier() + "." + column(column);
  }

  String column(String name) {
    return style.identifier(name);
  }

  String condition(Reading from, Hop hop, Reading to) {
    return IntStream.range(0, hop.from().size())
        .mapToObj(i -> column(from, hop.from().get(i)) + " = " + column(to, hop.to().get(i)))
        .collect(joining(" AND "));
  }

  /** The shortest route to a wanted table, by way of none of the starts; empty if two tie. */
  Optional<Route> route(List<Reading> starts, Predicate<Table> wanted) {
    List<TableName> used = starts.stream().map(start -> start.table().name()).toList();
    List<Route> routes = starts.stream().map(start -> new Route(start, List.of())).toList();
    for (int joins = 0; joins < MAX_JOINS; joins++) {
      List<Route> longer = new ArrayList<>();
      for (Route route : routes) {
        for (Hop hop : hops(route.end())) {
          if (!used.contains(hop.table().name())) {
            longer.add(
                new Route(
                    route.start(), Stream.concat(route.hops().stream(), Stream.of(hop)).toList()));
          }
        }
      }
      List<Route> arrived = longer.stream().filter(route -> wanted.test(route.end())).toList();
      if (!arrived.isEmpty()) {
        return only(arrived);
      }
      routes = longer;
    }
    return Optional.empty();
  }

  /** Whether a key ties these two columns together. */
  boolean areKeyed(Table one, String column, Table other, String otherColumn) {
    return hops(one).stream()
        .filter(hop -> hop.table().name().equals(other.name()))
        .anyMatch(
            hop ->
                IntStream.range(0, hop.from().size())
                    .anyMatch(
                        i ->
                            hop.from().get(i).equalsIgnoreCase(column)
                                && hop.to().get(i).equalsIgnoreCase(otherColumn)));
  }

  private List<Hop> hops(Table from) {
    List<Hop> hops = new ArrayList<>();
    for (Table other : tables) {
      for (ForeignKey key : from.foreignKeys()) {
        if (key.target().equals(other.name())) {
          hops.add(new Hop(key.columns(), other, key.targetColumns()));
        }
      }
      for (ForeignKey key : other.foreignKeys()) {
        if (key.target().equals(from.name())) {
          hops.add(new Hop(key.targetColumns(), other, key.columns()));
        }
      }
    }
    return hops;
  }

  static <T> Optional<T> only(List<T> candidates) {
    return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
  }
}
