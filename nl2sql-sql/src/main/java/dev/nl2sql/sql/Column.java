package dev.nl2sql.sql;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of a table or view. Immutable. */
public final class Column {
  /** The family of a column's type, as far as its name tells. Releases may add more. */
  public enum Kind {
    /** Characters, and enumerations. */
    TEXT,
    /** Whole numbers of any size. */
    INTEGER,
    /** Exact numbers that may have a fraction. */
    DECIMAL,
    /** Approximate numbers. */
    FLOAT,
    /** Truth values. */
    BOOLEAN,
    /** Days. */
    DATE,
    /** Times of day, with or without a zone. */
    TIME,
    /** Days with a time, with or without a zone. */
    TIMESTAMP,
    /** Bytes. */
    BINARY,
    /** Arrays, JSON and whatever is not known. */
    OTHER
  }

  private final String name;
  private final String type;
  private final Kind kind;
  private final boolean nullable;
  private final String comment;

  private Column(String name, String type, Kind kind, boolean nullable, String comment) {
    this.name = Objects.requireNonNull(name, "name");
    this.type = type;
    this.kind = kind;
    this.nullable = nullable;
    this.comment = Objects.requireNonNull(comment, "comment");
  }

  /** Returns a nullable column without a comment, whose type is named as the engine names it. */
  public static Column of(String name, String nativeType) {
    return new Column(name, nativeType, kindOf(nativeType), true, "");
  }

  /** Returns a copy with this comment. */
  public Column withComment(String comment) {
    return new Column(name, type, kind, nullable, comment);
  }

  /** Returns a copy that can or cannot hold NULL. */
  public Column withNullable(boolean nullable) {
    return new Column(name, type, kind, nullable, comment);
  }

  /** Returns the name as stored, without quotes. */
  public String name() {
    return name;
  }

  /** Returns the engine's name for the type; empty if none was declared. */
  public String type() {
    return type;
  }

  /** Returns the type's family; arrays, JSON and unknown types are {@link Kind#OTHER}. */
  public Kind kind() {
    return kind;
  }

  /** Returns whether the column can hold NULL. */
  public boolean isNullable() {
    return nullable;
  }

  /** Returns the comment, or empty text. */
  public String comment() {
    return comment;
  }

  private static Kind kindOf(String nativeType) {
    String type = nativeType.strip().toLowerCase(Locale.ROOT);
    if (type.endsWith("]") || type.endsWith(" array")) {
      return Kind.OTHER;
    }
    int end = 0;
    while (end < type.length() && type.charAt(end) != '(' && type.charAt(end) != ' ') {
      end++;
    }
    return switch (type.substring(0, end)) {
      case "text",
          "char",
          "character",
          "varchar",
          "varchar2",
          "nchar",
          "nvarchar",
          "nvarchar2",
          "national",
          "bpchar",
          "string",
          "clob",
          "nclob",
          "ntext",
          "tinytext",
          "mediumtext",
          "longtext",
          "citext",
          "varchar_ignorecase",
          "enum" ->
          Kind.TEXT;
      case "int",
          "integer",
          "tinyint",
          "smallint",
          "mediumint",
          "bigint",
          "hugeint",
          "int2",
          "int4",
          "int8",
          "int64",
          "serial",
          "smallserial",
          "bigserial",
          "utinyint",
          "usmallint",
          "uinteger",
          "ubigint",
          "uhugeint",
          "unsigned",
          "year" ->
          Kind.INTEGER;
      case "decimal", "numeric", "number", "dec", "decfloat" -> Kind.DECIMAL;
      case "real", "float", "float4", "float8", "float64", "double" -> Kind.FLOAT;
      case "bool", "boolean" -> Kind.BOOLEAN;
      case "date" -> Kind.DATE;
      case "time", "timetz" -> Kind.TIME;
      case "timestamp",
          "timestamptz",
          "datetime",
          "datetime2",
          "timestamp_s",
          "timestamp_ms",
          "timestamp_ns" ->
          Kind.TIMESTAMP;
      case "blob", "bytea", "binary", "varbinary", "tinyblob", "mediumblob", "longblob" ->
          Kind.BINARY;
      default -> Kind.OTHER;
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column that
        && name.equals(that.name)
        && type.equals(that.type)
        && nullable == that.nullable
        && comment.equals(that.comment);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, nullable, comment);
  }

  @Override
  public String toString() {
    return (name + " " + type).strip();
  }
}
