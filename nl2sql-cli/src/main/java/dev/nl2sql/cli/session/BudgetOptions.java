package dev.nl2sql.cli.session;

import dev.nl2sql.Budget;
import dev.nl2sql.cli.option.Ranges;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that bound a whole question. Each wins over its environment variable. */
final class BudgetOptions {
  private static final int MAX_DEADLINE_SECONDS = 604_800;

  @Option(
      names = "--deadline",
      paramLabel = "SECONDS",
      description = "The longest that a question may take. Default: NL2SQL_DEADLINE, or 300.")
  private @Nullable BigDecimal deadline;

  @Option(
      names = "--max-model-calls",
      paramLabel = "N",
      description = "The most model calls for a question. Default: NL2SQL_MAX_MODEL_CALLS, or 60.")
  private @Nullable Integer maxModelCalls;

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      description = "The most tokens for a question. Default: NL2SQL_MAX_TOKENS, or 500000.")
  private @Nullable Long maxTokens;

  Budget budget(Map<String, String> environment) {
    Budget budget = Budget.fromEnvironment(environment);
    if (deadline != null) {
      budget = budget.withDeadline(Ranges.seconds("--deadline", deadline, MAX_DEADLINE_SECONDS));
    }
    if (maxModelCalls != null) {
      budget = budget.withMaxModelCalls(Ranges.positive("--max-model-calls", maxModelCalls));
    }
    if (maxTokens != null) {
      budget = budget.withMaxTokens(Ranges.positive("--max-tokens", maxTokens));
    }
    return budget;
  }
}
