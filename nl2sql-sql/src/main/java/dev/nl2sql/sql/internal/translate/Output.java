package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.internal.syntax.Name;

/**
 * A column of a table or query.
 *
 * @param key what a name in portable SQL is matched with; empty if it has no name
 * @param name its name as the target writes it
 * @param value the SQL that yields it
 */
record Output(String key, String name, Sql value) {
  boolean isNamed(Name written) {
    return key.equals(written.key());
  }

  Output withValue(Sql other) {
    return new Output(key, name, other);
  }
}
