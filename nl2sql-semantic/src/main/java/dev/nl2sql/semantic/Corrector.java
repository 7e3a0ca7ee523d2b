package dev.nl2sql.semantic;

import dev.nl2sql.generation.RewriteRequest;
import java.util.Optional;

/**
 * Mends semantic SQL before it is compiled; other SQL never reaches it. It should act only where
 * there is one reading. Add one with {@link StandardSemanticLayer.Builder#corrector}, or as a
 * service. Applications implement this; it must be thread-safe.
 */
@FunctionalInterface
public interface Corrector {
  /** Returns other semantic SQL and what changed, or nothing to leave the SQL as it is. */
  Optional<Correction> correct(RewriteRequest request);
}
