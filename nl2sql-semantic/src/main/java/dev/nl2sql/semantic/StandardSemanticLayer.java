package dev.nl2sql.semantic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.internal.datasets.DatasetSections;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.semantic.internal.compile.SemanticCompiler;
import dev.nl2sql.semantic.internal.declared.Declarations;
import dev.nl2sql.semantic.internal.view.Datasets;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.view.SemanticModel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads datasets and compiles semantic SQL. It is found on the class path; build one yourself to
 * declare datasets in code or to choose the correctors. Immutable and thread-safe.
 *
 * <pre>{@code
 * Nl2Sql.builder().semanticLayer(StandardSemanticLayer.builder().dataset(sales).build())
 * }</pre>
 */
public final class StandardSemanticLayer implements SemanticLayer {
  private static final int ERRORS_SHOWN = 20;

  private final List<Node> declared;
  private final SqlRewriter compiler;

  private StandardSemanticLayer(Builder builder) {
    this.declared = List.copyOf(builder.declared);
    this.compiler = new SemanticCompiler(builder.correctors);
  }

  /** Starts a layer with the built-in correctors alone; it looks for no services. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public SemanticModel open(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted) {
    SemanticModel model = reopen(written, bound, unrestricted);
    List<String> errors = model.withheld();
    if (!errors.isEmpty()) {
      String more =
          errors.size() > ERRORS_SHOWN
              ? "\n... and " + (errors.size() - ERRORS_SHOWN) + " more."
              : "";
      throw new ConfigurationException(
          errors.stream().limit(ERRORS_SHOWN).collect(joining("\n", "", more)));
    }
    return model;
  }

  @Override
  public SemanticModel reopen(Knowledge written, BoundKnowledge bound, SqlGuard unrestricted) {
    List<Node> inFiles = written instanceof DatasetSections files ? files.sections() : List.of();
    Declarations read =
        Declarations.read(
            Stream.concat(inFiles.stream(), declared.stream()).toList(), bound, unrestricted);
    return new Datasets(read.datasets(), unrestricted, read.misfits());
  }

  @Override
  public SqlRewriter compiler() {
    return compiler;
  }

  /** Configures the layer. Not thread-safe. */
  public static final class Builder {
    private final List<Node> declared = new ArrayList<>();
    private final List<Corrector> correctors = new ArrayList<>(List.of(BuiltInCorrector.values()));

    private Builder() {}

    /** Adds a dataset to those of the knowledge files. It is checked when the instance is built. */
    public Builder dataset(DatasetDefinition dataset) {
      declared.add(dataset.section());
      return this;
    }

    /** Adds a corrector, which runs after those before it. */
    public Builder corrector(Corrector corrector) {
      correctors.add(requireNonNull(corrector, "corrector"));
      return this;
    }

    /** Turns off a built-in corrector. */
    public Builder without(BuiltInCorrector corrector) {
      correctors.remove(corrector);
      return this;
    }

    /** Returns the layer. */
    public StandardSemanticLayer build() {
      return new StandardSemanticLayer(this);
    }
  }
}
