package dev.nl2sql.cli;

import dev.nl2sql.Budget;
import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.time.Duration;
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
      double seconds = deadline.doubleValue();
      if (!(seconds >= 0.001 && seconds <= MAX_DEADLINE_SECONDS)) {
        throw new ConfigurationException(
            "--deadline is out of range; give from 0.001 to " + MAX_DEADLINE_SECONDS + " seconds.");
      }
      budget = budget.withDeadline(Duration.ofMillis(Math.round(seconds * 1000)));
    }
    if (maxModelCalls != null) {
      requirePositive("--max-model-calls", maxModelCalls);
      budget = budget.withMaxModelCalls(maxModelCalls);
    }
    if (maxTokens != null) {
      requirePositive("--max-tokens", maxTokens);
      budget = budget.withMaxTokens(maxTokens);
    }
    return budget;
  }

  private static void requirePositive(String option, long value) {
    if (value < 1) {
      throw new ConfigurationException(option + " is " + value + "; give 1 or more.");
    }
  }
}
