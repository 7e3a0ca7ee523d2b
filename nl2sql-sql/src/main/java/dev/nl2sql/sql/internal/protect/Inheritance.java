package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A row of a table that inherits from another can be read under either name. So a restriction is
 * passed down to heirs, and one that only an heir has is refused while its ancestor is visible.
 */
final class Inheritance {
  private final Catalog catalog;
  private final List<Table> allHeirs = new ArrayList<>();
  private final Map<TableName, List<Table>> heirsByAncestor = new HashMap<>();

  Inheritance(Catalog catalog) {
    this.catalog = catalog;
    for (Table table : catalog.tables()) {
      if (!table.ancestors().isEmpty()) {
        allHeirs.add(table);
      }
      for (TableName ancestor : table.ancestors()) {
        heirsByAncestor.computeIfAbsent(ancestor, name -> new ArrayList<>()).add(table);
      }
    }
  }

  /**
   * Maps the names of these tables and of their heirs to what a rule is read against: the table
   * itself if it is among them, and otherwise each of its ancestors that is.
   */
  Map<TableName, List<Table>> withHeirs(List<Table> tables) {
    Map<TableName, List<Table>> reached = new LinkedHashMap<>();
    // The tables come first, so that an error names the first of them that a rule does not fit.
    tables.forEach(table -> reached.put(table.name(), new ArrayList<>()));
    for (Table table : tables) {
      for (Table heir : heirsByAncestor.getOrDefault(table.name(), List.of())) {
        reached.computeIfAbsent(heir.name(), name -> new ArrayList<>()).add(table);
      }
    }
    tables.forEach(table -> reached.put(table.name(), List.of(table)));
    return reached;
  }

  /** Returns the heirs whose rows can be read through more than one of these tables. */
  List<TableName> sharedBy(Set<TableName> tables) {
    return allHeirs.stream()
        .filter(heir -> heir.ancestors().stream().filter(tables::contains).count() > 1)
        .map(Table::name)
        .toList();
  }

  /** Refuses a role that could read through an ancestor what it may not read of the heir. */
  void refuseWiderAncestors(String role, Map<TableName, Grant> grants) {
    for (Table heir : allHeirs) {
      Grant narrow = grants.get(heir.name());
      for (TableName ancestor : heir.ancestors()) {
        Grant wide = grants.get(ancestor);
        if (narrow != null && wide != null && showsMore(ancestor, wide, narrow)) {
          throw avoidable("Role " + role, heir.name(), ancestor);
        }
      }
    }
  }

  /** Refuses a required filter that an heir has, visible or not, and a visible ancestor lacks. */
  void refuseUnfilteredAncestors(Map<TableName, Set<String>> required, Set<TableName> visible) {
    for (Table heir : allHeirs) {
      Set<String> narrow = required.getOrDefault(heir.name(), Set.of());
      for (TableName ancestor : heir.ancestors()) {
        if (visible.contains(ancestor)
            && !required.getOrDefault(ancestor, Set.of()).containsAll(narrow)) {
          throw avoidable("A required filter", heir.name(), ancestor);
        }
      }
    }
  }

  private boolean showsMore(TableName ancestor, Grant wide, Grant narrow) {
    return !sources(wide.filters).containsAll(sources(narrow.filters))
        || catalog.table(ancestor).orElseThrow().columns().stream()
            .map(Column::name)
            .filter(name -> !wide.hidden.contains(name))
            .anyMatch(
                name ->
                    narrow.hidden.contains(name) || !mask(wide, name).equals(mask(narrow, name)));
  }

  /** Nothing tells which of two masks shows more, so they must be the same. */
  private static Optional<String> mask(Grant grant, String column) {
    return Optional.ofNullable(grant.masks.get(column)).map(Rule::source);
  }

  private static List<String> sources(List<Rule> rules) {
    return rules.stream().map(Rule::source).toList();
  }

  private static PermissionsException avoidable(String owner, TableName heir, TableName ancestor) {
    return new PermissionsException(
        "%1$s restricts %2$s, whose rows can also be read through %3$s, which it inherits from. Restrict %3$s in the same way, or do not list it."
            .formatted(owner, heir, ancestor));
  }
}
