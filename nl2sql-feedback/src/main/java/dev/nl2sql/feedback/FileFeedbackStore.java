package dev.nl2sql.feedback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.feedback.Journal.Span;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Appends each revision as a line, under the operating system's lock on the file, and forces it to
 * the disk before it says so.
 */
final class FileFeedbackStore implements FeedbackStore {
  private static final Duration LOCK_WAIT = Duration.ofSeconds(10);

  private interface Work<T> {
    T on(FileChannel channel) throws IOException;
  }

  private final Path file;
  private final Journal journal;
  private @Nullable List<Object> lastStamp;

  private FileFeedbackStore(Path file) {
    this.file = file;
    this.journal = new Journal(file);
  }

  static FileFeedbackStore open(Path file) {
    FileFeedbackStore store = new FileFeedbackStore(file.toAbsolutePath());
    store.catchUp();
    return store;
  }

  @Override
  public synchronized boolean save(FeedbackEntry entry) {
    try {
      createIfMissing();
      return locked(true, channel -> journal.isNext(entry) && append(channel, entry.toJson()));
    } catch (IOException e) {
      throw unavailable("written", e);
    }
  }

  @Override
  public synchronized List<FeedbackEntry> entries(String partition) {
    catchUp();
    return journal.entries(partition);
  }

  @Override
  public synchronized String changeToken(String partition) {
    catchUp();
    return journal.changeToken(partition);
  }

  @Override
  public synchronized void erase(String partition, Set<String> ids) {
    try {
      locked(true, channel -> erase(channel, partition, ids));
    } catch (NoSuchFileException empty) {
      journal.forget();
    } catch (IOException e) {
      throw unavailable("written", e);
    }
  }

  private synchronized void catchUp() {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      if (now.size() != journal.end() || !stamp(now).equals(lastStamp)) {
        locked(false, channel -> true);
      }
    } catch (NoSuchFileException notYet) {
      journal.forget();
      lastStamp = null;
    } catch (IOException e) {
      throw unavailable("read", e);
    }
  }

  private static List<Object> stamp(BasicFileAttributes file) {
    return List.of(String.valueOf(file.fileKey()), file.lastModifiedTime(), file.size());
  }

  /** Does the work with the journal up to date, while no other process writes. */
  private <T> T locked(boolean exclusive, Work<T> work) throws IOException {
    if (!Files.isRegularFile(file.toRealPath())) {
      throw new IOException("it is not a regular file");
    }
    synchronized (monitor(file.toRealPath())) {
      try (FileChannel channel =
          exclusive ? FileChannel.open(file, READ, WRITE) : FileChannel.open(file, READ)) {
        lock(channel, exclusive);
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        if (wasRewritten(now)) {
          journal.forget();
        }
        lastStamp = null;
        journal.readOn(channel);
        T result = work.on(channel);
        lastStamp = stamp(Files.readAttributes(file, BasicFileAttributes.class));
        return result;
      }
    }
  }

  /**
   * A file lock belongs to the process, and closing any channel to the file drops it. An interned
   * string is a monitor that all stores in the JVM share, whichever class loader they came from.
   */
  private static Object monitor(Path realPath) {
    return ("nl2sql-feedback:" + realPath).intern();
  }

  /** A backup was restored, or somebody edited the file. */
  private boolean wasRewritten(BasicFileAttributes now) {
    return lastStamp == null
        || !lastStamp.get(0).equals(stamp(now).get(0))
        || (now.size() <= journal.end() && !lastStamp.equals(stamp(now)));
  }

  /** The lock ends with the channel, or with the process. */
  private static void lock(FileChannel channel, boolean exclusive) throws IOException {
    long start = System.nanoTime();
    while (channel.tryLock(0, Long.MAX_VALUE, !exclusive) == null) {
      if (System.nanoTime() - start > LOCK_WAIT.toNanos()) {
        throw new IOException(
            "another process has held its lock for " + LOCK_WAIT.toSeconds() + " seconds");
      }
      try {
        Thread.sleep(1);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the wait for its lock was interrupted");
      }
    }
  }

  private boolean append(FileChannel channel, String line) throws IOException {
    long end = journal.end();
    // What follows the last whole record was torn by a crash, and was never acknowledged.
    channel.truncate(end);
    write(channel, end, journal.lead() + line + "\n");
    channel.force(true);
    if (end == 0) {
      forceFolder();
    }
    journal.readOn(channel);
    return true;
  }

  /**
   * Overwrites lines where they are: a file put in this one's place would not have its lock. One
   * byte takes a line out, so a crash leaves each line either whole or ignored.
   */
  private boolean erase(FileChannel channel, String partition, Set<String> ids) throws IOException {
    List<Span> obsolete = journal.obsolete(partition);
    List<Span> holding = journal.holding(partition, ids);
    if (obsolete.isEmpty() && holding.isEmpty()) {
      return false;
    }
    String mark = String.valueOf(Journal.ERASED);
    append(channel, mark);
    // Earlier revisions go first, so that none of them ever holds again.
    for (List<Span> lines : List.of(obsolete, holding)) {
      for (Span line : lines) {
        write(channel, line.start(), mark);
      }
      channel.force(true);
      for (Span line : lines) {
        write(channel, line.start() + 1, " ".repeat(line.length() - 1));
      }
    }
    channel.force(true);
    journal.forget();
    journal.readOn(channel);
    return true;
  }

  private static void write(FileChannel channel, long start, String text) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
    while (bytes.hasRemaining()) {
      channel.write(bytes, start + bytes.position());
    }
  }

  private void createIfMissing() throws IOException {
    if (Files.exists(file)) {
      return;
    }
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    synchronized (monitor(folder.toRealPath().resolve(file.getFileName()))) {
      create();
    }
  }

  private void create() throws IOException {
    try {
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException byAnotherProcess) {
      // Whoever gets the lock first writes the header.
    }
  }

  /** A new file survives a power cut only once its folder's entry for it does. */
  private void forceFolder() {
    try (FileChannel folder = FileChannel.open(requireNonNull(file.getParent()), READ)) {
      folder.force(true);
    } catch (IOException unsupported) {
      // Windows cannot open a folder.
    }
  }

  private FeedbackException unavailable(String verb, IOException e) {
    return new FeedbackException(
        FeedbackException.Kind.UNAVAILABLE,
        "The feedback file "
            + file
            + " cannot be "
            + verb
            + ": "
            + (e.getClass() == IOException.class ? e.getMessage() : e)
            + ".",
        e);
  }
}
