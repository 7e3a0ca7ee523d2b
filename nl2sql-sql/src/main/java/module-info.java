import org.jspecify.annotations.NullMarked;

/** Understands SQL. Useful alone, as a guard for any agent's queries. */
@NullMarked
@SuppressWarnings("module") // The modules that are let in on internals are built later.
module dev.nl2sql.sql {
  requires transitive org.jspecify;

  exports dev.nl2sql.sql;
  exports dev.nl2sql.sql.internal.bundled to
      dev.nl2sql.assistant,
      dev.nl2sql.core,
      dev.nl2sql.lucene,
      dev.nl2sql.semantic;
  exports dev.nl2sql.sql.internal.inspect to
      dev.nl2sql.core;
  exports dev.nl2sql.sql.internal.syntax to
      dev.nl2sql.core,
      dev.nl2sql.semantic;
}
