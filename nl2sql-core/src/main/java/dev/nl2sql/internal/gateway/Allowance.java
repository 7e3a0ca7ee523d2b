package dev.nl2sql.internal.gateway;

import dev.nl2sql.Budget;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Usage;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is left of one call's {@link Budget}, shared by all of its threads. */
public final class Allowance {
  private final @Nullable Budget budget;
  private final Cancellation cancellation;
  private final @Nullable Allowance whole;
  private final long start = System.nanoTime();
  private Usage usage = Usage.none();

  /** The tokens spent, estimated where a provider counts none, and those of prompts under way. */
  private long committed;

  private boolean expired;
  private @Nullable Problem refusal;

  /** Starts the clock. Without a budget it only counts. */
  public Allowance(Optional<Budget> budget, Cancellation cancellation) {
    this(budget, cancellation, Optional.empty());
  }

  /** Starts the clock of a call that also spends {@code whole}, which it shares with others. */
  public Allowance(Optional<Budget> budget, Cancellation cancellation, Optional<Allowance> whole) {
    this.whole = whole.orElse(null);
    this.budget = budget.orElse(null);
    this.cancellation = cancellation;
  }

  /** The signal that stops the call, which the deadline gives too. */
  public Cancellation cancellation() {
    return cancellation;
  }

  /** The time since the call was made. */
  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** The time until the deadline, if there is one. */
  public Optional<Duration> remaining() {
    return Stream.concat(
            Stream.ofNullable(budget).map(own -> own.deadline().minus(elapsed())),
            Stream.ofNullable(whole).flatMap(shared -> shared.remaining().stream()))
        .min(Comparator.naturalOrder());
  }

  /** What the chat calls have cost so far. */
  public synchronized Usage usage() {
    return usage;
  }

  /** Whether the call must stop. This notices the deadline even if its alarm is late. */
  public boolean isStopped() {
    if (remaining().filter(left -> left.compareTo(Duration.ZERO) <= 0).isPresent()) {
      expire();
    }
    return cancellation.isCancelled();
  }

  /** Stops the call for being late, unless it was cancelled before. */
  public void expire() {
    // The shared deadline must be reported as itself, though this call may notice it first.
    boolean shared = whole != null && whole.isStopped();
    synchronized (this) {
      expired |= !shared && !cancellation.isCancelled();
    }
    cancellation.cancel();
  }

  /** The problem to report if it was the deadline that stopped the call. */
  public synchronized Optional<Problem> lateness() {
    if (!expired || budget == null) {
      return whole == null ? Optional.empty() : whole.lateness();
    }
    String seconds =
        BigDecimal.valueOf(budget.deadline().toNanos(), 9).stripTrailingZeros().toPlainString();
    return Optional.of(
        Problem.of(
            ProblemCode.DEADLINE_EXCEEDED,
            "The question was stopped at its deadline of "
                + seconds
                + " s; allow more time (Budget.withDeadline, NL2SQL_DEADLINE), or lower the effort."));
  }

  /** What ran out, if anything did. */
  public synchronized Optional<Problem> shortage() {
    return lateness().or(() -> Optional.ofNullable(refusal));
  }

  /**
   * Takes one call and a prompt's tokens.
   *
   * @return the tokens that are left for the reply
   * @throws ModelException if there are not enough
   */
  synchronized long reserve(long promptTokens) {
    if (budget != null && usage.modelCalls() >= budget.maxModelCalls()) {
      throw refuse(
          "The question has made the %s model calls of its budget; allow more (Budget.withMaxModelCalls, NL2SQL_MAX_MODEL_CALLS), or lower the effort."
              .formatted(budget.maxModelCalls()));
    }
    if (budget != null && promptTokens >= budget.maxTokens() - committed) {
      throw refuse(
          "A prompt of about %s tokens does not fit the %s that are left of the question's budget of %s; allow more (Budget.withMaxTokens, NL2SQL_MAX_TOKENS), or lower the effort."
              .formatted(
                  promptTokens, Math.max(0, budget.maxTokens() - committed), budget.maxTokens()));
    }
    long leftOfWhole = reserveOfWhole(promptTokens);
    usage = usage.plus(Usage.of(1, 0, 0));
    committed += promptTokens;
    return budget == null ? leftOfWhole : Math.min(leftOfWhole, budget.maxTokens() - committed);
  }

  private long reserveOfWhole(long promptTokens) {
    try {
      return whole == null ? Long.MAX_VALUE : whole.reserve(promptTokens);
    } catch (ModelException e) {
      throw refuse(String.valueOf(e.getMessage()));
    }
  }

  /** Replaces what was reserved with what the call cost. */
  synchronized void settle(long reserved, ModelReply reply) {
    usage = usage.plus(Usage.of(0, reply.inputTokens(), reply.outputTokens()));
    committed += reply.inputTokens() > 0 ? reply.inputTokens() - reserved : 0;
    committed += reply.outputTokens() > 0 ? reply.outputTokens() : Texts.tokens(reply.text());
    if (whole != null) {
      whole.settle(reserved, reply);
    }
  }

  /** Gives back the tokens of a call that failed. */
  synchronized void release(long reserved) {
    committed -= reserved;
    if (whole != null) {
      whole.release(reserved);
    }
  }

  private ModelException refuse(String why) {
    refusal = Problem.of(ProblemCode.BUDGET_EXCEEDED, why);
    return new ModelException(ModelException.Kind.OVER_BUDGET, why);
  }
}
