package dev.nl2sql.internal.pipeline;

import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.validation.ResultVerifier;
import dev.nl2sql.validation.VerificationRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The stages that run at one effort.
 *
 * @param linking present if the model leads retrieval
 * @param voters have their turn if the generators all abstain
 */
public record Stages(
    Optional<IntentAnalyzer> analyzer,
    Optional<Prompts> linking,
    List<SqlGenerator> generators,
    List<Voter> voters,
    Optional<SqlRewriter> compiler,
    List<SqlRewriter> rewriters,
    List<NamedVerifier> verifiers,
    RetryPolicy retryPolicy) {

  /** The name of the check that a result answers its question, whoever makes it. */
  public static final String VERDICT = "verdict";

  /**
   * A verifier, and the name of the check that an answer has passed if it accepts.
   *
   * @param applies whether it has anything to check
   */
  public record NamedVerifier(
      String name,
      ResultVerifier verifier,
      boolean needsModel,
      Predicate<VerificationRequest> applies) {
    /** A verifier of every result. */
    public NamedVerifier(String name, ResultVerifier verifier, boolean needsModel) {
      this(name, verifier, needsModel, request -> true);
    }
  }

  Stages withoutModelVerdicts() {
    List<NamedVerifier> kept = verifiers.stream().filter(named -> !named.needsModel()).toList();
    return new Stages(
        analyzer, linking, generators, voters, compiler, rewriters, kept, retryPolicy);
  }

  List<SqlGenerator> generators(boolean usingModel) {
    return generators.stream().filter(generator -> generator.usesModel() == usingModel).toList();
  }
}
