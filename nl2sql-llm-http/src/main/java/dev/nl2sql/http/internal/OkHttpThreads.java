package dev.nl2sql.http.internal;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gives one OkHttp client background threads of its own, so that they can be ended with it.
 *
 * <p>OkHttp's shared threads linger for a minute, which pins an undeployed application's classes,
 * and it has no public way to replace them. So this reaches for its internals, and where they are
 * closed (on the module path) or have changed, leaves the client with the shared threads.
 */
final class OkHttpThreads implements AutoCloseable {
  private static final String RUNNER = "okhttp3.internal.concurrent.TaskRunner";

  private final ThreadFactory factory;
  private @Nullable ThreadPoolExecutor executor;

  OkHttpThreads(ThreadFactory factory) {
    this.factory = factory;
  }

  /** Starts the client. Called once. */
  OkHttpClient.Builder newClient() {
    try {
      return withOwnThreads();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(OkHttpThreads.class)
          .debug("Using OkHttp's shared threads: {}", e.toString());
      return new OkHttpClient.Builder();
    }
  }

  private OkHttpClient.Builder withOwnThreads() throws ReflectiveOperationException {
    Class<?> runnerType = internal(RUNNER);
    Class<?> backendType = internal(RUNNER + "$RealBackend");
    Object backend = backendType.getConstructor(ThreadFactory.class).newInstance(factory);
    Object runner =
        runnerType
            .getConstructor(internal(RUNNER + "$Backend"), Logger.class)
            .newInstance(backend, Logger.getLogger(RUNNER));
    var listener = ConnectionPool.class.getMethod("getConnectionListener$okhttp");
    ConnectionPool pool =
        ConnectionPool.class
            .getConstructor(
                int.class, long.class, TimeUnit.class, runnerType, listener.getReturnType())
            .newInstance(5, 5L, TimeUnit.MINUTES, runner, listener.invoke(new ConnectionPool()));
    var builder = new OkHttpClient.Builder().connectionPool(pool);
    OkHttpClient.Builder.class
        .getMethod("setTaskRunner$okhttp", runnerType)
        .invoke(builder, runner);
    var own = (ThreadPoolExecutor) backendType.getMethod("getExecutor").invoke(backend);
    // OkHttp does not expect a refusal, and after closing there is nothing left for a task to do.
    own.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    executor = own;
    return builder;
  }

  private static Class<?> internal(String name) throws ClassNotFoundException {
    return Class.forName(name, false, OkHttpClient.class.getClassLoader());
  }

  @Override
  public void close() {
    if (executor == null) {
      return;
    }
    executor.shutdownNow();
    try {
      executor.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
