package dev.nl2sql.internal.pipeline;

import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.privacy.Masking;
import dev.nl2sql.model.LanguageModel;
import java.util.Optional;

/**
 * The source of one candidate in a vote.
 *
 * @param model the one that it writes with, if not the instance's
 */
public record Voter(SqlGenerator generator, Optional<LanguageModel> model) {
  /** Returns the generator with its own model, if it has one, behind the question's gateway. */
  SqlGenerator behind(Call call) {
    if (model.isEmpty()) {
      return generator;
    }
    LanguageModel own = Masking.forGenerator(call.chat(Lineup.of(model.get())));
    return new SqlGenerator() {
      @Override
      public Candidate generate(GenerationRequest request) {
        return generator.generate(
            GenerationRequest.of(
                request.inquiry().withModel(own),
                request.intent(),
                request.evidence(),
                request.attempts()));
      }

      @Override
      public boolean usesModel() {
        return generator.usesModel();
      }

      @Override
      public String name() {
        return generator.name();
      }
    };
  }
}
