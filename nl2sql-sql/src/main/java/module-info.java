import org.jspecify.annotations.NullMarked;

/** Understands SQL. Useful alone, as a guard for any agent's queries. */
@NullMarked
module dev.nl2sql.sql {
  requires transitive org.jspecify;

  exports dev.nl2sql.sql;
}
