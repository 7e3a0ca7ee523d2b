package dev.nl2sql.jdbc.internal.rows;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns drivers' objects into plain values that outlive the connection, and weighs them. */
final class Values {
  private static final int OVERHEAD = 24;
  private static final Set<Class<?>> PLAIN =
      Set.of(
          String.class,
          Boolean.class,
          Long.class,
          BigDecimal.class,
          Double.class,
          LocalDate.class,
          LocalTime.class,
          OffsetTime.class,
          LocalDateTime.class,
          OffsetDateTime.class,
          UUID.class,
          byte[].class);

  private Values() {}

  static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value == null || PLAIN.contains(value.getClass())) {
      return value;
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Time time) {
      return time.toLocalTime().plusNanos(Math.floorMod(time.getTime(), 1_000) * 1_000_000L);
    } else if (value instanceof ZonedDateTime zoned) {
      return zoned.toOffsetDateTime();
    } else if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    } else if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
    } else if (value instanceof Clob clob) {
      return clob.getSubString(1, Math.toIntExact(clob.length()));
    } else if (value instanceof Array array) {
      return plain(array.getArray());
    } else if (value instanceof Struct struct) {
      return plain(fields(struct));
    } else if (value instanceof Object[] elements) {
      return list(Arrays.asList(elements));
    } else if (value instanceof List<?> elements) {
      return list(elements);
    } else if (value instanceof Map<?, ?> entries) {
      return map(entries);
    }
    return value.toString();
  }

  /** JDBC gives a struct's fields no names, but a driver may, as DuckDB's does. */
  private static Object fields(Struct struct) throws SQLException {
    try {
      return struct.getClass().getMethod("getMap").invoke(struct);
    } catch (ReflectiveOperationException e) {
      return struct.getAttributes();
    }
  }

  private static Object number(Number number) {
    if (number instanceof Float) {
      // Through its text, so that 0.1 does not become 0.10000000149011612.
      return Double.valueOf(number.toString());
    } else if (number instanceof BigInteger big) {
      return big.bitLength() < Long.SIZE ? (Object) big.longValue() : new BigDecimal(big);
    } else if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.longValue();
    }
    return new BigDecimal(number.toString());
  }

  private static List<@Nullable Object> list(List<?> elements) throws SQLException {
    List<@Nullable Object> list = new ArrayList<>(elements.size());
    for (Object element : elements) {
      list.add(plain(element));
    }
    return Collections.unmodifiableList(list);
  }

  private static Map<?, ?> map(Map<?, ?> entries) throws SQLException {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      map.put(plain(entry.getKey()), plain(entry.getValue()));
    }
    return Collections.unmodifiableMap(map);
  }

  /** Returns roughly the heap that a plain value takes. */
  static long size(@Nullable Object value) {
    long size = OVERHEAD;
    if (value instanceof String text) {
      size += isLatin1(text) ? text.length() : 2L * text.length();
    } else if (value instanceof byte[] bytes) {
      size += bytes.length;
    } else if (value instanceof BigDecimal decimal) {
      size += decimal.precision();
    } else if (value instanceof Iterable<?> elements) {
      for (Object element : elements) {
        size += size(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      size += size(map.keySet()) + size(map.values());
    }
    return size;
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }
}
