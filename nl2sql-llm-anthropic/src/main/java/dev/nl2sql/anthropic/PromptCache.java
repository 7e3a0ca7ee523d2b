package dev.nl2sql.anthropic;

/**
 * How long the provider is asked to keep the start of a prompt, which later calls read cheaply.
 * Releases may add more.
 */
public enum PromptCache {
  /** Not at all: for questions that are too far apart to gain from it. */
  OFF,
  /** Five minutes from its last use. Writing it costs a quarter more than plain input. */
  FIVE_MINUTES,
  /** An hour from its last use. Writing it costs twice as much as plain input. */
  ONE_HOUR
}
