package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where an attribute's values are stored.
 *
 * @param sources its expressions; one that several tables share, such as a date, has one for each
 * @param lookups how the rows of each of the dataset's tables get their value, if they can
 * @param kind the type of its values; OTHER if it is computed
 * @param values stored values, each with what people call it
 * @param unconfirmed the same, for values that the user may know of only once a query finds them
 */
public record Binding(
    List<Term> sources,
    Map<Role, Lookup> lookups,
    Column.Kind kind,
    Map<String, List<String>> values,
    Map<String, List<String>> unconfirmed) {

  /** The source that is nearest to some table, and how it is reached from there. */
  public record Lookup(Term source, Reach reach) {}

  /** How the rows of a table get their value. */
  public Optional<Lookup> from(Role table) {
    return Optional.ofNullable(lookups.get(table));
  }

  /** Spells a stored value for comparison with the attribute. */
  public String literal(String value) {
    boolean bare =
        switch (kind) {
          case INTEGER, DECIMAL, FLOAT, BOOLEAN -> value.matches("(?i)-?\\d+(\\.\\d+)?|true|false");
          default -> false;
        };
    return bare ? value : Sql.text(value);
  }

  /** Whether each row of the table has just one value. */
  public boolean isDirectFrom(Role table) {
    return from(table).filter(lookup -> lookup.reach() == Reach.DIRECT).isPresent();
  }
}
