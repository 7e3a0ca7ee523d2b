package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.sql.ColumnName;
import java.util.List;

/** A field that has a value for each row, so that queries can group and filter by it. */
public sealed interface Attribute extends Field permits Entity, Dimension, TimeDimension, Tag {
  /** Where its values are stored. */
  Binding binding();

  /** Returns it as a user with a narrower view knows it. */
  Attribute with(Label label, Binding binding);

  /** What its name stands for in a query. */
  default Term term() {
    return this instanceof TimeDimension ? new Term.Dated(name(), Grain.DAY) : new Term.Use(name());
  }

  @Override
  default List<ColumnName> columns() {
    return binding().sources().stream()
        .flatMap(term -> term.columns().stream())
        .distinct()
        .toList();
  }
}
