package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What all of a user's roles together see of one table.
 *
 * @param table the real table
 * @param grants one for each role that lists it
 * @param required the filters that hold whatever the role
 */
record TablePolicy(Table table, List<Grant> grants, List<Rule> required) {
  boolean isVisible(String column) {
    return grants.stream().anyMatch(grant -> !grant.hidden.contains(column));
  }

  boolean isFiltered() {
    return !required.isEmpty() || rolesFilter();
  }

  private boolean rolesFilter() {
    return grants.stream().noneMatch(grant -> grant.filters.isEmpty());
  }

  /** Returns whether some visible cell of the column may show something other than its value. */
  boolean isMasked(String column) {
    return isVisible(column)
        && !grants.stream().allMatch(grant -> grant.showsPlainly(column))
        && grants.stream()
            .noneMatch(grant -> grant.showsPlainly(column) && grant.filters.isEmpty());
  }

  boolean hasMasks() {
    return table.columns().stream().anyMatch(column -> isMasked(column.name()));
  }

  boolean isRestricted() {
    return isFiltered()
        || hasMasks()
        || !table.columns().stream().allMatch(column -> isVisible(column.name()));
  }

  Stream<Rule> rules() {
    return Stream.concat(
        required.stream(),
        grants.stream()
            .flatMap(
                grant -> Stream.concat(grant.filters.stream(), grant.masks.values().stream())));
  }

  /** Returns the conditions that a visible row meets. */
  List<String> conditions(Access access) {
    List<String> conditions = new ArrayList<>();
    required.forEach(rule -> conditions.add(rule.sql(access)));
    if (rolesFilter()) {
      conditions.add(
          grants.size() == 1
              ? admits(grants.get(0), access)
              : grants.stream()
                  .map(grant -> admits(grant, access))
                  .distinct()
                  .collect(Collectors.joining(" OR ", "(", ")")));
    }
    return conditions;
  }

  /** Returns what a visible row shows for a column: its value, else a mask, else NULL. */
  String cell(String column, Access access) {
    String real = Rule.column(column, access.dialect());
    if (!isMasked(column)) {
      return real;
    }
    List<Grant> showing =
        grants.stream()
            .filter(grant -> !grant.hidden.contains(column))
            .sorted(Comparator.comparing(grant -> !grant.showsPlainly(column)))
            .toList();
    StringBuilder cases = new StringBuilder();
    for (Grant grant : showing) {
      Rule mask = grant.masks.get(column);
      // A NULL that the engine can foresee would lose the column's type, and so its functions.
      String value =
          mask == null
              ? real
              : mask.isNull()
                  ? "CASE WHEN " + real + " IS NULL THEN " + real + " END"
                  : mask.sql(access);
      if (grant.filters.isEmpty() || grants.size() == 1) {
        return cases.isEmpty() ? value : "CASE" + cases + " ELSE " + value + " END";
      }
      cases.append(" WHEN ").append(admits(grant, access)).append(" THEN ").append(value);
    }
    return "CASE" + cases + " END";
  }

  private static String admits(Grant grant, Access access) {
    return grant.filters.stream()
        .map(rule -> rule.sql(access))
        .collect(Collectors.joining(" AND "));
  }
}
