package dev.nl2sql.jdbc.internal.catalog;

import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The application's include and exclude patterns. */
public final class TableFilter {
  private final List<Glob> included;
  private final List<Glob> excluded;

  public TableFilter(List<String> included, List<String> excluded) {
    this.included = included.stream().map(Glob::parse).toList();
    this.excluded = excluded.stream().map(Glob::parse).toList();
  }

  boolean admits(TableName table) {
    return (included.isEmpty() || included.stream().anyMatch(glob -> glob.matches(table)))
        && excluded.stream().noneMatch(glob -> glob.matches(table));
  }

  /**
   * Whether a schema is worth reading.
   *
   * @param byDefault whether it is read when no pattern names it
   */
  boolean reads(String schema, boolean byDefault) {
    if (excluded.stream().anyMatch(glob -> glob.anyTable() && glob.names(schema))) {
      return false;
    }
    return included.isEmpty()
        ? byDefault
        : included.stream()
            .anyMatch(glob -> glob.names(schema) || (byDefault && glob.schema().isEmpty()));
  }

  private record Glob(Optional<Pattern> schema, Pattern table, Pattern whole, boolean anyTable) {
    static Glob parse(String written) {
      String text = written.strip();
      int dot = text.indexOf('.');
      String table = text.substring(dot + 1);
      return new Glob(
          dot < 0 ? Optional.empty() : Optional.of(compile(text.substring(0, dot))),
          compile(table),
          compile(text),
          table.equals("*"));
    }

    boolean names(String name) {
      // SQLite's tables have no schema here, but people know it as "main".
      return schema.isPresent() && schema.get().matcher(name.isEmpty() ? "main" : name).matches();
    }

    /** A dot may also be part of a table's own name. */
    boolean matches(TableName name) {
      return whole.matcher(name.name()).matches()
          || (names(name.schema()) && table.matcher(name.name()).matches());
    }

    private static Pattern compile(String glob) {
      return Pattern.compile(
          Pattern.quote(glob).replace("*", "\\E.*\\Q"),
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }
  }
}
