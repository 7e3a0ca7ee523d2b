package dev.nl2sql.semantic.internal.rules.domain;

import java.util.List;

/** Text that a property holds, in each of the spellings in which it is stored. */
public record Value(Property property, List<String> stored) implements Referent {
  @Override
  public String domain() {
    return property.domain();
  }
}
