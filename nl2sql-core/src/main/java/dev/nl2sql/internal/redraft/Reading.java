package dev.nl2sql.internal.redraft;

import dev.nl2sql.sql.Table;

/** A table in a FROM clause, and what qualifies its columns there: as SQL, and as a plain name. */
record Reading(Table table, String qualifier, String name) {
  boolean has(String column) {
    return table.column(column).isPresent();
  }

  boolean isCalled(String written) {
    return name.equalsIgnoreCase(written);
  }
}
