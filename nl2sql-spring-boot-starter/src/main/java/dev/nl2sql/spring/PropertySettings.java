package dev.nl2sql.spring;

import dev.nl2sql.Budget;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.retry.RetryPolicy;
import java.time.Clock;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Gives the plain properties to the builder, and names the one that it refuses. */
final class PropertySettings {
  private PropertySettings() {}

  static void apply(Nl2SqlProperties given, Map<String, String> variables, Nl2SqlBuilder builder) {
    builder
        .environment(variables)
        .effort(given.effort())
        .generation(given.generation())
        .privacy(given.privacy())
        .sampleValues(given.sampleValues())
        .limits(limits(given.limits()))
        .budget(budget(given.budget(), variables))
        .allowFunctions(given.allowedFunctions().toArray(String[]::new));
    given.sqlRules().forEach(builder::sqlRule);
    set(builder, "zone", given.zone(), (to, zone) -> to.clock(Clock.system(zone)));
    set(builder, "embedding-cache", given.embeddingCache(), Nl2SqlBuilder::embeddingCache);
    set(
        builder,
        "max-attempts",
        given.maxAttempts(),
        (to, attempts) -> to.retryPolicy(RetryPolicy.maxAttempts(attempts)));
    set(builder, "max-clarifications", given.maxClarifications(), Nl2SqlBuilder::maxClarifications);
    set(
        builder,
        "schema-token-budget",
        given.schemaTokenBudget(),
        Nl2SqlBuilder::schemaTokenBudget);
    set(
        builder,
        "max-concurrent-queries",
        given.maxConcurrentQueries(),
        Nl2SqlBuilder::maxConcurrentQueries);
    set(
        builder,
        "max-concurrent-queries-per-tenant",
        given.maxConcurrentQueriesPerTenant(),
        Nl2SqlBuilder::maxConcurrentQueriesPerTenant);
    if (given.sqlCache().entries() != 0) {
      set(
          builder,
          "sql-cache",
          given.sqlCache(),
          (to, cache) -> to.sqlCache(cache.entries(), cache.lifetime()));
    }
  }

  private static Limits limits(Nl2SqlProperties.QueryLimits given) {
    Limits limits = set(Limits.defaults(), "limits.max-rows", given.maxRows(), Limits::withMaxRows);
    limits = set(limits, "limits.max-bytes", given.maxBytes().toBytes(), Limits::withMaxBytes);
    return set(limits, "limits.timeout", given.timeout(), Limits::withTimeout);
  }

  private static Budget budget(
      Nl2SqlProperties.QuestionBudget given, Map<String, String> variables) {
    Budget budget = Budget.fromEnvironment(variables);
    budget = set(budget, "budget.deadline", given.deadline(), Budget::withDeadline);
    budget =
        set(budget, "budget.max-model-calls", given.maxModelCalls(), Budget::withMaxModelCalls);
    return set(budget, "budget.max-tokens", given.maxTokens(), Budget::withMaxTokens);
  }

  private static <T, V> T set(
      T target, String name, @Nullable V value, BiFunction<T, V, T> setter) {
    try {
      return value == null ? target : setter.apply(target, value);
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "nl2sql." + name + " cannot be used: " + e.getMessage(), "Change or remove it.", e);
    }
  }
}
