package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Token;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which rows refer to which: the foreign keys, and those that names make plain. Immutable. */
public final class References {
  private static final int MAX_STEPS = 4;

  /** Each row of {@code child} refers to at most one of the key's target. */
  public record Link(Table child, ForeignKey key) {}

  private final Map<TableName, List<Link>> outgoing = new HashMap<>();

  References(List<Table> tables, Naming naming) {
    Map<TableName, Table> byName = new HashMap<>();
    Map<String, List<Table>> byKeyName = new HashMap<>();
    for (Table table : tables) {
      byName.put(table.name(), table);
      byKeyName.computeIfAbsent(keyName(table, naming), key -> new ArrayList<>()).add(table);
    }
    for (Table table : tables) {
      List<ForeignKey> keys = new ArrayList<>(table.foreignKeys());
      for (Column column : table.columns()) {
        if (keys.stream().noneMatch(key -> key.columns().contains(column.name()))) {
          String name = naming.key(Token.spelledOut(column.name()));
          inferred(table, column, byKeyName.getOrDefault(name, List.of()), naming)
              .ifPresent(keys::add);
        }
      }
      outgoing.put(
          table.name(),
          keys.stream()
              .distinct()
              .filter(key -> byName.containsKey(key.target()))
              .map(key -> new Link(table, key))
              .toList());
    }
  }

  private static String keyName(Table table, Naming naming) {
    return String.join("", naming.tableStems(table.name().name())) + naming.key("id");
  }

  /** The primary key, or else a column that is called as one would be. */
  static List<String> keyOf(Table table, Naming naming) {
    if (!table.primaryKey().isEmpty()) {
      return table.primaryKey();
    }
    List<String> names = List.of(naming.key("id"), keyName(table, naming));
    return table.columns().stream()
        .map(Column::name)
        .filter(name -> names.contains(naming.key(Token.spelledOut(name))))
        .limit(1)
        .toList();
  }

  /** {@code customer_id} refers to the key of the {@code customers} in the same schema. */
  private static Optional<ForeignKey> inferred(
      Table table, Column column, List<Table> named, Naming naming) {
    List<Table> targets =
        named.stream()
            .filter(other -> other.name().schema().equals(table.name().schema()))
            .toList();
    if (targets.size() != 1 || targets.get(0).name().equals(table.name())) {
      return Optional.empty();
    }
    Table target = targets.get(0);
    List<String> key = keyOf(target, naming);
    return key.size() == 1
            && target.column(key.get(0)).filter(c -> c.kind() == column.kind()).isPresent()
        ? Optional.of(new ForeignKey(List.of(column.name()), target.name(), key))
        : Optional.empty();
  }

  /** The references that a table's rows make. */
  public List<Link> from(TableName table) {
    return outgoing.getOrDefault(table, List.of());
  }

  /** The shortest chain of references between two tables, unless another is as short. */
  public Optional<List<Link>> path(TableName from, TableName to) {
    if (from.equals(to)) {
      return Optional.of(List.of());
    }
    Set<TableName> seen = new HashSet<>(Set.of(from));
    List<List<Link>> paths = from(from).stream().map(List::of).toList();
    for (int steps = 1; steps <= MAX_STEPS; steps++) {
      List<List<Link>> fresh = paths.stream().filter(path -> !seen.contains(end(path))).toList();
      List<List<Link>> found = fresh.stream().filter(path -> end(path).equals(to)).toList();
      if (!found.isEmpty()) {
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
      }
      fresh.forEach(path -> seen.add(end(path)));
      paths =
          fresh.stream()
              .flatMap(
                  path ->
                      from(end(path)).stream()
                          .map(next -> Stream.concat(path.stream(), Stream.of(next)).toList()))
              .toList();
    }
    return Optional.empty();
  }

  private static TableName end(List<Link> path) {
    return path.get(path.size() - 1).key().target();
  }
}
