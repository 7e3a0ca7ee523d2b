package dev.nl2sql.http.internal;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The time allowed for something, and how much of it is left. */
public final class Deadline {
  private final long startNanos = System.nanoTime();
  private final long allowedNanos;

  public Deadline(Duration allowed) {
    this.allowedNanos = Math.max(0, TimeUnit.NANOSECONDS.convert(allowed));
  }

  /** Never negative. */
  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, allowedNanos - (System.nanoTime() - startNanos)));
  }

  /** The time allowed, such as "1.5 s". */
  @Override
  public String toString() {
    long hundredths = Math.round(allowedNanos / 1e7);
    return BigDecimal.valueOf(hundredths, 2).stripTrailingZeros().toPlainString() + " s";
  }
}
