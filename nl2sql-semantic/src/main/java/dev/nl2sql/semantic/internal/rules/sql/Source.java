package dev.nl2sql.semantic.internal.rules.sql;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import java.util.List;

/** Where a plan's rows come from, and how its operands are spelled there. */
interface Source {
  /** What follows FROM. */
  String from();

  String column(Property property);

  /** A count of things, or a declared metric. */
  String measure(Operand measure);

  /** Whether a list must be grouped to give each of its subjects once. */
  boolean repeatsSubject();

  /** Whether a group can be named in GROUP BY. One that is not shown may be left out. */
  default boolean groupsBy(Operand group) {
    return true;
  }

  /** A subquery for the average of a property over all rows. */
  String average(Property property);

  /** A test that no thing refers to the row and meets some conditions. */
  String none(Thing thing, List<String> conditions);
}
