package dev.nl2sql.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table or view with its columns and keys. Immutable. */
public final class Table {
  private final TableName name;
  private final List<Column> columns;
  private final List<String> primaryKey;
  private final List<ForeignKey> foreignKeys;
  private final String comment;
  private final boolean view;
  private final boolean rowSecurity;
  private final List<TableName> ancestors;

  private Table(Builder builder) {
    name = builder.name;
    columns = List.copyOf(builder.columns);
    primaryKey = builder.primaryKey;
    foreignKeys = List.copyOf(builder.foreignKeys);
    comment = builder.comment;
    view = builder.view;
    rowSecurity = builder.rowSecurity;
    ancestors = builder.ancestors;
  }

  /** Starts a table of this name. */
  public static Builder builder(TableName name) {
    return new Builder(name);
  }

  /** Returns a builder that starts as a copy of this table. */
  public Builder toBuilder() {
    return new Builder(name)
        .columns(columns)
        .primaryKey(primaryKey)
        .foreignKeys(foreignKeys)
        .comment(comment)
        .view(view)
        .rowSecurity(rowSecurity)
        .ancestors(ancestors);
  }

  /** Returns the name as stored. */
  public TableName name() {
    return name;
  }

  /** Returns the columns in the table's order. */
  public List<Column> columns() {
    return columns;
  }

  /** Returns the column of exactly this name, else the only one that has it in another case. */
  public Optional<Column> column(String name) {
    Column similar = null;
    int similarCount = 0;
    for (Column column : columns) {
      if (column.name().equals(name)) {
        return Optional.of(column);
      }
      if (column.name().equalsIgnoreCase(name)) {
        similar = column;
        similarCount++;
      }
    }
    return similarCount == 1 ? Optional.ofNullable(similar) : Optional.empty();
  }

  /** Returns the primary key's columns; empty if there is none. */
  public List<String> primaryKey() {
    return primaryKey;
  }

  /** Returns the references from this table to others. */
  public List<ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  /** Returns the comment, or empty text. */
  public String comment() {
    return comment;
  }

  /** Returns whether this is a view, materialized or not. */
  public boolean isView() {
    return view;
  }

  /** Returns whether the database itself may show different rows to different users. */
  public boolean hasRowSecurity() {
    return rowSecurity;
  }

  /**
   * Returns the tables that this one inherits from, directly or not. It has their columns, its rows
   * are among theirs, and their filters, masks and hidden columns hold for it too.
   */
  public List<TableName> ancestors() {
    return ancestors;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table that
        && name.equals(that.name)
        && columns.equals(that.columns)
        && primaryKey.equals(that.primaryKey)
        && foreignKeys.equals(that.foreignKeys)
        && comment.equals(that.comment)
        && view == that.view
        && rowSecurity == that.rowSecurity
        && ancestors.equals(that.ancestors);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, columns);
  }

  @Override
  public String toString() {
    return name.toString() + columns;
  }

  /** Collects the parts of a table. Not thread-safe. */
  public static final class Builder {
    private final TableName name;
    private List<Column> columns = new ArrayList<>();
    private List<String> primaryKey = List.of();
    private List<ForeignKey> foreignKeys = new ArrayList<>();
    private String comment = "";
    private boolean view;
    private boolean rowSecurity;
    private List<TableName> ancestors = List.of();

    private Builder(TableName name) {
      this.name = Objects.requireNonNull(name, "name");
    }

    /** Adds a column. */
    public Builder column(Column column) {
      columns.add(column);
      return this;
    }

    /** Adds a nullable column. */
    public Builder column(String name, String nativeType) {
      return column(Column.of(name, nativeType));
    }

    /** Replaces all columns. */
    public Builder columns(List<Column> columns) {
      this.columns = new ArrayList<>(columns);
      return this;
    }

    /** Sets the primary key; none by default. */
    public Builder primaryKey(List<String> columns) {
      primaryKey = List.copyOf(columns);
      return this;
    }

    /** Adds a foreign key. */
    public Builder foreignKey(ForeignKey key) {
      foreignKeys.add(key);
      return this;
    }

    /** Replaces all foreign keys. */
    public Builder foreignKeys(List<ForeignKey> keys) {
      foreignKeys = new ArrayList<>(keys);
      return this;
    }

    /** Sets the comment. */
    public Builder comment(String comment) {
      this.comment = Objects.requireNonNull(comment, "comment");
      return this;
    }

    /** Says whether this is a view; false by default. */
    public Builder view(boolean view) {
      this.view = view;
      return this;
    }

    /** Says whether the database applies row security of its own; false by default. */
    public Builder rowSecurity(boolean rowSecurity) {
      this.rowSecurity = rowSecurity;
      return this;
    }

    /** Sets every table that this one inherits from, directly or not; none by default. */
    public Builder ancestors(List<TableName> ancestors) {
      this.ancestors = List.copyOf(ancestors);
      return this;
    }

    /** Returns the table. */
    public Table build() {
      return new Table(this);
    }
  }
}
