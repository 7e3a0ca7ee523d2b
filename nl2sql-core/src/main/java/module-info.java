import org.jspecify.annotations.NullMarked;

/** The API, the SPIs and the pipeline. */
@NullMarked
module dev.nl2sql.core {
  requires transitive dev.nl2sql.sql;
  requires transitive java.sql;
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires io.pebbletemplates;
  requires org.slf4j;
  requires org.snakeyaml.engine;

  exports dev.nl2sql;
  exports dev.nl2sql.database;
  exports dev.nl2sql.access;
  exports dev.nl2sql.knowledge;
  exports dev.nl2sql.model;
  exports dev.nl2sql.retrieval;
  exports dev.nl2sql.testing;
  exports dev.nl2sql.view;
}
