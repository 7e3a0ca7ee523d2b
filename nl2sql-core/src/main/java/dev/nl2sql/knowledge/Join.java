package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.TableName;
import java.util.List;

/** A foreign key that the database does not declare. Immutable. */
public final class Join {
  private final List<ColumnName> from;
  private final List<ColumnName> to;
  private final Location location;

  Join(List<ColumnName> from, List<ColumnName> to, Location location) {
    if (from.isEmpty() || from.size() != to.size()) {
      throw new IllegalArgumentException(
          "A join needs as many columns in 'to' as in 'from', and at least one");
    }
    this.from = ofOneTable(from);
    this.to = ofOneTable(to);
    this.location = location;
  }

  /** Returns a join from the referring column to the key, each written as "table.column". */
  public static Join of(String from, String to) {
    return of(List.of(from), List.of(to));
  }

  /**
   * Returns a join on several columns, paired in order.
   *
   * @throws IllegalArgumentException if the sides differ in length, or one spans several tables
   */
  public static Join of(List<String> from, List<String> to) {
    return new Join(Names.columns(from), Names.columns(to), Location.CODE);
  }

  private static List<ColumnName> ofOneTable(List<ColumnName> side) {
    if (side.stream().map(column -> Names.fold(column.table().toString())).distinct().count() > 1) {
      throw new IllegalArgumentException(
          "Each side of a join must stay within one table: " + Names.written(side));
    }
    return List.copyOf(side);
  }

  /** The table that refers to the other. */
  public TableName fromTable() {
    return from.get(0).table();
  }

  /** The referring columns. */
  public List<String> fromColumns() {
    return from.stream().map(ColumnName::column).toList();
  }

  /** The table that is referred to. */
  public TableName toTable() {
    return to.get(0).table();
  }

  /** The columns that are referred to. */
  public List<String> toColumns() {
    return to.stream().map(ColumnName::column).toList();
  }

  /** This join as a key of {@link #fromTable()}. */
  public ForeignKey asForeignKey() {
    return new ForeignKey(fromColumns(), toTable(), toColumns());
  }

  List<ColumnName> from() {
    return from;
  }

  List<ColumnName> to() {
    return to;
  }

  Location location() {
    return location;
  }

  @Override
  public String toString() {
    return "Join[" + from + " to " + to + "]";
  }
}
