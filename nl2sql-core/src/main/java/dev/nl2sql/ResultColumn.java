package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of a result. Immutable. */
public final class ResultColumn {
  private final String name;
  private final String type;

  private ResultColumn(String name, String type) {
    this.name = requireNonNull(name, "name");
    this.type = requireNonNull(type, "type");
  }

  /** Returns a column. */
  public static ResultColumn of(String name, String type) {
    return new ResultColumn(name, type);
  }

  /** The label that the database gave it. Labels can repeat within one result. */
  public String name() {
    return name;
  }

  /** The database's name for its type. */
  public String type() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ResultColumn that && name.equals(that.name) && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type);
  }

  @Override
  public String toString() {
    return (name + " " + type).strip();
  }
}
