import org.jspecify.annotations.NullMarked;

/** Metrics compiled to SQL, and the rule-based generator. */
@NullMarked
module dev.nl2sql.semantic {
  requires transitive dev.nl2sql.core;

  exports dev.nl2sql.semantic;

  uses dev.nl2sql.semantic.Corrector;

  provides dev.nl2sql.generation.SqlGenerator with
      dev.nl2sql.semantic.internal.rules.RuleGenerator;
  provides dev.nl2sql.generation.SemanticLayer with
      dev.nl2sql.semantic.internal.discovery.DiscoveredSemanticLayer;
}
