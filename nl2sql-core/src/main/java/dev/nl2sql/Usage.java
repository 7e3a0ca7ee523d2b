package dev.nl2sql;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a question cost in chat-model calls, with tokens as the provider counted them. Immutable.
 */
public final class Usage {
  private static final Usage NONE = new Usage(0, 0, 0);

  private final int modelCalls;
  private final long inputTokens;
  private final long outputTokens;

  private Usage(int modelCalls, long inputTokens, long outputTokens) {
    this.modelCalls = modelCalls;
    this.inputTokens = inputTokens;
    this.outputTokens = outputTokens;
  }

  /** Returns no calls and no tokens. */
  public static Usage none() {
    return NONE;
  }

  /** Returns the given totals. */
  public static Usage of(int modelCalls, long inputTokens, long outputTokens) {
    return new Usage(modelCalls, inputTokens, outputTokens);
  }

  /** Returns the sum of both. */
  public Usage plus(Usage other) {
    return new Usage(
        modelCalls + other.modelCalls,
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens);
  }

  /** The calls made, failed ones included. */
  public int modelCalls() {
    return modelCalls;
  }

  /** The tokens of all prompts. */
  public long inputTokens() {
    return inputTokens;
  }

  /** The tokens of all replies. */
  public long outputTokens() {
    return outputTokens;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && modelCalls == that.modelCalls
        && inputTokens == that.inputTokens
        && outputTokens == that.outputTokens;
  }

  @Override
  public int hashCode() {
    return Objects.hash(modelCalls, inputTokens, outputTokens);
  }

  @Override
  public String toString() {
    return modelCalls + " model calls, " + inputTokens + " tokens in, " + outputTokens + " out";
  }
}
