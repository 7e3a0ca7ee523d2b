package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import java.util.Optional;

/** A column of one entry of a FROM clause: its stored name, or its key in a subquery. */
record Ref(Input input, String column) {
  /** Returns its definition if it is read straight from a table. */
  Optional<Column> stored() {
    return input.table == null ? Optional.empty() : input.table.column(column);
  }

  @Override
  public String toString() {
    return input + "." + column;
  }
}
