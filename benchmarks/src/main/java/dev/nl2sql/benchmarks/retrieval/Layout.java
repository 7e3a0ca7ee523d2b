package dev.nl2sql.benchmarks.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A way to pool many small databases into one catalog. */
enum Layout {
  /** Each database is a schema. */
  SCHEMAS,
  /** One schema, with names such as {@code db__table}. */
  PREFIXES,
  /** One schema, with names such as {@code db_table}. */
  WORD_PREFIXES,
  /** One schema and the plain names, numbered where they collide: only keys show what belongs. */
  KEYS_ONLY;

  /**
   * A pooled catalog.
   *
   * @param names the name that each table got, by its database and its own name in lower case
   */
  record Pool(Catalog catalog, Map<TableName, TableName> names) {}

  static TableName key(String database, String table) {
    return new TableName(database, table.toLowerCase(Locale.ROOT));
  }

  Pool pool(Map<String, List<Table>> databases) {
    Map<TableName, TableName> names = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    List<Table> pooled = new ArrayList<>();
    databases.forEach(
        (database, tables) -> {
          tables.forEach(
              table ->
                  names.put(
                      key(database, table.name().name()),
                      name(database, table.name().name(), uses)));
          for (Table table : tables) {
            Table.Builder renamed =
                Table.builder(requireNonNull(names.get(key(database, table.name().name()))))
                    .columns(table.columns())
                    .primaryKey(table.primaryKey());
            for (ForeignKey foreign : table.foreignKeys()) {
              TableName target = names.get(key(database, foreign.target().name()));
              if (target != null) {
                renamed.foreignKey(
                    new ForeignKey(foreign.columns(), target, foreign.targetColumns()));
              }
            }
            pooled.add(renamed.build());
          }
        });
    return new Pool(Catalog.of(pooled), names);
  }

  private TableName name(String database, String table, Map<String, Integer> uses) {
    if (this == SCHEMAS) {
      return new TableName(database, table);
    }
    String name = this == KEYS_ONLY ? table : database + (this == PREFIXES ? "__" : "_") + table;
    int use = uses.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
    return TableName.of(use == 1 ? name : name + "_" + (1000 + use));
  }
}
