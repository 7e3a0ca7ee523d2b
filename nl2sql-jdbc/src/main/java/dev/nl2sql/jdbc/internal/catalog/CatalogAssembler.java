package dev.nl2sql.jdbc.internal.catalog;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a catalog of rows that describe tables, then ancestors, columns and keys. Rows about a
 * table that the filter left out are ignored, and so are keys that name anything absent.
 */
final class CatalogAssembler {
  private final TableFilter filter;
  private final Map<TableName, Draft> drafts = new HashMap<>();
  private final Map<TableName, List<TableName>> ancestors = new HashMap<>();
  private final Set<TableName> partitions = new HashSet<>();

  private record Draft(
      Table.Builder table,
      List<Column> columns,
      List<String> primaryKey,
      Map<String, Link> links) {}

  private record Link(List<String> columns, TableName target, List<String> targetColumns) {}

  CatalogAssembler(TableFilter filter) {
    this.filter = filter;
  }

  /** Returns whether the table is wanted. */
  boolean addTable(TableName name, boolean view, boolean rowSecurity, String comment) {
    if (!filter.admits(name)) {
      return false;
    }
    Table.Builder table = Table.builder(name).view(view).rowSecurity(rowSecurity).comment(comment);
    drafts.put(name, new Draft(table, new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>()));
    return true;
  }

  /**
   * Adds the next ancestor of a table, nearest first. A partition is left out even if its ancestors
   * are, so that excluding a table excludes its rows.
   */
  void addAncestor(TableName table, TableName ancestor, boolean partition) {
    ancestors.computeIfAbsent(table, name -> new ArrayList<>()).add(ancestor);
    if (partition) {
      partitions.add(table);
      drafts.remove(table);
    }
  }

  private List<TableName> ancestorsOf(TableName table) {
    return ancestors.getOrDefault(table, List.of()).stream().filter(drafts::containsKey).toList();
  }

  void addColumn(TableName table, String name, String type, boolean nullable, String comment) {
    Draft draft = drafts.get(table);
    if (draft != null) {
      draft.columns().add(Column.of(name, type).withNullable(nullable).withComment(comment));
    }
  }

  /** Adds the next column of a table's primary key. */
  void addPrimaryKey(TableName table, String column) {
    Draft draft = drafts.get(table);
    if (draft != null) {
      draft.primaryKey().add(column);
    }
  }

  /**
   * Adds the next column of a foreign key. An empty target column means the primary key's. A
   * partition's key counts as its parent's, where older schemas could not declare it.
   */
  void addForeignKey(
      TableName table, String key, String column, TableName target, String targetColumn) {
    Draft draft =
        partitions.contains(table)
            ? ancestorsOf(table).stream().findFirst().map(drafts::get).orElse(null)
            : drafts.get(table);
    if (draft != null) {
      Link link =
          draft
              .links()
              .computeIfAbsent(key, k -> new Link(new ArrayList<>(), target, new ArrayList<>()));
      link.columns().add(column);
      if (!targetColumn.isEmpty()) {
        link.targetColumns().add(targetColumn);
      }
    }
  }

  /** Adds a table that a plug-in described. */
  void add(Table table) {
    TableName name = table.name();
    addTable(name, table.isView(), table.hasRowSecurity(), table.comment());
    Draft draft = drafts.get(name);
    if (draft != null) {
      ancestors.put(name, table.ancestors());
      draft.columns().addAll(table.columns());
      draft.primaryKey().addAll(table.primaryKey());
      for (ForeignKey key : table.foreignKeys()) {
        draft
            .links()
            .put(key.toString(), new Link(key.columns(), key.target(), key.targetColumns()));
      }
    }
  }

  Catalog build(List<String> searchPath) {
    List<Table> tables = new ArrayList<>();
    for (Map.Entry<TableName, Draft> entry : drafts.entrySet()) {
      Draft draft = entry.getValue();
      if (!draft.columns().isEmpty()) {
        draft.links().values().stream()
            .flatMap(link -> resolve(draft, link).stream())
            .distinct()
            .forEach(draft.table()::foreignKey);
        List<String> primaryKey = spelledAsStored(draft.primaryKey(), draft);
        draft.table().ancestors(ancestorsOf(entry.getKey()));
        tables.add(draft.table().columns(draft.columns()).primaryKey(primaryKey).build());
      }
    }
    tables.sort(
        Comparator.comparing((Table table) -> table.name().schema())
            .thenComparing(table -> table.name().name()));
    return Catalog.of(tables, searchPath);
  }

  private Optional<ForeignKey> resolve(Draft from, Link link) {
    Draft to = drafts.get(link.target());
    if (to == null) {
      return Optional.empty();
    }
    List<String> columns = spelledAsStored(link.columns(), from);
    List<String> targets =
        spelledAsStored(
            link.targetColumns().isEmpty() ? to.primaryKey() : link.targetColumns(), to);
    return columns.isEmpty() || columns.size() != targets.size()
        ? Optional.empty()
        : Optional.of(new ForeignKey(columns, link.target(), targets));
  }

  /** Keys keep their author's spelling on some engines. Returns nothing if a column is absent. */
  private static List<String> spelledAsStored(List<String> names, Draft table) {
    List<String> stored = table.columns().stream().map(Column::name).toList();
    List<String> found = new ArrayList<>();
    for (String name : names) {
      if (stored.contains(name)) {
        found.add(name);
      } else {
        stored.stream().filter(name::equalsIgnoreCase).findFirst().ifPresent(found::add);
      }
    }
    return found.size() == names.size() ? found : List.of();
  }
}
