package dev.nl2sql.assistant.agent;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.internal.workspace.StoredWorkspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where each request's {@link Workspace} is made, and how much it may hold. Immutable. */
public final class WorkspaceOptions {
  private static final long MOST_BYTES = 1L << 30;

  private final @Nullable Path parent;
  private final long maxBytes;
  private final int maxFiles;

  private WorkspaceOptions(@Nullable Path parent, long maxBytes, int maxFiles) {
    this.parent = parent;
    this.maxBytes = maxBytes;
    this.maxFiles = maxFiles;
  }

  /** Returns 32 MiB and 200 files, under the system's temporary folder. */
  public static WorkspaceOptions defaults() {
    return new WorkspaceOptions(null, 32L << 20, 200);
  }

  /** Returns these options with the existing folder in which workspaces are made. */
  public WorkspaceOptions withParent(Path folder) {
    return new WorkspaceOptions(requireNonNull(folder, "folder"), maxBytes, maxFiles);
  }

  /** Returns these options with another limit, up to 1 GiB, on files and tables together. */
  public WorkspaceOptions withMaxBytes(long bytes) {
    if (bytes < 1 || bytes > MOST_BYTES) {
      throw new IllegalArgumentException("maxBytes must be from 1 to 1 GiB, not " + bytes);
    }
    return new WorkspaceOptions(parent, bytes, maxFiles);
  }

  /** Returns these options with another limit on the number of files and tables. */
  public WorkspaceOptions withMaxFiles(int files) {
    if (files < 1) {
      throw new IllegalArgumentException("maxFiles must be positive, not " + files);
    }
    return new WorkspaceOptions(parent, maxBytes, files);
  }

  /** The folder in which workspaces are made. */
  public Path parent() {
    return parent != null ? parent : Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** The most bytes that a workspace and its children hold together. */
  public long maxBytes() {
    return maxBytes;
  }

  /** The most files and tables that a workspace and its children hold together. */
  public int maxFiles() {
    return maxFiles;
  }

  /** Returns an empty workspace, as for the test of a tool. The caller closes it. */
  public Workspace newWorkspace() {
    return new StoredWorkspace(parent(), maxBytes, maxFiles);
  }
}
