package dev.nl2sql.semantic.internal.discovery;

import static java.util.Comparator.comparing;

import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.semantic.Corrector;
import dev.nl2sql.semantic.StandardSemanticLayer;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;
import java.util.ServiceLoader;

/** The standard layer with the correctors that are services, in the order of their class names. */
public final class DiscoveredSemanticLayer implements SemanticLayer {
  private final SemanticLayer layer;

  /** For {@link ServiceLoader}. */
  public DiscoveredSemanticLayer() {
    StandardSemanticLayer.Builder builder = StandardSemanticLayer.builder();
    ServiceLoader.load(Corrector.class).stream()
        .sorted(comparing(provider -> provider.type().getName()))
        .forEachOrdered(provider -> builder.corrector(provider.get()));
    layer = builder.build();
  }

  @Override
  public SemanticModel open(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted) {
    return layer.open(written, bound, unrestricted);
  }

  @Override
  public SemanticModel reopen(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted) {
    return layer.reopen(written, bound, unrestricted);
  }

  @Override
  public SqlRewriter compiler() {
    return layer.compiler();
  }
}
