package dev.nl2sql.sql;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row filter that holds for every role, and that no role can widen. Immutable. */
public final class RequiredFilter {
  private final List<String> tables;
  private final List<String> exceptions;
  private final String filter;

  private RequiredFilter(List<String> tables, List<String> exceptions, String filter) {
    this.tables = List.copyOf(tables);
    this.exceptions = List.copyOf(exceptions);
    this.filter = Objects.requireNonNull(filter, "filter");
  }

  /**
   * Requires a condition on the tables with these names, in any schema, or matching these patterns.
   *
   * @throws IllegalArgumentException if no table is named
   */
  public static RequiredFilter on(List<String> namesOrPatterns, String filter) {
    if (namesOrPatterns.isEmpty()) {
      throw new IllegalArgumentException(
          "A required filter must name at least one table or pattern");
    }
    return new RequiredFilter(namesOrPatterns, List.of(), filter);
  }

  /** Returns a copy that also leaves out these tables. */
  public RequiredFilter except(List<String> namesOrPatterns) {
    return new RequiredFilter(
        tables, Stream.concat(exceptions.stream(), namesOrPatterns.stream()).toList(), filter);
  }

  /** Returns the names and patterns that the filter is for. */
  public List<String> tables() {
    return tables;
  }

  /** Returns the names and patterns left out. */
  public List<String> exceptions() {
    return exceptions;
  }

  /** Returns the condition. */
  public String filter() {
    return filter;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RequiredFilter that
        && tables.equals(that.tables)
        && exceptions.equals(that.exceptions)
        && filter.equals(that.filter);
  }

  @Override
  public int hashCode() {
    return Objects.hash(tables, exceptions, filter);
  }

  @Override
  public String toString() {
    return "require on " + tables;
  }
}
