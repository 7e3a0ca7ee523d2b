package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.GenerationMode;
import dev.nl2sql.Limits;
import dev.nl2sql.Listener;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.database.Database;
import dev.nl2sql.internal.cache.SqlCache;
import dev.nl2sql.internal.checks.QueryChecks;
import dev.nl2sql.internal.evidence.Searches;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.privacy.PrivacyRules;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.view.LiveKnowledge;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The assembled parts and settings of an instance. */
public record Wiring(
    Database database,
    Supplier<Snapshot> snapshot,
    AccessPolicy policy,
    PrivacyRules privacy,
    LiveKnowledge live,
    Optional<Lineup> model,
    Optional<EmbeddingModel> embeddings,
    Searches searches,
    Function<Effort, Stages> stages,
    List<Validator> validators,
    QueryChecks checks,
    Optional<SqlCache> cache,
    List<Listener> listeners,
    Defaults defaults) {

  /** Returns this wiring without models, cache and listeners, so that using it leaves no trace. */
  Wiring offstage() {
    return new Wiring(
        database,
        snapshot,
        policy,
        privacy,
        live,
        Optional.empty(),
        Optional.empty(),
        searches,
        stages,
        validators,
        checks,
        Optional.empty(),
        List.of(),
        defaults);
  }

  /** What holds unless a question says otherwise. */
  public record Defaults(
      Effort effort,
      Limits limits,
      Budget budget,
      Clock clock,
      int maxClarifications,
      boolean showsValues,
      GenerationMode generation) {}
}
