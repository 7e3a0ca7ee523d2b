package dev.nl2sql.cli.sample;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Inserts rows in batches. Its statements are released with the connection. */
final class Rows {
  private static final int BATCH = 5_000;

  private final Connection connection;
  private final Map<String, PreparedStatement> inserts = new LinkedHashMap<>();
  private int pending;

  Rows(Connection connection) {
    this.connection = connection;
  }

  void add(String table, @Nullable Object... values) throws SQLException {
    PreparedStatement insert = inserts.get(table);
    if (insert == null) {
      String marks = String.join(", ", Collections.nCopies(values.length, "?"));
      insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")");
      inserts.put(table, insert);
    }
    for (int i = 0; i < values.length; i++) {
      insert.setObject(i + 1, stored(values[i]));
    }
    insert.addBatch();
    if (++pending == BATCH) {
      flush();
    }
  }

  void flush() throws SQLException {
    for (PreparedStatement insert : inserts.values()) {
      insert.executeBatch();
    }
    pending = 0;
  }

  private static @Nullable Object stored(@Nullable Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT);
    }
    return value instanceof LocalDate ? value.toString() : value;
  }
}
