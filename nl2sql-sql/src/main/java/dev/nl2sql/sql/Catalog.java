package dev.nl2sql.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables and views that queries may name. Immutable and thread-safe. */
public final class Catalog {
  private final List<Table> tables;
  private final List<String> searchPath;
  private final Map<TableName, Table> byName = new HashMap<>();
  private final Map<String, List<Table>> byLowerCaseName = new HashMap<>();

  private Catalog(List<Table> tables, List<String> searchPath) {
    this.tables = List.copyOf(tables);
    this.searchPath = List.copyOf(searchPath);
    for (Table table : this.tables) {
      if (byName.put(table.name(), table) != null) {
        throw new IllegalArgumentException("The catalog has two tables named " + table.name());
      }
      byLowerCaseName
          .computeIfAbsent(lower(table.name().name()), key -> new ArrayList<>(1))
          .add(table);
    }
    byLowerCaseName.replaceAll((key, namesakes) -> List.copyOf(namesakes));
  }

  /** Returns a catalog whose search path is its schemas, in order of appearance. */
  public static Catalog of(List<Table> tables) {
    return of(tables, tables.stream().map(table -> table.name().schema()).distinct().toList());
  }

  /**
   * Returns a catalog in which a name without a schema is looked for in these schemas, in order.
   *
   * @throws IllegalArgumentException if two tables have the same schema and name
   */
  public static Catalog of(List<Table> tables, List<String> searchPath) {
    return new Catalog(tables, searchPath);
  }

  /** Returns all tables and views. */
  public List<Table> tables() {
    return tables;
  }

  /** Returns the schemas in which a name without a schema is looked for. */
  public List<String> searchPath() {
    return searchPath;
  }

  /** Returns the table of exactly this name, in constant time. */
  public Optional<Table> table(TableName name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Returns the tables of every schema that have this name in any case, in constant time. */
  public List<Table> named(String name) {
    return byLowerCaseName.getOrDefault(lower(name), List.of());
  }

  /**
   * Finds a table as people write it in files: {@code orders} or {@code Sales.Orders}, quoted or
   * not, in any case. Only the best matches are returned: exact spelling wins, then the schema that
   * comes first on the search path. More than one result means that the name is ambiguous.
   */
  public List<Table> find(String written) {
    List<String> parts = split(written.strip());
    List<Table> found = best("", String.join(".", parts));
    return found.isEmpty() && parts.size() > 1
        ? best(String.join(".", parts.subList(0, parts.size() - 1)), parts.get(parts.size() - 1))
        : found;
  }

  private List<Table> best(String schema, String name) {
    List<Table> found =
        named(name).stream()
            .filter(table -> schema.isEmpty() || table.name().schema().equalsIgnoreCase(schema))
            .toList();
    found = prefer(found, table -> table.name().name().equals(name));
    found = prefer(found, table -> table.name().schema().equals(schema));
    for (String searched : searchPath) {
      found = prefer(found, table -> table.name().schema().equals(searched));
    }
    return found;
  }

  private static List<Table> prefer(List<Table> tables, Predicate<Table> better) {
    if (tables.size() < 2) {
      return tables;
    }
    List<Table> preferred = tables.stream().filter(better).toList();
    return preferred.isEmpty() ? tables : preferred;
  }

  private static List<String> split(String written) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    char closing = 0;
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      if (closing != 0 && c == closing) {
        if (i + 1 < written.length() && written.charAt(i + 1) == closing) {
          part.append(written.charAt(++i));
        } else {
          closing = 0;
        }
      } else if (closing == 0 && part.isEmpty() && (c == '"' || c == '`' || c == '[')) {
        closing = c == '[' ? ']' : c;
      } else if (closing == 0 && c == '.') {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    parts.add(part.toString());
    return parts;
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Catalog that
            && tables.equals(that.tables)
            && searchPath.equals(that.searchPath));
  }

  @Override
  public int hashCode() {
    return 31 * tables.size() + searchPath.hashCode();
  }

  @Override
  public String toString() {
    return "Catalog of " + tables.size() + " tables";
  }
}
