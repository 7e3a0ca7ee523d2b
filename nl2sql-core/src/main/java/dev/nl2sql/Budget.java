package dev.nl2sql;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one question may spend in all: time, chat-model calls and tokens, by default 5 minutes, 60
 * and 500,000. Immutable.
 *
 * <p>It holds for {@code ask}, {@code askAsync} and {@code generate}. {@link Limits} bound each
 * single query, and they alone bound SQL that you wrote.
 */
public final class Budget {
  private static final Duration LONGEST = Duration.ofDays(7);

  private static final Budget DEFAULTS = new Budget(Duration.ofMinutes(5), 60, 500_000);

  private final Duration deadline;
  private final int maxModelCalls;
  private final long maxTokens;

  private Budget(Duration deadline, int maxModelCalls, long maxTokens) {
    this.deadline = deadline;
    this.maxModelCalls = maxModelCalls;
    this.maxTokens = maxTokens;
  }

  /** Returns 5 minutes, 60 calls and 500,000 tokens, which is room for any {@link Effort}. */
  public static Budget defaults() {
    return DEFAULTS;
  }

  /**
   * Returns the defaults, changed by {@code NL2SQL_DEADLINE} (seconds), {@code
   * NL2SQL_MAX_MODEL_CALLS} and {@code NL2SQL_MAX_TOKENS} where they are set.
   *
   * @throws ConfigurationException if one of them cannot be used
   */
  public static Budget fromEnvironment(Map<String, String> environment) {
    return DEFAULTS
        .with(
            environment,
            "NL2SQL_DEADLINE",
            "from 0.001 to " + LONGEST.toSeconds() + " seconds",
            (budget, text) ->
                budget.withDeadline(
                    Duration.ofMillis(Math.round(new BigDecimal(text).doubleValue() * 1000))))
        .with(
            environment,
            "NL2SQL_MAX_MODEL_CALLS",
            "a positive whole number",
            (budget, text) -> budget.withMaxModelCalls(Integer.parseInt(text)))
        .with(
            environment,
            "NL2SQL_MAX_TOKENS",
            "a positive whole number",
            (budget, text) -> budget.withMaxTokens(Long.parseLong(text)));
  }

  /**
   * Sets the deadline, counted from the moment of the call. It then stops the model calls, queries
   * and waits under way, and the question fails as {@code deadline_exceeded} unless it has a
   * result.
   *
   * @throws IllegalArgumentException unless {@code deadline} is positive and at most a week
   */
  public Budget withDeadline(Duration deadline) {
    if (deadline.compareTo(Duration.ZERO) <= 0 || deadline.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "deadline must be positive and at most a week: " + deadline);
    }
    return new Budget(deadline, maxModelCalls, maxTokens);
  }

  /**
   * Caps the calls of chat models, failed ones included.
   *
   * @throws IllegalArgumentException if {@code calls} is not positive
   */
  public Budget withMaxModelCalls(int calls) {
    if (calls < 1) {
      throw new IllegalArgumentException("maxModelCalls must be positive: " + calls);
    }
    return new Budget(deadline, calls, maxTokens);
  }

  /**
   * Caps the tokens of prompts and replies together. No call begins whose prompt would pass the
   * cap, but the replies that are under way can.
   *
   * @throws IllegalArgumentException if {@code tokens} is not positive
   */
  public Budget withMaxTokens(long tokens) {
    if (tokens < 1) {
      throw new IllegalArgumentException("maxTokens must be positive: " + tokens);
    }
    return new Budget(deadline, maxModelCalls, tokens);
  }

  /** The longest that a question may take. */
  public Duration deadline() {
    return deadline;
  }

  /** The most calls of chat models. */
  public int maxModelCalls() {
    return maxModelCalls;
  }

  /** The most tokens, in and out. */
  public long maxTokens() {
    return maxTokens;
  }

  private Budget with(
      Map<String, String> environment,
      String variable,
      String expected,
      BiFunction<Budget, String, Budget> change) {
    String text = environment.getOrDefault(variable, "").strip();
    try {
      return text.isEmpty() ? this : change.apply(this, text);
    } catch (IllegalArgumentException e) {
      throw new ConfigurationException(variable + " cannot be used; give " + expected + ".", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Budget that
        && deadline.equals(that.deadline)
        && maxModelCalls == that.maxModelCalls
        && maxTokens == that.maxTokens;
  }

  @Override
  public int hashCode() {
    return Objects.hash(deadline, maxModelCalls, maxTokens);
  }

  @Override
  public String toString() {
    return "Budget[deadline=%s, maxModelCalls=%s, maxTokens=%s]"
        .formatted(deadline, maxModelCalls, maxTokens);
  }
}
