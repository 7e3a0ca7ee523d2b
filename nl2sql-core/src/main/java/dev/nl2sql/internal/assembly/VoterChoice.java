package dev.nl2sql.internal.assembly;

import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.internal.asking.ModelSqlGenerator;
import dev.nl2sql.internal.pipeline.Voter;
import dev.nl2sql.internal.prompt.Prompts;
import dev.nl2sql.model.LanguageModel;
import java.util.Locale;
import java.util.Optional;

/** A voter as the builder was told of it, before there are prompts to make it with. */
@FunctionalInterface
public interface VoterChoice {
  /** Returns empty if it needs the instance's model and there is none. */
  Optional<Voter> make(Prompts prompts, boolean hasModel);

  /** An application's own generator. */
  static VoterChoice of(SqlGenerator generator) {
    return (prompts, hasModel) ->
        Optional.of(new Voter(generator, Optional.empty()))
            .filter(voter -> hasModel || !generator.usesModel());
  }

  /** The built-in generator, with the instance's model or its own. */
  static VoterChoice of(Strategy strategy, Optional<LanguageModel> model) {
    String name = "model, " + strategy.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return (prompts, hasModel) ->
        Optional.of(new Voter(new ModelSqlGenerator(prompts, strategy, name), model))
            .filter(voter -> hasModel || model.isPresent());
  }
}
