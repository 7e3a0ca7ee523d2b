package dev.nl2sql.benchmarks.data;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteDataSource;

/** Runs SQL on SQLite's driver alone, so that the library has no part in the verdict. */
public final class DirectSql {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final int MAX_ROWS = 500_000;

  private DirectSql() {}

  /** Opens a file read-only. */
  public static DataSource readOnly(Path database) {
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl("jdbc:sqlite:" + database);
    source.setReadOnly(true);
    return source;
  }

  /** Returns the rows, or nothing if SQLite refuses the SQL or it runs away. */
  public static Optional<List<List<@Nullable Object>>> rows(Path database, String sql)
      throws SQLException {
    try (Connection connection = readOnly(database).getConnection();
        Statement statement = connection.createStatement()) {
      bound(statement);
      try (ResultSet result = statement.executeQuery(sql)) {
        int width = result.getMetaData().getColumnCount();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
          List<@Nullable Object> row = new ArrayList<>();
          for (int i = 1; i <= width; i++) {
            row.add(result.getObject(i));
          }
          rows.add(row);
        }
        return rows.size() < MAX_ROWS ? Optional.of(rows) : Optional.empty();
      } catch (SQLException e) {
        return Optional.empty();
      }
    }
  }

  /** Stops a statement that runs away, which this driver's query timeout does not. */
  public static void bound(Statement statement) throws SQLException {
    long start = System.nanoTime();
    statement.setMaxRows(MAX_ROWS);
    ProgressHandler.setHandler(
        statement.getConnection(),
        100_000,
        new ProgressHandler() {
          @Override
          protected int progress() {
            return System.nanoTime() - start > TIMEOUT.toNanos() ? 1 : 0;
          }
        });
  }
}
