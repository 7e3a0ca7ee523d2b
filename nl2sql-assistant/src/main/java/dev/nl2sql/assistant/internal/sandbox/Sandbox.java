package dev.nl2sql.assistant.internal.sandbox;

import dev.nl2sql.Cancellation;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.assistant.agent.BashOptions;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.WorkspaceOptions;
import dev.nl2sql.assistant.internal.skill.Skill;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts in bubblewrap. A script works on copies in a file system of fixed size that ends
 * with it, so it never holds anything of the host's open for writing. Thread-safe.
 */
final class Sandbox {
  private static final int WATCH_MILLIS = 100;
  private static final int DRAIN_SECONDS = 10;
  private static final int SCRATCH_FILES = 2_000;
  private static final String CANCELLED = "The script was cancelled.";

  private final BashOptions options;
  private final WorkspaceOptions workspace;
  private final List<Skill> skills;

  /** What became of a script; {@code stopped} says why it was ended, if it was. */
  record Run(String output, int status, @Nullable String stopped, Returned returned) {
    /** The files that it left, unless they cannot be used. */
    Returned files() {
      String problem = stopped != null ? stopped : returned.problem();
      if (problem != null) {
        throw new ToolException(problem);
      }
      return returned;
    }
  }

  Sandbox(BashOptions options, WorkspaceOptions workspace, List<Skill> skills) {
    this.options = options;
    this.workspace = workspace;
    this.skills = List.copyOf(skills);
  }

  /** Throws {@link ConfigurationException} unless an empty script runs and hands back its files. */
  void check() {
    Run run = run("", Map.of(), new Cancellation());
    // A busy machine may reach a time limit, which says nothing about the sandbox.
    if (run.stopped() == null && run.returned().problem() != null) {
      throw refusal(
          "it starts, but sends no files back, for which it needs GNU coreutils and findutils.",
          null);
    }
  }

  /** Throws {@link ConfigurationException} if the sandbox cannot be set up. */
  Run run(String command, Map<String, byte[]> files, Cancellation cancellation) {
    if (cancellation.isCancelled()) {
      throw new ToolException(CANCELLED);
    }
    if (!Files.isExecutable(options.bubblewrap())) {
      throw refusal("bubblewrap is not installed at " + options.bubblewrap(), null);
    }
    try (Stage stage = new Stage(workspace.parent())) {
      stage.fill(command, files, skills);
      ProcessBuilder builder =
          new ProcessBuilder(Bubblewrap.command(options, workspace, stage))
              .redirectInput(new File("/dev/null"));
      // Otherwise a script could read it from bubblewrap's own entry in /proc.
      builder.environment().clear();
      Run run = supervise(builder.start(), cancellation);
      if (!run.returned().started() && run.stopped() == null) {
        throw refusal(run.output().strip(), null);
      }
      return run;
    } catch (IOException | InvalidPathException | ExecutionException | TimeoutException e) {
      throw refusal(e.toString(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolException(CANCELLED, e);
    }
  }

  private Run supervise(Process process, Cancellation cancellation)
      throws InterruptedException, ExecutionException, TimeoutException {
    Output output = new Output(options.maxOutput());
    Future<String> printed;
    Future<Returned> returned;
    String stopped;
    try (ProcessTree tree = new ProcessTree(process)) {
      printed = inThread(() -> output.read(process.getErrorStream()));
      returned = inThread(() -> Returned.read(process.getInputStream(), workspace));
      stopped = watch(process, tree, output, cancellation);
    }
    String text = printed.get(DRAIN_SECONDS, TimeUnit.SECONDS);
    if (stopped == null && output.isFlooded()) {
      stopped = "The script was ended because it printed too much.";
    }
    return new Run(
        text,
        process.isAlive() ? -1 : process.exitValue(),
        stopped,
        returned.get(DRAIN_SECONDS, TimeUnit.SECONDS));
  }

  /** Waits until the script ends or floods its output, or returns why it must be ended. */
  private @Nullable String watch(
      Process process, ProcessTree tree, Output output, Cancellation cancellation)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS) && !output.isFlooded()) {
      if (cancellation.isCancelled()) {
        return CANCELLED;
      }
      if (System.nanoTime() - start > options.timeout().toNanos()) {
        return "The script was ended at its time limit of " + options.timeout().toMillis() + " ms.";
      }
      if (tree.memory() > options.maxMemory()) {
        return "The script was ended at its memory limit of " + options.maxMemory() + " bytes.";
      }
      if (tree.hasMoreFilesThan((long) workspace.maxFiles() + SCRATCH_FILES)) {
        return "The script was ended because it made too many files.";
      }
    }
    return null;
  }

  private static <T> Future<T> inThread(Callable<T> reader) {
    FutureTask<T> task = new FutureTask<>(reader);
    Thread thread = new Thread(task, "nl2sql-script");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private static ConfigurationException refusal(String reason, @Nullable Throwable cause) {
    return new ConfigurationException(
        "There is no working sandbox for scripts. It needs Linux, bubblewrap 0.8 or later, and"
            + " permission to make user namespaces: "
            + reason,
        cause);
  }
}
