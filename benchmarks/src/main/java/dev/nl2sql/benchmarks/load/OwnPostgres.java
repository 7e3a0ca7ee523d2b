package dev.nl2sql.benchmarks.load;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server on loopback that nobody else uses, so that it may be restarted. */
final class OwnPostgres implements AutoCloseable {
  private final Path folder =
      Path.of(System.getProperty("java.io.tmpdir"), "nl2sql-soak-" + UUID.randomUUID());
  private final int port;
  private final String url;

  OwnPostgres() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    script("start");
    String export = script("env");
    url = export.substring(export.indexOf('\'') + 1, export.lastIndexOf('\''));
  }

  /** The administrator's URL. */
  String url() {
    return url;
  }

  void restart() throws IOException {
    script("restart");
  }

  @Override
  public void close() throws IOException {
    script("stop");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private String script(String command) throws IOException {
    Path script =
        Path.of(
            System.getProperty("benchmarks.home", "benchmarks"), "..", "scripts", "test-servers");
    ProcessBuilder builder = new ProcessBuilder(script.toString(), command, "postgresql");
    builder.environment().put("NL2SQL_SERVERS_DIR", folder.toString());
    builder.environment().put("NL2SQL_SERVERS_PORT", String.valueOf(port));
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new IOException(output);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
    return output;
  }
}
