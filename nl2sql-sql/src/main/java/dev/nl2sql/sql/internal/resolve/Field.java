package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.internal.syntax.Name;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column that a name can mean: of a table, a subquery or a select list.
 *
 * @param label the name for people; empty if the engine makes one up
 * @param key what names are matched with; empty if none can mean it
 * @param lineage the stored columns that its values are computed from
 * @param origin the stored column that it is a plain copy of
 * @param use the table reference that it is read from, unless a subquery lies between
 */
public record Field(
    String label,
    String key,
    Set<ColumnName> lineage,
    @Nullable ColumnName origin,
    @Nullable TableUse use) {
  static Field computed(String label, String key, Set<ColumnName> lineage) {
    return new Field(label, key, lineage, null, null);
  }

  Field named(Name name) {
    return new Field(name.text(), name.key(), lineage, origin, use);
  }

  /** Returns the field as it looks from outside its query. */
  Field exported() {
    return new Field(label, key, lineage, origin, null);
  }

  /** Returns a field of this name that holds the values of both. */
  Field mergedWith(Field other) {
    Set<ColumnName> both = new LinkedHashSet<>(lineage);
    both.addAll(other.lineage);
    return new Field(label, key, both, Objects.equals(origin, other.origin) ? origin : null, null);
  }
}
