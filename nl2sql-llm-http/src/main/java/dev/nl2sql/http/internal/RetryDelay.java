package dev.nl2sql.http.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** How long to wait before trying again. */
final class RetryDelay {
  /** A server that asks for more than this is given up on: somebody is waiting for an answer. */
  static final Duration LONGEST = Duration.ofSeconds(60);

  private RetryDelay() {}

  /** Half a second, doubling to eight, less up to a quarter so that clients drift apart. */
  static Duration backoff(int retriesSoFar) {
    long millis = 500L << Math.min(retriesSoFar, 4);
    return Duration.ofMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
  }

  static Optional<Duration> askedFor(Headers headers) {
    return number(headers.get("retry-after-ms"), 1)
        .or(() -> number(headers.get(Transport.RETRY_AFTER), 1000))
        .or(() -> date(headers));
  }

  private static Optional<Duration> number(@Nullable String text, int millisPerUnit) {
    return Optional.ofNullable(text)
        .filter(value -> value.matches("\\d+(\\.\\d*)?|\\.\\d+"))
        .map(value -> Duration.ofMillis((long) (Double.parseDouble(value) * millisPerUnit)));
  }

  private static Optional<Duration> date(Headers headers) {
    Instant then = headers.getInstant(Transport.RETRY_AFTER);
    // The server's own clock, where it gives it, is the one that the date was set by.
    Instant now = Optional.ofNullable(headers.getInstant("Date")).orElseGet(Instant::now);
    return Optional.ofNullable(then).filter(now::isBefore).map(at -> Duration.between(now, at));
  }
}
