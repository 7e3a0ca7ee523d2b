import org.jspecify.annotations.NullMarked;

/** Measures accuracy on a set of questions whose answers are known. */
@NullMarked
module dev.nl2sql.eval {
  requires transitive dev.nl2sql.core;
  requires com.fasterxml.jackson.databind;

  exports dev.nl2sql.eval;
}
