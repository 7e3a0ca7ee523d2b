package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.sql.ColumnName;
import java.util.Optional;
import java.util.Set;

/**
 * A column, or a dataset's attribute.
 *
 * @param id its name in SQL
 * @param column where it is stored, unless it is computed
 */
public record Property(
    Thing owner, String id, Name name, Type type, Set<Trait> traits, Optional<ColumnName> column)
    implements Referent {
  /** What can be done with its values. */
  public enum Type {
    TEXT,
    NUMBER,
    IDENTIFIER,
    YEAR,
    DATE,
    OTHER
  }

  /** What its name and its place in the schema tell. */
  public enum Trait {
    /** Part of its owner's identity. */
    KEY,
    /** The whole of its owner's identity. */
    ID,
    /** Part of what people know its owner by. */
    LABEL,
    /** Its sum means something, so "by region" can only mean the sum. */
    ADDITIVE,
    /** Its values are whole numbers. */
    WHOLE,
    /** A date whose name says only when its owner happened. */
    MAIN_DATE,
    /** Its best value is its lowest, so "highest" could mean either end. */
    RANK,
    /** One end of a relation, such as an origin: a value alone does not say which end is meant. */
    DIRECTED,
    /** Its values are written as text, even those that look like numbers. */
    QUOTED,
    /** Its values must not be looked up. */
    PRIVATE
  }

  @Override
  public String domain() {
    return owner.domain();
  }

  /** Whether it has a trait. */
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether it tells which of its owners is meant. */
  public boolean identifies() {
    return is(Trait.ID) || is(Trait.LABEL);
  }

  /** Whether it is a date or a year. */
  public boolean isTime() {
    return type == Type.DATE || type == Type.YEAR;
  }

  /** Whether it can be compared with a number. */
  public boolean isNumeric() {
    return !is(Trait.QUOTED)
        && (type == Type.NUMBER || type == Type.IDENTIFIER || type == Type.YEAR);
  }

  /** Whether it has a highest and a lowest value. */
  public boolean isOrdered() {
    return (type == Type.NUMBER || isTime()) && !is(Trait.RANK);
  }
}
