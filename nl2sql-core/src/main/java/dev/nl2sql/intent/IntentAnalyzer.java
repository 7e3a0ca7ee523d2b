package dev.nl2sql.intent;

/** Works out what is asked before SQL is written. For you to implement; it must be thread-safe. */
@FunctionalInterface
public interface IntentAnalyzer {
  /** Says that the question is clear and what it means, or asks back, or turns it down. */
  Intent analyze(IntentRequest request);
}
