package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.sql.internal.resolve.Spelling;
import dev.nl2sql.sql.internal.resolve.Vocabulary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks rules against a catalog and works out what they leave of each table. */
final class PolicyCompiler {
  private final Vocabulary vocabulary;
  private final TableSelector selector;
  private final Inheritance inheritance;
  private final String templateSchema;
  private final Map<TableName, TablePolicy> policies = new HashMap<>();
  private final Map<TableName, Set<String>> requiredFilters = new HashMap<>();

  /** With a template schema, tables of other schemas are visible only to the rules themselves. */
  PolicyCompiler(Dialect dialect, Catalog catalog, String templateSchema) {
    this.vocabulary = new Vocabulary(dialect, catalog, Set.of(), false);
    this.selector = new TableSelector(catalog);
    this.inheritance = new Inheritance(catalog);
    this.templateSchema = templateSchema;
  }

  Map<TableName, TablePolicy> compile(
      Map<String, List<TableRule>> roles, List<RequiredFilter> required) {
    roles.forEach(this::role);
    required.forEach(this::require);
    inheritance.refuseUnfilteredAncestors(requiredFilters, policies.keySet());
    return policies;
  }

  private void role(String role, List<TableRule> rules) {
    String owner = "Role " + role;
    Map<TableName, Grant> grants = new HashMap<>();
    for (TableRule rule : rules) {
      for (Table table : selector.narrowly(rule.tables(), owner)) {
        boolean reachable =
            templateSchema.isEmpty() || table.name().schema().equals(templateSchema);
        if (reachable && !grants.containsKey(table.name())) {
          Grant grant = new Grant();
          grants.put(table.name(), grant);
          policies
              .computeIfAbsent(
                  table.name(),
                  name -> new TablePolicy(table, new ArrayList<>(), new ArrayList<>()))
              .grants()
              .add(grant);
        }
      }
    }
    // Even if it is not listed, a table with two parents must not let one undo the other's rules.
    inheritance.sharedBy(grants.keySet()).forEach(heir -> grants.putIfAbsent(heir, new Grant()));
    // Patterns come first, so that a mask given for a table by name replaces a pattern's.
    rules.stream()
        .sorted(Comparator.comparing(rule -> !TableSelector.isPattern(rule.tables())))
        .forEach(rule -> restrict(role, rule, grants));
    inheritance.refuseWiderAncestors(role, grants);
  }

  private void restrict(String role, TableRule rule, Map<TableName, Grant> grants) {
    List<Table> tables = selector.widely(rule.tables(), "Role " + role);
    Stream.concat(rule.hidden().stream(), rule.masks().keySet().stream())
        .forEach(column -> requireColumn(role, rule, tables, column));
    for (Map.Entry<TableName, List<Table>> reached : inheritance.withHeirs(tables).entrySet()) {
      Grant grant = grants.get(reached.getKey());
      if (grant == null) {
        continue;
      }
      Table first = reached.getValue().get(0);
      for (String filter : rule.filters()) {
        grant.filters.add(
            Rule.compile(filter, first, vocabulary, "The filter" + subject(role, first)));
      }
      // A pattern can match several ancestors, of which only some have a column.
      for (Table table : reached.getValue()) {
        rule.hidden().forEach(column -> grant.hidden.addAll(columns(table, column)));
        boolean inherited = !table.name().equals(reached.getKey());
        for (Map.Entry<String, String> mask : rule.masks().entrySet()) {
          for (String column : columns(table, mask.getKey())) {
            // An heir's own mask stays, so that it is refused rather than silently weakened.
            if (!inherited || !grant.isMaskedApartFrom(table, column)) {
              String description = "The mask" + subject(role, table) + "." + column;
              grant.mask(
                  column, Rule.compile(mask.getValue(), table, vocabulary, description), tables);
            }
          }
        }
      }
    }
  }

  private static String subject(String role, Table table) {
    return " of role " + role + " on " + table.name();
  }

  private static void requireColumn(
      String role, TableRule rule, List<Table> tables, String column) {
    if (tables.stream().allMatch(table -> columns(table, column).isEmpty())) {
      List<Column> near =
          Spelling.nearest(
              column,
              tables.stream().flatMap(table -> table.columns().stream()).toList(),
              Column::name);
      throw new PermissionsException(
          "Role "
              + role
              + " names the column "
              + column
              + " of "
              + rule.tables()
              + ", but there is no such column."
              + (near.isEmpty() ? "" : " Did you mean " + near.get(0).name() + "?"));
    }
  }

  /** Columns whose names differ only in case are all meant: too much hidden is the safe mistake. */
  private static List<String> columns(Table table, String written) {
    return table.columns().stream().map(Column::name).filter(written::equalsIgnoreCase).toList();
  }

  private void require(RequiredFilter filter) {
    String owner = "The required filter on " + String.join(", ", filter.tables());
    Set<TableName> done = new HashSet<>();
    filter
        .exceptions()
        .forEach(name -> selector.narrowly(name, owner).forEach(table -> done.add(table.name())));
    for (String written : filter.tables()) {
      List<Table> tables = selector.widely(written, owner);
      boolean namedAlone = tables.size() == 1 && !TableSelector.isPattern(written);
      for (Map.Entry<TableName, List<Table>> reached : inheritance.withHeirs(tables).entrySet()) {
        TableName name = reached.getKey();
        if (!done.add(name)) {
          continue;
        }
        requiredFilters.computeIfAbsent(name, key -> new HashSet<>()).add(filter.filter().strip());
        Table table = reached.getValue().get(0);
        TablePolicy policy = policies.get(name);
        if (policy != null || namedAlone) {
          Rule rule =
              Rule.compile(
                  filter.filter(), table, vocabulary, "The required filter on " + table.name());
          if (policy != null) {
            policy.required().add(rule);
          }
        }
      }
    }
  }
}
