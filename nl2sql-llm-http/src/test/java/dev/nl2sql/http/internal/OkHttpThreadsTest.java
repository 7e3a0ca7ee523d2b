package dev.nl2sql.http.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.junit.jupiter.api.Test;

class OkHttpThreadsTest {
  /** Fails when a new OkHttp has moved its internals, which would otherwise go unnoticed. */
  @Test
  void backgroundWorkRunsOnThreadsThatClosingEnds() throws Exception {
    List<Thread> started = new CopyOnWriteArrayList<>();
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var threads =
            new OkHttpThreads(
                task -> {
                  var thread = new Thread(task);
                  started.add(thread);
                  return thread;
                })) {
      OkHttpClient http = threads.newClient().readTimeout(Duration.ofMillis(50)).build();
      Request request =
          new Request.Builder().url("http://127.0.0.1:" + silent.getLocalPort()).build();

      assertThatThrownBy(() -> http.newCall(request).execute()).isInstanceOf(IOException.class);
    }

    for (Thread thread : started) {
      thread.join(5_000);
    }
    assertThat(started).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void closingLeavesTheApplicationsOwnClientsTheirThreads() throws Exception {
    OkHttpClient own = new OkHttpClient.Builder().readTimeout(Duration.ofMillis(50)).build();
    try (var threads = new OkHttpThreads(Thread::new)) {
      assertThat(threads.newClient().build().connectionPool()).isNotSameAs(own.connectionPool());
    }

    // OkHttp connects on its shared threads, so without them there would be no read to time out.
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Request request =
          new Request.Builder().url("http://127.0.0.1:" + silent.getLocalPort()).build();
      assertThatThrownBy(() -> own.newCall(request).execute())
          .isInstanceOf(SocketTimeoutException.class);
    }
  }
}
