package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.internal.syntax.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression sees, with their spelling in the target and their types.
 *
 * @param parent the scope of the enclosing query
 * @param commonTables the WITH queries in reach, by key
 * @param relations the tables and subqueries of the FROM clause
 * @param columns what a bare name can mean, each with its qualified spelling
 * @param contested the keys of columns that an engine could take for something else if bare
 * @param aliases the select list, where its names can be used
 * @param grouping how the rows are grouped where the expression stands
 */
record Scope(
    @Nullable Scope parent,
    Map<String, Relation> commonTables,
    List<Relation> relations,
    List<Output> columns,
    Set<String> contested,
    List<Output> aliases,
    Grouping grouping) {
  static final Scope EMPTY =
      new Scope(null, Map.of(), List.of(), List.of(), Set.of(), List.of(), Grouping.NONE);

  /**
   * What a grouped query can still name.
   *
   * @param expressions the text of the computed expressions that rows are grouped by
   * @param lostColumns the keys of the columns that rows are not grouped by, which aliases hide
   */
  record Grouping(Set<String> expressions, Set<String> lostColumns) {
    static final Grouping NONE = new Grouping(Set.of(), Set.of());
  }

  /** A table or subquery: the key of its name, the name as the target writes it, its columns. */
  record Relation(String key, String name, List<Output> columns) {}

  Scope defining(Relation commonTable) {
    Map<String, Relation> more = new HashMap<>(commonTables);
    more.put(commonTable.key(), commonTable);
    return new Scope(parent, more, relations, columns, contested, aliases, grouping);
  }

  Scope inner(List<Relation> sources, List<Output> visible, Set<String> toQualify) {
    return new Scope(this, commonTables, sources, visible, toQualify, List.of(), Grouping.NONE);
  }

  Scope withAliases(List<Output> outputs) {
    return new Scope(parent, commonTables, relations, columns, contested, outputs, grouping);
  }

  Scope groupedBy(Grouping keys) {
    return new Scope(parent, commonTables, relations, columns, contested, aliases, keys);
  }

  boolean isGroupingKey(Sql value) {
    return grouping.expressions().contains(value.text());
  }

  boolean hasColumn(String key) {
    return columns.stream().anyMatch(column -> column.key().equals(key));
  }

  /** Returns the column that a name means; an alias stands for its expression. */
  Output find(List<Name> parts) {
    Name name = parts.get(parts.size() - 1);
    if (parts.size() > 1) {
      return named(relation(parts.get(parts.size() - 2)).columns(), name)
          .orElseThrow(() -> unknown(name));
    }
    Optional<Output> hiding =
        named(aliases, name).filter(alias -> grouping.lostColumns().contains(alias.key()));
    if (hiding.isPresent()) {
      return hiding.get();
    }
    boolean own = true;
    for (Scope level = this; level != null; level = level.parent, own = false) {
      Optional<Output> column = named(level.columns, name);
      if (column.isPresent()) {
        boolean bare = own && !contested.contains(name.key());
        return bare
            ? column.get().withValue(column.get().value().named(column.get().name()))
            : column.get();
      }
      Optional<Output> alias = named(level.aliases, name);
      if (alias.isPresent() && own) {
        return alias.get();
      } else if (alias.isPresent()) {
        throw Untranslatable.notPortable("Using the alias " + name.text() + " in a subquery");
      }
    }
    throw unknown(name);
  }

  Relation relation(Name name) {
    for (Scope level = this; level != null; level = level.parent) {
      List<Relation> named =
          level.relations.stream().filter(relation -> relation.key().equals(name.key())).toList();
      if (named.size() > 1) {
        throw new Untranslatable(
            "Two tables go by the name " + name.text() + "; give each an alias.");
      } else if (!named.isEmpty()) {
        return named.get(0);
      }
    }
    throw unknown(name);
  }

  static Optional<Output> named(List<Output> columns, Name name) {
    return columns.stream().filter(column -> column.isNamed(name)).findFirst();
  }

  private static Untranslatable unknown(Name name) {
    return new Untranslatable("The name " + name.text() + " cannot be used here in portable SQL.");
  }
}
