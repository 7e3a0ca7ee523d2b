package dev.nl2sql.assistant.agent;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.internal.workspace.JsonFiles;
import dev.nl2sql.assistant.internal.workspace.RelativePaths;
import dev.nl2sql.assistant.internal.workspace.Storage;
import dev.nl2sql.internal.json.ValueText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What the steps of one request leave for later steps. It is deleted when the request ends or
 * pauses. Thread-safe.
 *
 * <p>The model and its scripts can read and change every <em>file</em>, so put there only what the
 * model may see. <em>Tables</em> are kept apart, with their types, and only code can read them.
 *
 * <p>A path is relative, with {@code /} between its parts and no {@code ..}. Any other path, a
 * missing file and a full workspace give a {@link ToolException}. Once the workspace is closed,
 * calls throw {@link IllegalStateException}.
 */
public final class Workspace implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,63}");

  private record Kept(QueryResult rows, long bytes) {}

  // Shared with the children, and the lock of them all.
  private final Storage storage;
  private final NavigableMap<String, Storage.Blob> files = new TreeMap<>();
  private final Map<String, Kept> tables = new LinkedHashMap<>();
  private final List<Workspace> children = new ArrayList<>();
  private final boolean root;
  private boolean closed;

  private Workspace(Storage storage, boolean root) {
    this.storage = storage;
    this.root = root;
  }

  /** Returns an empty workspace with the default options, which the caller closes. */
  public static Workspace create() {
    return create(WorkspaceOptions.defaults());
  }

  /** Returns an empty workspace, which the caller closes. Its folder is made for the first file. */
  public static Workspace create(WorkspaceOptions options) {
    return new Workspace(
        new Storage(options.parent(), options.maxBytes(), options.maxFiles()), true);
  }

  /**
   * Returns an empty workspace that sees nothing of this one, counts against the same limits, and
   * is closed with it at the latest.
   */
  public Workspace child() {
    synchronized (storage) {
      checkOpen();
      Workspace child = new Workspace(storage, false);
      children.add(child);
      return child;
    }
  }

  /** The paths of all files, sorted. */
  public List<String> files() {
    synchronized (storage) {
      checkOpen();
      return List.copyOf(files.keySet());
    }
  }

  /** Returns a file's text, decoded as UTF-8. */
  public String read(String path) {
    return new String(readBytes(path), StandardCharsets.UTF_8);
  }

  /** Returns a file's content. */
  public byte[] readBytes(String path) {
    String name = RelativePaths.normalize(path);
    synchronized (storage) {
      checkOpen();
      Storage.Blob blob = files.get(name);
      if (blob == null) {
        throw new ToolException(RelativePaths.missing(name, files.keySet()));
      }
      return storage.read(blob);
    }
  }

  /** Makes or replaces a file, in UTF-8. */
  public void write(String path, String text) {
    writeBytes(path, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Makes or replaces a file. If that fails, the file is as it was. */
  public void writeBytes(String path, byte[] content) {
    String name = RelativePaths.normalize(path);
    synchronized (storage) {
      checkOpen();
      RelativePaths.checkNoClash(name, files.navigableKeySet());
      files.put(name, storage.write(content, files.get(name)));
    }
  }

  /** Deletes a file, if there is one. */
  public void delete(String path) {
    String name = RelativePaths.normalize(path);
    synchronized (storage) {
      checkOpen();
      Storage.Blob blob = files.remove(name);
      if (blob != null) {
        storage.delete(blob);
      }
    }
  }

  /** Leaves a JSON value for later steps, as the file {@code state/NAME.json}. */
  public void putState(String name, String json) {
    String path = statePath(name);
    JsonFiles.check(path, json);
    write(path, json);
  }

  /** Returns the JSON in {@code state/NAME.json}, if there is such a file. */
  public Optional<String> state(String name) {
    String path = RelativePaths.normalize(statePath(name));
    synchronized (storage) {
      checkOpen();
      if (!files.containsKey(path)) {
        return Optional.empty();
      }
      // A script may have rewritten it.
      String json = read(path);
      JsonFiles.check(path, json);
      return Optional.of(json);
    }
  }

  /** Keeps rows for later steps, in place of any of that name. It makes no file. */
  public void putTable(String name, QueryResult rows) {
    checkName(name);
    Kept table = new Kept(rows, sizeAsText(rows));
    synchronized (storage) {
      checkOpen();
      Kept old = tables.get(name);
      storage.reserve(table.bytes() - (old == null ? 0 : old.bytes()), old == null ? 1 : 0);
      tables.put(name, table);
    }
  }

  /** Returns the rows that were kept under a name. */
  public Optional<QueryResult> table(String name) {
    synchronized (storage) {
      checkOpen();
      return Optional.ofNullable(tables.get(name)).map(Kept::rows);
    }
  }

  /** The names of the tables, oldest first. */
  public List<String> tables() {
    synchronized (storage) {
      checkOpen();
      return List.copyOf(tables.keySet());
    }
  }

  /** Deletes everything, the children's too. Later calls do nothing. */
  @Override
  public void close() {
    synchronized (storage) {
      closed = true;
      children.forEach(Workspace::close);
      children.clear();
      files.values().forEach(storage::delete);
      files.clear();
      tables.values().forEach(table -> storage.reserve(-table.bytes(), -1));
      tables.clear();
      if (root) {
        storage.close();
      }
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The workspace is closed");
    }
  }

  private static long sizeAsText(QueryResult table) {
    return table.rows().stream()
        .flatMap(List::stream)
        .mapToLong(cell -> ValueText.of(cell).length() + 1L)
        .sum();
  }

  private static String statePath(String name) {
    checkName(name);
    return "state/" + name + ".json";
  }

  private static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new ToolException("A name has 1 to 64 letters, digits, hyphens and underscores.");
    }
  }
}
