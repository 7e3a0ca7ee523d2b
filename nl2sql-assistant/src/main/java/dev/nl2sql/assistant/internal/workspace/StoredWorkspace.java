package dev.nl2sql.assistant.internal.workspace;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.agent.ToolException;
import dev.nl2sql.assistant.agent.Workspace;
import dev.nl2sql.internal.json.ValueText;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A workspace whose files are in a {@link Storage}, which it shares with its children. */
public final class StoredWorkspace implements Workspace {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,63}");

  private record Kept(QueryResult rows, long bytes) {}

  // Shared with the children, and the lock of them all.
  private final Storage storage;
  private final NavigableMap<String, Storage.Blob> files = new TreeMap<>();
  private final Map<String, Kept> tables = new LinkedHashMap<>();
  private final List<StoredWorkspace> children = new ArrayList<>();
  private final boolean root;
  private boolean closed;

  private StoredWorkspace(Storage storage, boolean root) {
    this.storage = storage;
    this.root = root;
  }

  /** Creates an empty workspace, which the caller closes. Its folder is made for the first file. */
  public StoredWorkspace(Path parent, long maxBytes, int maxFiles) {
    this(new Storage(parent, maxBytes, maxFiles), true);
  }

  /**
   * Returns an empty workspace that sees nothing of this one, counts against the same limits, and
   * is closed with it at the latest.
   */
  public StoredWorkspace child() {
    synchronized (storage) {
      checkOpen();
      StoredWorkspace child = new StoredWorkspace(storage, false);
      children.add(child);
      return child;
    }
  }

  @Override
  public List<String> files() {
    synchronized (storage) {
      checkOpen();
      return List.copyOf(files.keySet());
    }
  }

  @Override
  public String read(String path) {
    return new String(readBytes(path), StandardCharsets.UTF_8);
  }

  @Override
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

  @Override
  public void write(String path, String text) {
    writeBytes(path, text.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public void writeBytes(String path, byte[] content) {
    String name = RelativePaths.normalize(path);
    synchronized (storage) {
      checkOpen();
      RelativePaths.checkNoClash(name, files.navigableKeySet());
      files.put(name, storage.write(content, files.get(name)));
    }
  }

  @Override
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

  @Override
  public void putState(String name, String json) {
    String path = statePath(name);
    JsonFiles.check(path, json);
    write(path, json);
  }

  @Override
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

  @Override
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

  @Override
  public Optional<QueryResult> table(String name) {
    synchronized (storage) {
      checkOpen();
      return Optional.ofNullable(tables.get(name)).map(Kept::rows);
    }
  }

  @Override
  public List<String> tables() {
    synchronized (storage) {
      checkOpen();
      return List.copyOf(tables.keySet());
    }
  }

  @Override
  public void close() {
    synchronized (storage) {
      closed = true;
      children.forEach(StoredWorkspace::close);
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
