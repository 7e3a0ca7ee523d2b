package dev.nl2sql.jdbc.internal.rows;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The readers that engines choose from. */
public final class CellReaders {
  /** Whatever the driver makes of the value. */
  public static final CellReader OBJECT =
      (row, column, room) -> Values.plain(row.getObject(column));

  public static final CellReader TEXT = (row, column, room) -> row.getString(column);
  public static final CellReader BYTES = (row, column, room) -> row.getBytes(column);

  private CellReaders() {}

  /** Returns the reader that suits a driver that follows JDBC 4.2. */
  public static CellReader standard(int jdbcType) {
    return switch (jdbcType) {
      case Types.CLOB, Types.NCLOB -> CellReaders::largeText;
      case Types.BLOB -> CellReaders::largeBytes;
      case Types.SQLXML -> TEXT;
      case Types.DATE -> temporal(LocalDate.class);
      case Types.TIME -> temporal(LocalTime.class);
      case Types.TIME_WITH_TIMEZONE -> temporal(OffsetTime.class);
      case Types.TIMESTAMP -> temporal(LocalDateTime.class);
      case Types.TIMESTAMP_WITH_TIMEZONE -> temporal(OffsetDateTime.class);
      default -> OBJECT;
    };
  }

  /** Asks for a {@code java.time} value, as the older classes pass through the JVM's time zone. */
  public static CellReader temporal(Class<?> type) {
    return (row, column, room) -> {
      try {
        return row.getObject(column, type);
      } catch (SQLException | DateTimeException e) {
        return OBJECT.read(row, column, room);
      }
    };
  }

  /** Parses the database's text, and keeps that text for a value that Java has no form for. */
  public static CellReader parsed(Function<String, Object> parser) {
    return (row, column, room) -> {
      String text = row.getString(column);
      try {
        return text == null ? null : parser.apply(text);
      } catch (DateTimeException e) {
        return text;
      }
    };
  }

  /** For drivers that hold the row's bytes: measures a value before it is copied. */
  public static CellReader measuredFirst(CellReader reader) {
    return (row, column, room) -> {
      try (InputStream bytes = row.getBinaryStream(column)) {
        // A character takes up to three bytes on the wire for each byte that it counts as.
        if (bytes != null && bytes.available() / 3 > room) {
          throw new TooLargeException();
        }
      } catch (IOException e) {
        throw new SQLException(e);
      }
      return reader.read(row, column, room);
    };
  }

  /** Reads an array's elements as columns of their type are read. */
  public static CellReader array(CellReader.Chooser chooser) {
    return (row, column, room) -> {
      Array array = row.getArray(column);
      if (array == null) {
        return null;
      }
      try (ResultSet elements = array.getResultSet()) {
        ResultSetMetaData type = elements.getMetaData();
        CellReader reader = chooser.readerFor(type.getColumnType(2), type.getColumnTypeName(2));
        List<@Nullable Object> values = new ArrayList<>();
        long left = room;
        while (elements.next()) {
          Object value = reader.read(elements, 2, left);
          left -= Values.size(value);
          if (left < 0) {
            throw new TooLargeException();
          }
          values.add(value);
        }
        return Collections.unmodifiableList(values);
      }
    };
  }

  private static @Nullable String largeText(ResultSet row, int column, long room)
      throws SQLException {
    try (Reader reader = row.getCharacterStream(column)) {
      if (reader == null) {
        return null;
      }
      StringBuilder text = new StringBuilder();
      char[] buffer = new char[4096];
      for (int read = reader.read(buffer); read >= 0; read = reader.read(buffer)) {
        if (text.length() + (long) read > room) {
          throw new TooLargeException();
        }
        text.append(buffer, 0, read);
      }
      return text.toString();
    } catch (IOException e) {
      throw new SQLException(e);
    }
  }

  private static byte @Nullable [] largeBytes(ResultSet row, int column, long room)
      throws SQLException {
    try (InputStream stream = row.getBinaryStream(column)) {
      if (stream == null) {
        return null;
      }
      byte[] bytes = stream.readNBytes((int) Math.min(room, Integer.MAX_VALUE - 8));
      if (stream.read() >= 0) {
        throw new TooLargeException();
      }
      return bytes;
    } catch (IOException e) {
      throw new SQLException(e);
    }
  }
}
