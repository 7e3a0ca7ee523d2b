import org.jspecify.annotations.NullMarked;

/** Learns examples and terms from users' feedback, under review. */
@NullMarked
module dev.nl2sql.feedback {
  requires transitive dev.nl2sql.core;
  requires com.fasterxml.jackson.databind;

  exports dev.nl2sql.feedback;
}
