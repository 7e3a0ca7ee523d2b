package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.resolve.Field;
import java.util.List;
import java.util.Optional;

/** A column of a query's result. Immutable. */
public final class OutputColumn {
  private final Field field;

  OutputColumn(Field field) {
    this.field = field;
  }

  /** Returns its alias or name as written; empty if the engine will make one up. */
  public String name() {
    return field.label();
  }

  /** Returns the stored columns that its values are computed from, through any subqueries. */
  public List<ColumnName> lineage() {
    return List.copyOf(field.lineage());
  }

  /** Returns the stored column that it is a plain copy of, if any. */
  public Optional<ColumnName> origin() {
    return Optional.ofNullable(field.origin());
  }

  @Override
  public String toString() {
    return name() + " from " + lineage();
  }
}
