package dev.nl2sql.assistant.internal.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sandbox and everything in it. */
final class ProcessTree implements AutoCloseable {
  private static final Pattern RESIDENT = Pattern.compile("Rss(?:Anon|Shmem):\\s+(\\d+) kB");
  private static final int START_MILLIS = 2_000;
  private static final int END_SECONDS = 5;

  private final Process process;

  ProcessTree(Process process) {
    this.process = process;
  }

  /** The bytes that its processes hold, without the programs and libraries that they share. */
  long memory() {
    return process.descendants().mapToLong(ProcessTree::memory).sum();
  }

  private static long memory(ProcessHandle process) {
    try {
      Path status = Path.of("/proc", Long.toString(process.pid()), "status");
      return RESIDENT
          .matcher(Files.readString(status, StandardCharsets.ISO_8859_1))
          .results()
          .mapToLong(size -> Long.parseLong(size.group(1)) * 1_024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  /** Whether the script has made more files than this; empty ones escape the limit on size. */
  boolean hasMoreFilesThan(long most) {
    // Bubblewrap's grandchild is the first process that is sure to see the sandbox's root.
    Optional<ProcessHandle> inside = process.children().flatMap(ProcessHandle::children).findAny();
    if (inside.isEmpty()) {
      return false;
    }
    try (Stream<Path> tree = Files.walk(Path.of("/proc/" + inside.get().pid(), "root/workspace"))) {
      return tree.limit(most + 1).count() > most;
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return false;
    }
  }

  /**
   * Ends every process. The kernel does that when the first one in the sandbox's namespace dies, so
   * none escapes by forking or by leaving its session.
   */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    try {
      // Bubblewrap killed in the instant that it forks would leave its child behind.
      for (int waited = 0; waited < START_MILLIS && isStarting(); waited += 5) {
        process.waitFor(5, TimeUnit.MILLISECONDS);
      }
      if (process.isAlive()) {
        process.children().forEach(ProcessHandle::destroyForcibly);
        process.waitFor(END_SECONDS, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    } finally {
      // Unlike Process.destroy, this leaves the pipes to be read to their end.
      process.toHandle().destroyForcibly();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean isStarting() {
    return process.isAlive() && process.children().findAny().isEmpty();
  }
}
