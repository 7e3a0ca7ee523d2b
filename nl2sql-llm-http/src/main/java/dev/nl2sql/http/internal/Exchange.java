package dev.nl2sql.http.internal;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import dev.nl2sql.http.internal.Transport.Reply;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** One request, between the thread that reads the socket and the caller that waits. */
final class Exchange implements AutoCloseable {
  /** How long a server has to end a response after its last event, so the connection is kept. */
  private static final long GRACE_MILLIS = 100;

  private sealed interface Arrival {}

  private record Event(ServerEvent event, Headers headers) implements Arrival {}

  private record End(Reply reply) implements Arrival {}

  private record Failure(IOException cause) implements Arrival {}

  private final Call call;
  private final long maxReplyBytes;
  private final @Nullable Predicate<ServerEvent> isLast;
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private final CountDownLatch finished = new CountDownLatch(1);

  Exchange(Call call, long maxReplyBytes, @Nullable Predicate<ServerEvent> isLast) {
    this.call = call;
    this.maxReplyBytes = maxReplyBytes;
    this.isLast = isLast;
  }

  /** A stream wraps each token in some hundred bytes. */
  static long streamLimit(long maxReplyBytes) {
    return 4 * maxReplyBytes;
  }

  /** Sends the request and reads the response. Blocks on the socket. */
  void read() {
    Arrival last;
    try (Response response = call.execute()) {
      Reply reply = read(response);
      if (reply.body() == null) {
        call.cancel();
      }
      last = new End(reply);
    } catch (IOException e) {
      last = new Failure(e);
    } catch (RuntimeException e) {
      last = new Failure(new IOException(e));
    }
    finished.countDown();
    arrivals.add(last);
  }

  private Reply read(Response response) throws IOException {
    BufferedSource source = response.body().source();
    var events = new EventReader(source, streamLimit(maxReplyBytes));
    if (isLast != null && response.isSuccessful() && events.findsEvents()) {
      for (ServerEvent event = events.next(); event != null; event = events.next()) {
        arrivals.add(new Event(event, response.headers()));
      }
      return new Reply(response.code(), response.headers(), events.isTooLong() ? null : "", true);
    }
    String body = source.request(maxReplyBytes + 1) ? null : source.readUtf8();
    return new Reply(response.code(), response.headers(), body, false);
  }

  /** Waits for the reply, and meanwhile passes on its events. */
  Reply await(Deadline deadline, Cancellation cancellation)
      throws IOException, TimeoutException, InterruptedException {
    try (var ignored = cancellation.onCancel(() -> arrivals.add(new Failure(cancelled())))) {
      while (true) {
        long nanos = deadline.remaining().toNanos();
        Arrival arrival = nanos == 0 ? null : arrivals.poll(nanos, TimeUnit.NANOSECONDS);
        if (cancellation.isCancelled()) {
          throw cancelled();
        } else if (arrival == null) {
          throw new TimeoutException();
        } else if (arrival instanceof Failure failure) {
          throw failure.cause();
        } else if (arrival instanceof End end) {
          return end.reply();
        } else if (arrival instanceof Event next && requireNonNull(isLast).test(next.event())) {
          finished.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
          return new Reply(200, next.headers(), "", true);
        }
      }
    }
  }

  private static IOException cancelled() {
    return new IOException("Cancelled");
  }

  /** Hangs up, unless the response has been read to its end. */
  @Override
  public void close() {
    if (finished.getCount() > 0) {
      call.cancel();
    }
  }
}
