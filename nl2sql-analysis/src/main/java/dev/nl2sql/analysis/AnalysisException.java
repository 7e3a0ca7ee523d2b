package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

/** The data does not allow the analysis that was asked for. The message says why, in English. */
public final class AnalysisException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** The kind of cause, for callers that word their own message. More may be added. */
  public enum Reason {
    /** There are too few known values, rows or steps. */
    TOO_SHORT,
    /** The input is past a stated limit, such as a value beyond ±1e100. */
    TOO_LARGE,
    /** The values never change. */
    CONSTANT,
    /** Inputs that must line up differ in length, step or times. */
    MISMATCHED,
    /** A value cannot be used, such as an infinite one. */
    INVALID_INPUT
  }

  private final Reason reason;

  /** Makes one, as a {@link Forecaster} of your own does for a series that it cannot use. */
  public AnalysisException(Reason reason, String message) {
    super(message);
    this.reason = requireNonNull(reason, "reason");
  }

  /** The kind of cause. */
  public Reason reason() {
    return reason;
  }
}
