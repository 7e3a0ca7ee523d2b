package dev.nl2sql.internal.assembly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.intent.IntentAnalyzer;
import dev.nl2sql.internal.asking.ModelIntentAnalyzer;
import dev.nl2sql.internal.asking.ModelResultVerifier;
import dev.nl2sql.internal.asking.ModelRuleReviewer;
import dev.nl2sql.internal.asking.ModelSqlGenerator;
import dev.nl2sql.internal.pipeline.Stages;
import dev.nl2sql.internal.pipeline.Stages.NamedVerifier;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.validation.ResultVerifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides which stages run at each effort. Without a model, none that asks one does. */
final class Presets {
  private static final int DEFAULT_ATTEMPTS = 3;

  private final Prompts prompts;
  private final GenerationMode mode;
  private final boolean hasModel;
  private final List<SqlGenerator> ownGenerators;
  private final List<SqlGenerator> beforeVote;
  private final List<VoterChoice> voters;
  private final Optional<SqlRewriter> compiler;
  private final List<SqlRewriter> rewriters;
  private final RetryPolicy retry;
  private final Optional<IntentAnalyzer> ownAnalyzer;
  private final Optional<ResultVerifier> ownVerifier;

  Presets(Settings settings, Prompts prompts, boolean hasModel, Optional<SemanticLayer> layer) {
    Plugins plugins = settings.plugins;
    this.prompts = prompts;
    this.mode = settings.generation;
    this.hasModel = hasModel && mode != GenerationMode.RULES;
    List<SqlGenerator> found = plugins.all(SqlGenerator.class);
    ownGenerators = generators(found, mode, hasModel);
    // Voters that the application chose are not to be outrun by rules that stand in for a model.
    beforeVote = settings.voters.isEmpty() ? ownGenerators : generators(found, mode, true);
    voters =
        settings.voters.isEmpty()
            ? Stream.of(Strategy.values())
                .map(way -> VoterChoice.of(way, Optional.empty()))
                .toList()
            : settings.voters;
    compiler = layer.map(SemanticLayer::compiler);
    rewriters = plugins.all(SqlRewriter.class);
    retry =
        plugins.one(RetryPolicy.class).orElseGet(() -> RetryPolicy.maxAttempts(DEFAULT_ATTEMPTS));
    ownAnalyzer = plugins.one(IntentAnalyzer.class);
    ownVerifier = plugins.one(ResultVerifier.class);
  }

  private static List<SqlGenerator> generators(
      List<SqlGenerator> all, GenerationMode chosen, boolean hasModel) {
    GenerationMode mode =
        hasModel || chosen == GenerationMode.MODEL ? chosen : GenerationMode.RULES;
    List<SqlGenerator> generators =
        all.stream()
            .filter(generator -> chosen != GenerationMode.RULES || !generator.usesModel())
            .map(generator -> generator.forMode(mode))
            .toList();
    if (chosen == GenerationMode.RULES && generators.isEmpty()) {
      throw new ConfigurationException(
          "No rules were found; add nl2sql-semantic and leave discovery on, or choose another generation mode.");
    }
    if (chosen == GenerationMode.MODEL
        && !hasModel
        && generators.stream().noneMatch(SqlGenerator::usesModel)) {
      throw new ConfigurationException(
          "The model is to write the SQL, but none is set up; set NL2SQL_MODEL, or give the builder a model.");
    }
    return generators;
  }

  Function<Effort, Stages> byEffort() {
    Map<Effort, Stages> stages =
        Stream.of(Effort.values()).collect(toMap(effort -> effort, this::stages));
    return effort -> requireNonNull(stages.get(effort));
  }

  private Stages stages(Effort effort) {
    boolean judges = hasModel && effort != Effort.FAST;
    boolean votes = effort == Effort.THOROUGH && mode != GenerationMode.RULES;
    List<SqlGenerator> generators = new ArrayList<>(votes ? beforeVote : ownGenerators);
    if (hasModel && !votes) {
      generators.add(new ModelSqlGenerator(prompts, Strategy.DIRECT, "model"));
    }
    return new Stages(
        ownAnalyzer.or(
            () -> judges ? Optional.of(new ModelIntentAnalyzer(prompts)) : Optional.empty()),
        hasModel && votes ? Optional.of(prompts) : Optional.empty(),
        List.copyOf(generators),
        votes
            ? voters.stream().flatMap(voter -> voter.make(prompts, hasModel).stream()).toList()
            : List.of(),
        compiler,
        rewriters,
        verifiers(judges, judges && votes),
        retry);
  }

  private List<NamedVerifier> verifiers(boolean judges, boolean reviews) {
    List<NamedVerifier> verifiers = new ArrayList<>();
    if (reviews) {
      verifiers.add(
          new NamedVerifier(
              "business rules", new ModelRuleReviewer(prompts), true, prompts::hasRulesToReview));
    }
    if (ownVerifier.isPresent()) {
      verifiers.add(new NamedVerifier(Stages.VERDICT, ownVerifier.get(), false));
    } else if (judges) {
      verifiers.add(new NamedVerifier(Stages.VERDICT, new ModelResultVerifier(prompts), true));
    }
    return List.copyOf(verifiers);
  }
}
