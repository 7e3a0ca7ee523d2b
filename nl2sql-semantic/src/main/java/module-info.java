import org.jspecify.annotations.NullMarked;

/** Metrics compiled to SQL, and the rule-based generator. */
@NullMarked
module dev.nl2sql.semantic {
  requires transitive dev.nl2sql.core;
}
