package dev.nl2sql.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nl2sql.Cancellation;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/**
 * Posts JSON. It follows no redirect, which could leak the key, and sends again only what met a
 * kept connection that the server had closed.
 */
final class Transport implements AutoCloseable {
  /** Where {@code Retry-After} is found in a reply. */
  static final String RETRY_AFTER = "x-nl2sql-retry-after";

  /**
   * A response.
   *
   * @param body null if it was over the limit, and empty if it was passed on as events
   */
  record Reply(int status, Headers headers, @Nullable String body, boolean streamed) {}

  private final long maxReplyBytes;
  private final OkHttpThreads okHttpThreads = new OkHttpThreads(Transport::newThread);
  private final OkHttpClient http =
      okHttpThreads
          .newClient()
          .followRedirects(false)
          .connectTimeout(Duration.ofSeconds(10))
          .readTimeout(Duration.ZERO)
          .writeTimeout(Duration.ZERO)
          .addInterceptor(this::replaceStaleConnection)
          .addNetworkInterceptor(this::noticeStaleConnection)
          .addNetworkInterceptor(Transport::moveRetryAfter)
          .build();
  private final Set<Connection> used =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  // Sockets and name lookups ignore interruption, so the caller only waits and these threads block.
  private final ExecutorService threads = Executors.newCachedThreadPool(Transport::newThread);

  Transport(long maxReplyBytes) {
    this.maxReplyBytes = maxReplyBytes;
  }

  private static Thread newThread(Runnable task) {
    var thread = new Thread(task, "nl2sql-http");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Hangs up if it gives up waiting. Cancellation is reported as an {@link IOException}.
   *
   * @param isLast if the reply may be a stream: takes each event on this thread, and tells whether
   *     it is the last that matters
   */
  Reply post(
      Request.Builder request,
      String json,
      Deadline deadline,
      Cancellation cancellation,
      @Nullable Predicate<ServerEvent> isLast)
      throws IOException, TimeoutException, InterruptedException {
    Call call = http.newCall(request.post(new SingleUseBody(json)).build());
    try (var exchange = new Exchange(call, maxReplyBytes, isLast)) {
      threads.execute(exchange::read);
      return exchange.await(deadline, cancellation);
    } catch (RejectedExecutionException e) {
      throw new IOException("Closed", e);
    }
  }

  /**
   * Servers close idle connections without notice, some after every reply. That is no failure of
   * the model, so it costs neither a retry nor a wait. Each turn uses up one such connection.
   */
  private Response replaceStaleConnection(Interceptor.Chain chain) throws IOException {
    while (true) {
      try {
        return chain.proceed(chain.request());
      } catch (StaleConnection e) {
        if (chain.call().isCanceled()) {
          throw e;
        }
        http.connectionPool().evictAll();
      }
    }
  }

  private Response noticeStaleConnection(Interceptor.Chain chain) throws IOException {
    Connection connection = chain.connection();
    boolean kept = used.contains(connection);
    try {
      Response response = chain.proceed(chain.request());
      // A stream of HTTP/2 can fail alone, and its connection says when it closes.
      if (response.protocol() != Protocol.HTTP_2) {
        used.add(connection);
      }
      return response;
    } catch (IOException e) {
      throw kept ? new StaleConnection(e) : e;
    }
  }

  /** OkHttp parses this header of a 503 itself, and throws on a number too large for an int. */
  private static Response moveRetryAfter(Interceptor.Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    String value = response.header("Retry-After");
    return value == null
        ? response
        : response
            .newBuilder()
            .removeHeader("Retry-After")
            .header(RETRY_AFTER, value.replaceAll("[^ -~]", ""))
            .build();
  }

  @Override
  public void close() {
    http.dispatcher().cancelAll();
    threads.shutdownNow();
    try {
      threads.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.connectionPool().evictAll();
    okHttpThreads.close();
  }

  private static final class StaleConnection extends IOException {
    private static final long serialVersionUID = 1L;

    StaleConnection(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  /** Keeps OkHttp from silently sending a paid request twice. */
  private static final class SingleUseBody extends RequestBody {
    private final byte[] bytes;

    SingleUseBody(String json) {
      this.bytes = json.getBytes(UTF_8);
    }

    @Override
    public MediaType contentType() {
      return MediaType.get("application/json");
    }

    @Override
    public long contentLength() {
      return bytes.length;
    }

    @Override
    public boolean isOneShot() {
      return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.write(bytes);
    }
  }
}
