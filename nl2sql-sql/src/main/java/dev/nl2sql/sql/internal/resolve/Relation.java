package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.internal.syntax.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, subquery or function in a FROM clause.
 *
 * @param name what qualifies its columns
 * @param fields its columns
 * @param use the table reference, if it is one
 * @param broken whether it could not be resolved, so that faults which follow are not worth
 *     reporting
 */
record Relation(@Nullable Name name, List<Field> fields, @Nullable TableUse use, boolean broken) {
  boolean isNamed(Name other) {
    return name != null && name.key().equals(other.key());
  }

  String label() {
    return name == null ? "a subquery" : name.text();
  }
}
