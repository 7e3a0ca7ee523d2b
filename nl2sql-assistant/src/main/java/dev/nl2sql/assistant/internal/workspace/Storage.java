package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.assistant.agent.ToolException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The private folder and the limits of a workspace and its children. Files are stored under
 * numbers, so no path that a model wrote ever reaches the file system. Not thread-safe.
 */
public final class Storage {
  /** A stored file. */
  public record Blob(Path file, int bytes) {}

  private final Path parent;
  private final long maxBytes;
  private final int maxEntries;
  private @Nullable Path folder;
  private long bytes;
  private int entries;
  private long written;

  public Storage(Path parent, long maxBytes, int maxEntries) {
    this.parent = parent;
    this.maxBytes = maxBytes;
    this.maxEntries = maxEntries;
  }

  /** Counts more, or with negative numbers less, against the limits. */
  public void reserve(long moreBytes, int moreEntries) {
    if (bytes + moreBytes > maxBytes) {
      throw new ToolException("The workspace is full: it holds at most " + maxBytes + " bytes.");
    }
    if (entries + moreEntries > maxEntries) {
      throw new ToolException(
          "The workspace is full: it holds at most " + maxEntries + " files and tables.");
    }
    bytes += moreBytes;
    entries += moreEntries;
  }

  /** Stores content, and only then deletes what it replaces. */
  public Blob write(byte[] content, @Nullable Blob replaced) {
    long moreBytes = (long) content.length - (replaced == null ? 0 : replaced.bytes());
    int moreEntries = replaced == null ? 1 : 0;
    reserve(moreBytes, moreEntries);
    Path file;
    try {
      if (folder == null) {
        // On POSIX systems only its owner can enter such a folder.
        folder = Files.createTempDirectory(parent, "nl2sql-workspace-");
      }
      file = folder.resolve(Long.toString(written++));
      Files.write(file, content, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      reserve(-moreBytes, -moreEntries);
      LoggerFactory.getLogger(Storage.class).warn("No workspace file can be made in {}", parent, e);
      throw new ToolException("The workspace cannot be written to.", e);
    }
    if (replaced != null) {
      Folders.delete(replaced.file());
    }
    return new Blob(file, content.length);
  }

  public byte[] read(Blob blob) {
    if (!Files.isRegularFile(blob.file(), LinkOption.NOFOLLOW_LINKS)) {
      throw new ToolException("The file was removed or replaced from outside the workspace.");
    }
    try (InputStream in = Files.newInputStream(blob.file(), LinkOption.NOFOLLOW_LINKS)) {
      return in.readNBytes(blob.bytes());
    } catch (IOException e) {
      throw new ToolException("The file cannot be read.", e);
    }
  }

  public void delete(Blob blob) {
    Folders.delete(blob.file());
    reserve(-blob.bytes(), -1);
  }

  public void close() {
    if (folder != null) {
      Folders.delete(folder);
      folder = null;
    }
  }
}
