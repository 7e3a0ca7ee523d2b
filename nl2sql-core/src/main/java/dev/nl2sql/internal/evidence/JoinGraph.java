package dev.nl2sql.internal.evidence;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which tables join which, in either direction. Built on first use. Thread-safe. */
public final class JoinGraph {
  private static final int MAX_JOINS = 3;

  private final Catalog catalog;
  private volatile @Nullable Map<TableName, List<TableName>> neighbours;

  /** Creates the graph of a catalog's foreign keys. */
  public JoinGraph(Catalog catalog) {
    this.catalog = catalog;
  }

  List<TableName> neighbours(TableName table) {
    Map<TableName, List<TableName>> all = neighbours;
    if (all == null) {
      all = build();
      neighbours = all;
    }
    return all.getOrDefault(table, List.of());
  }

  /** The tables on a shortest path from {@code start} to any of {@code goals}, without its ends. */
  List<TableName> between(TableName start, Set<TableName> goals) {
    Map<TableName, List<TableName>> paths = new HashMap<>(Map.of(start, List.of()));
    List<TableName> frontier = List.of(start);
    for (int joins = 0; joins < MAX_JOINS; joins++) {
      List<TableName> next = new ArrayList<>();
      for (TableName table : frontier) {
        List<TableName> path = paths.getOrDefault(table, List.of());
        for (TableName neighbour : neighbours(table)) {
          if (goals.contains(neighbour)) {
            return path;
          }
          if (joins + 1 < MAX_JOINS && !paths.containsKey(neighbour)) {
            List<TableName> longer = new ArrayList<>(path);
            longer.add(neighbour);
            paths.put(neighbour, longer);
            next.add(neighbour);
          }
        }
      }
      frontier = next;
    }
    return List.of();
  }

  private Map<TableName, List<TableName>> build() {
    Map<TableName, List<TableName>> all = new HashMap<>();
    for (Table table : catalog.tables()) {
      for (ForeignKey key : table.foreignKeys()) {
        if (catalog.table(key.target()).isPresent()) {
          all.computeIfAbsent(table.name(), unused -> new ArrayList<>()).add(key.target());
          all.computeIfAbsent(key.target(), unused -> new ArrayList<>()).add(table.name());
        }
      }
    }
    return all;
  }
}
