package dev.nl2sql.validation;

/** Judges whether a result answers its question. For you to implement; it must be thread-safe. */
@FunctionalInterface
public interface ResultVerifier {
  /**
   * Accepts the result, warns, asks for repair or refuses. If no repair improves on a result, it is
   * returned after all, with the problem as a warning.
   */
  Verdict verify(VerificationRequest request);
}
