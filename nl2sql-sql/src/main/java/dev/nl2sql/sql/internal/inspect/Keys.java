package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the catalog's keys say about which columns belong together. */
final class Keys {
  private static final int MAX_NAMED = 3;

  private final Catalog catalog;

  Keys(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Whether one refers to the other, or both to a third, in any number of steps. */
  boolean areRelated(ColumnName one, ColumnName other) {
    return !Collections.disjoint(ancestors(one), ancestors(other));
  }

  /** Whether it is a primary or foreign key, or what a key of the other table refers to. */
  boolean isKey(ColumnName column, TableName other) {
    return isKey(column)
        || from(other, column.table()).stream()
            .anyMatch(key -> key.targetColumns().equals(List.of(column.column())));
  }

  boolean isKey(ColumnName column) {
    return identifiesRow(column) || !targets(column).isEmpty();
  }

  /** Whether it is its table's whole primary key. */
  private boolean identifiesRow(ColumnName column) {
    return catalog
        .table(column.table())
        .filter(table -> table.primaryKey().equals(List.of(column.column())))
        .isPresent();
  }

  /** Returns the columns that it is declared to refer to. */
  List<ColumnName> targets(ColumnName column) {
    List<ColumnName> targets = new ArrayList<>();
    for (ForeignKey key : foreignKeys(column.table())) {
      int position = key.columns().indexOf(column.column());
      if (position >= 0) {
        targets.add(new ColumnName(key.target(), key.targetColumns().get(position)));
      }
    }
    return targets;
  }

  List<ForeignKey> from(TableName child, TableName parent) {
    return foreignKeys(child).stream().filter(key -> key.target().equals(parent)).toList();
  }

  /** Returns the first few keys between two tables, in either direction, as a join condition. */
  List<String> between(TableName one, TableName other) {
    return Stream.concat(
            from(one, other).stream().map(key -> condition(one, key)),
            from(other, one).stream().map(key -> condition(other, key)))
        .distinct()
        .limit(MAX_NAMED)
        .toList();
  }

  static String condition(TableName child, ForeignKey key) {
    return IntStream.range(0, key.columns().size())
        .mapToObj(
            i ->
                label(new ColumnName(child, key.columns().get(i)))
                    + " = "
                    + label(new ColumnName(key.target(), key.targetColumns().get(i))))
        .collect(Collectors.joining(" AND "));
  }

  static String label(ColumnName column) {
    return column.table().name() + "." + column.column();
  }

  private List<ForeignKey> foreignKeys(TableName table) {
    return catalog.table(table).map(Table::foreignKeys).orElse(List.of());
  }

  private Set<ColumnName> ancestors(ColumnName column) {
    Set<ColumnName> found = new HashSet<>();
    Deque<ColumnName> pending = new ArrayDeque<>(List.of(column));
    while (!pending.isEmpty()) {
      ColumnName next = pending.pop();
      if (found.add(next)) {
        pending.addAll(targets(next));
      }
    }
    return found;
  }
}
