package dev.nl2sql.feedback;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/**
 * Keeps entries, apart for each tenant. Applications may implement this. An implementation needs
 * only an entry's {@code id}, {@code partition}, {@code revision} and JSON. It must be thread-safe,
 * and throw {@link FeedbackException} when it cannot do its work.
 */
public interface FeedbackStore {
  /**
   * Returns the default store: a file of JSON Lines, which the processes of one machine may share.
   * It is created with the first entry, and nothing stays open between calls.
   *
   * @throws FeedbackException if the file is damaged, is something else, or is from a newer release
   */
  static FeedbackStore inFile(Path file) {
    return FileFeedbackStore.open(file);
  }

  /**
   * Returns a store for several instances, in the table {@code nl2sql_feedback} of SQLite, H2,
   * PostgreSQL or MariaDB. The table is created if it is missing. Each call borrows a connection,
   * and commits.
   *
   * @throws FeedbackException if the table can neither be read nor created
   */
  static FeedbackStore inDatabase(DataSource dataSource) {
    return JdbcFeedbackStore.open(dataSource::getConnection);
  }

  /** Like {@link #inDatabase(DataSource)}, but connects anew for each call. */
  static FeedbackStore inDatabase(String jdbcUrl) {
    return JdbcFeedbackStore.open(
        () -> {
          // Unlike getConnection, this does not quote the URL and its password if it has no driver.
          DriverManager.getDriver(jdbcUrl);
          return DriverManager.getConnection(jdbcUrl);
        });
  }

  /**
   * Stores an entry if, and atomically with finding that, it is the next revision: one more than
   * the stored one, or 1 for a new id. When this returns true, the entry must survive a crash.
   *
   * @return false if it is not the next revision; nothing was changed
   */
  boolean save(FeedbackEntry entry);

  /**
   * Returns the latest revision of every entry of a {@linkplain FeedbackEntry#partition()
   * partition}, in any order.
   */
  List<FeedbackEntry> entries(String partition);

  /**
   * Returns a text that changes whenever the partition does, through any process, and that never
   * comes back for other contents. It is asked for often, and should cost far less than {@link
   * #entries}.
   */
  String changeToken(String partition);

  /**
   * Erases entries for good, with all their revisions. A store that keeps the earlier revisions of
   * the partition's other entries erases those too, since they name who decided. An unknown id is
   * ignored, and a call that failed can be repeated.
   *
   * @param ids possibly none
   */
  void erase(String partition, Set<String> ids);
}
