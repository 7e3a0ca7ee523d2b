package dev.nl2sql.sql.internal.protect;

import java.util.ArrayList;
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

  boolean showsPlainly(String column) {
    return !hidden.contains(column) && !masks.containsKey(column);
  }
}
