package dev.nl2sql.assistant.agent;

import java.nio.file.Path;
import java.time.Duration;

/**
 * The limits of one call of the {@code bash} tool. What a script may write is limited by {@link
 * WorkspaceOptions}. Immutable.
 */
public final class BashOptions {
  private final Duration timeout;
  private final int maxOutput;
  private final long maxMemory;
  private final int maxProcesses;
  private final boolean approval;
  private final Path bubblewrap;

  private BashOptions(
      Duration timeout,
      int maxOutput,
      long maxMemory,
      int maxProcesses,
      boolean approval,
      Path bubblewrap) {
    this.timeout = timeout;
    this.maxOutput = maxOutput;
    this.maxMemory = maxMemory;
    this.maxProcesses = maxProcesses;
    this.approval = approval;
    this.bubblewrap = bubblewrap;
  }

  /**
   * Returns 30 seconds, 4,000 bytes of output, 1 GiB of memory and 32 processes, with no approval,
   * in {@code /usr/bin/bwrap}.
   */
  public static BashOptions defaults() {
    return new BashOptions(
        Duration.ofSeconds(30), 4_000, 1L << 30, 32, false, Path.of("/usr/bin/bwrap"));
  }

  /** Returns these options with another time, up to an hour, after which a script is ended. */
  public BashOptions withTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofHours(1)) > 0) {
      throw new IllegalArgumentException(
          "timeout must be positive and at most an hour: " + timeout);
    }
    return new BashOptions(timeout, maxOutput, maxMemory, maxProcesses, approval, bubblewrap);
  }

  /** Returns these options with another number of bytes of output that the model gets. */
  public BashOptions withMaxOutput(int bytes) {
    atLeast("maxOutput", bytes, 100);
    return new BashOptions(timeout, bytes, maxMemory, maxProcesses, approval, bubblewrap);
  }

  /** Returns these options with another limit, at least 32 MiB, on a script's memory in bytes. */
  public BashOptions withMaxMemory(long bytes) {
    atLeast("maxMemory", bytes, 32 << 20);
    return new BashOptions(timeout, maxOutput, bytes, maxProcesses, approval, bubblewrap);
  }

  /** Returns these options with another limit, at least 8, on processes and threads together. */
  public BashOptions withMaxProcesses(int count) {
    atLeast("maxProcesses", count, 8);
    return new BashOptions(timeout, maxOutput, maxMemory, count, approval, bubblewrap);
  }

  /** Returns these options with or without a pause for the user's approval before each script. */
  public BashOptions withApproval(boolean needed) {
    return new BashOptions(timeout, maxOutput, maxMemory, maxProcesses, needed, bubblewrap);
  }

  /** Returns these options with another place for bubblewrap, which must be 0.8 or later. */
  public BashOptions withBubblewrap(Path program) {
    return new BashOptions(
        timeout, maxOutput, maxMemory, maxProcesses, approval, program.toAbsolutePath());
  }

  /** How long a script may run. */
  public Duration timeout() {
    return timeout;
  }

  /** How many bytes of a script's output the model gets. */
  public int maxOutput() {
    return maxOutput;
  }

  /** The most bytes that one process may address, and that all together may keep in memory. */
  public long maxMemory() {
    return maxMemory;
  }

  /** The most processes and threads in the sandbox. */
  public int maxProcesses() {
    return maxProcesses;
  }

  /** Whether the user approves each script. */
  public boolean needsApproval() {
    return approval;
  }

  /** The bubblewrap program. */
  public Path bubblewrap() {
    return bubblewrap;
  }

  private static void atLeast(String name, long value, long least) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
    }
  }
}
