package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.ColumnName;
import java.util.List;

/** Something in a dataset that semantic SQL can name. */
public sealed interface Field permits Attribute, Metric {
  /** Its name, aliases and description. */
  Label label();

  /** Its name, unique in the dataset. */
  default String name() {
    return label().name();
  }

  /** The stored columns that it is computed from. */
  List<ColumnName> columns();
}
