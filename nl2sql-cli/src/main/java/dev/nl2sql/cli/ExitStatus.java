package dev.nl2sql.cli;

/** What the process returns. */
final class ExitStatus {
  /** Answered, or the batch was processed. */
  static final int OK = 0;

  /** Refused, failed, or in need of clarification. */
  static final int NOT_ANSWERED = 1;

  /** Wrong usage or configuration. */
  static final int SET_UP = 2;

  private ExitStatus() {}
}
