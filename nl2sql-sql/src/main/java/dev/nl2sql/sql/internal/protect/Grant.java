package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one role sees of one table. Filled in while a policy is compiled, and fixed afterwards. */
final class Grant {
  final List<Rule> filters = new ArrayList<>();
  final Set<String> hidden = new HashSet<>();
  final Map<String, Rule> masks = new LinkedHashMap<>();

  /** For each masked column, the tables that the mask's rule names. */
  private final Map<String, List<Table>> maskOrigins = new HashMap<>();

  void mask(String column, Rule mask, List<Table> named) {
    masks.put(column, mask);
    maskOrigins.put(column, named);
  }

  /** Returns whether the column has a mask whose rule does not name this table. */
  boolean isMaskedApartFrom(Table table, String column) {
    List<Table> named = maskOrigins.get(column);
    return named != null && !named.contains(table);
  }

  boolean showsPlainly(String column) {
    return !hidden.contains(column) && !masks.containsKey(column);
  }
}
