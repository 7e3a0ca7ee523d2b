package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.internal.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * A common table expression. It has no columns, and so cannot be named, until its anchor is
 * resolved.
 */
final class CommonTable {
  final Name name;
  final String generatedName;
  @Nullable Relation relation;

  /** Whether any FROM has named it so far. */
  boolean read;

  CommonTable(Name name, String generatedName) {
    this.name = name;
    this.generatedName = generatedName;
  }
}
