package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the work on one answer: the whole call, a candidate of a vote, a stage or a model
 * call. The {@link Event}s that start and end it carry the same instance, so it serves as a key to
 * pair them, and steps form a tree through their {@linkplain #parent() parents}. Immutable; equal
 * only to itself.
 */
public final class Step {
  private final String answerId;
  private final @Nullable Step parent;

  private Step(String answerId, @Nullable Step parent) {
    this.answerId = answerId;
    this.parent = parent;
  }

  /** Returns the step of a whole call. */
  public static Step root(String answerId) {
    return new Step(requireNonNull(answerId, "answerId"), null);
  }

  /** Returns a new step within this one. */
  public Step child() {
    return new Step(answerId, this);
  }

  /** The {@link Answer#id()} of the answer being worked on. */
  public String answerId() {
    return answerId;
  }

  /** The step that this one is part of; empty for a whole call. */
  public Optional<Step> parent() {
    return Optional.ofNullable(parent);
  }
}
